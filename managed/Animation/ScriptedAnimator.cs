using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace CreatorEngine.Hosting;

internal enum ParameterType : byte { Float, Int, Bool, Trigger }

[StructLayout(LayoutKind.Sequential)]
internal struct DeclaredParameter
{
    public ulong Name;
    public ParameterType Type;
    public uint Initial;
}

/// <summary>The start of a native animator, which stays in place while the world lives.</summary>
[StructLayout(LayoutKind.Sequential)]
internal unsafe struct ScriptedAnimator
{
    /// <summary>It changes when the animator is destroyed.</summary>
    public ComponentRef Component;
    public DeclaredParameter* Declared;
    public uint* Values;
    public fixed uint Few[5];
    public ushort Count;
    public bool Changed;

    /// <summary>-1 if no parameter's name has this hash.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly int IndexOf(ulong name)
    {
        for (int i = 0; i < Count; i++)
        {
            if (Declared[i].Name == name)
            {
                return i;
            }
        }
        return -1;
    }
}
