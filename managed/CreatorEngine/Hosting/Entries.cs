using System.Runtime.InteropServices;
using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

/// <summary>Every way from native into managed code. No exception leaves these.</summary>
internal static unsafe class Entries
{
    /// <summary>Those of a library that was compiled ahead of time: its modules', then the game's.</summary>
    public static ScriptTable[]? CompiledTables { get; private set; }

    public static delegate* unmanaged<nint, NativeText, NativeText*, nint*, nint> FindBinding { get; private set; }

    [UnmanagedCallersOnly]
    public static void StartHosted(Handshake* handshake) => Start(handshake, null);

    public static void Start(Handshake* handshake, ScriptTable[]? compiled)
    {
        if (handshake->Version != Handshake.CurrentVersion || handshake->Size != sizeof(Handshake))
        {
            return;
        }
        try
        {
            FindBinding = handshake->Find;
            string? problems = null;
            new Scripts_CreatorEngine().Bind(new DirectBinder(0, (_, problem) => problems ??= problem));
            if (problems is not null)
            {
                throw new TypeLoadException(problems);
            }
            CompiledTables = compiled;
            LiveWorlds.CatchStrayExceptions();
            handshake->Open = &Open;
            handshake->Run = &Run;
            handshake->Close = &Close;
        }
        catch (Exception problem)
        {
            using var text = new Utf8(problem.GetBaseException().Message, []);
            handshake->Fail(handshake->Problem, text.Text);
        }
    }

    [UnmanagedCallersOnly]
    static nint Open(nint context)
    {
        var world = new ScriptWorld(context);
        return world.Open() ? GCHandle<ScriptWorld>.ToIntPtr(new GCHandle<ScriptWorld>(world)) : 0;
    }

    [UnmanagedCallersOnly]
    static void Run(nint handle, nint queue, ScriptCall* first) =>
        GCHandle<ScriptWorld>.FromIntPtr(handle).Target.Run(queue, in *first);

    [UnmanagedCallersOnly]
    static void Close(nint handle)
    {
        using var world = GCHandle<ScriptWorld>.FromIntPtr(handle);
        world.Target.Close();
    }
}

/// <summary>What the native host passes when it starts managed code.</summary>
[StructLayout(LayoutKind.Sequential)]
internal unsafe struct Handshake
{
    public const uint CurrentVersion = 2;

    public uint Version;
    public uint Size;
    public delegate* unmanaged<nint, NativeText, void> Fail;
    public nint Problem;
    public delegate* unmanaged<nint, NativeText, NativeText*, nint*, nint> Find;
    public delegate* unmanaged<nint, nint> Open;
    public delegate* unmanaged<nint, nint, ScriptCall*, void> Run;
    public delegate* unmanaged<nint, void> Close;
}
