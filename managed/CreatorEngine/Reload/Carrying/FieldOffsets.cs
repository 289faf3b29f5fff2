using System.Reflection;
using System.Runtime.CompilerServices;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Carrying;

/// <summary>
/// Where fields lie in their objects. The runtime has no public way to ask, so its own record is read, after a trial on
/// a class of ours shows that this works. Without it, a swap goes through reflection alone and takes longer.
/// </summary>
internal static unsafe class FieldOffsets
{
    const int OffsetBits = (1 << 27) - 1;

    public static bool AreKnown { get; } = new Trial() is var trial
        && Of(typeof(Trial).GetField(nameof(Trial.Small))!) == Unsafe.ByteOffset(ref Reflect.DataOf(trial), ref trial.Small)
        && Of(typeof(Trial).GetField(nameof(Trial.Large))!) == Unsafe.ByteOffset(ref Reflect.DataOf(trial), ref Unsafe.As<long, byte>(ref trial.Large));

    /// <summary>From <see cref="Reflect.DataOf"/>.</summary>
    public static int Of(FieldInfo field) => *(int*)(field.FieldHandle.Value + sizeof(nint) + sizeof(int)) & OffsetBits;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ref object? ReferenceAt(object holder, int offset) => ref Unsafe.As<byte, object?>(ref Unsafe.Add(ref Reflect.DataOf(holder), offset));

    sealed class Trial
    {
        public readonly object First = new();
        public byte Small = 1;
        public long Large = 2;
    }
}
