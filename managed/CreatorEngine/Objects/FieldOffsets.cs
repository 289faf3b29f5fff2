using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics.X86;

namespace CreatorEngine.Objects;

/// <summary>
/// Where fields lie in their objects. The runtime has no public way to ask, so its own record is read, after a trial on
/// a class of ours shows that this works. Without it, there are no swaps and no snapshots.
/// </summary>
internal static unsafe class FieldOffsets
{
    const int OffsetBits = (1 << 27) - 1;

    public static bool AreKnown { get; } = new Trial() is var trial
        && Of(typeof(Trial).GetField(nameof(Trial.Small))!) == Unsafe.ByteOffset(ref Reflect.DataOf(trial), ref trial.Small)
        && Of(typeof(Trial).GetField(nameof(Trial.Large))!) == Unsafe.ByteOffset(ref Reflect.DataOf(trial), ref Unsafe.As<long, byte>(ref trial.Large));

    /// <summary>From <see cref="Reflect.DataOf"/>.</summary>
    public static int Of(FieldInfo field) =>
        RuntimeFeature.IsDynamicCodeSupported ? *(int*)(field.FieldHandle.Value + sizeof(nint) + sizeof(int)) & OffsetBits : CompiledOffsetOf(field);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ref T At<T>(object holder, int offset) => ref Unsafe.As<byte, T>(ref Unsafe.Add(ref Reflect.DataOf(holder), offset));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ref object? ReferenceAt(object holder, int offset) => ref At<object?>(holder, offset);

    /// <summary>The handle of its type, which comes before its fields.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static nint ClassOf(object value) => At<nint>(value, -sizeof(nint));

    /// <summary>Starts to fetch an object's first fields. An address that goes stale does no harm.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Prefetch(object? value)
    {
        if (Sse.IsSupported && value is not null)
        {
            byte* start = (byte*)Unsafe.As<object, nint>(ref value);
            Sse.Prefetch0(start);
            Sse.Prefetch0(start + 63);
        }
    }

    /// <summary>For plain bytes, which are mostly too few to be worth a call.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Copy(ref byte to, ref byte from, int size)
    {
        if (size is >= sizeof(long) and <= 2 * sizeof(long))
        {
            Unsafe.WriteUnaligned(ref to, Unsafe.ReadUnaligned<long>(ref from));
            Unsafe.WriteUnaligned(ref Unsafe.Add(ref to, size - sizeof(long)), Unsafe.ReadUnaligned<long>(ref Unsafe.Add(ref from, size - sizeof(long))));
        }
        else if (size == sizeof(int))
        {
            Unsafe.WriteUnaligned(ref to, Unsafe.ReadUnaligned<int>(ref from));
        }
        else if (size == sizeof(short))
        {
            Unsafe.WriteUnaligned(ref to, Unsafe.ReadUnaligned<short>(ref from));
        }
        else
        {
            Unsafe.CopyBlockUnaligned(ref to, ref from, (uint)size);
        }
    }

    [UnsafeAccessor(UnsafeAccessorKind.Method, Name = "get_Offset")]
    static extern int CompiledOffsetOf([UnsafeAccessorType("System.Reflection.Runtime.FieldInfos.RuntimeFieldInfo, System.Private.CoreLib")] object field);

    sealed class Trial
    {
        public readonly object First = new();
        public byte Small = 1;
        public long Large = 2;
    }
}
