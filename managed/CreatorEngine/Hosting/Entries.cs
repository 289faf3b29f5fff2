using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

/// <summary>Every way from native into managed code. No exception leaves these.</summary>
internal static unsafe class Entries
{
    /// <summary>The scripts of a library that was compiled ahead of time.</summary>
    public static ScriptTable? CompiledTable { get; private set; }

    [UnmanagedCallersOnly]
    public static void StartHosted(Handshake* handshake) => Start(handshake, null);

    public static void Start(Handshake* handshake, ScriptTable? compiled)
    {
        if (handshake->Version != Handshake.CurrentVersion || handshake->Size != sizeof(Handshake))
        {
            return;
        }
        try
        {
            Boundary.Connect(handshake);
            RecordLayouts.Check();
            FindFunctions();
            CompiledTable = compiled;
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

    /// <summary>Now, so that a missing one is an error at start-up and not a fault of some script.</summary>
    static void FindFunctions()
    {
        RuntimeHelpers.RunClassConstructor(typeof(WorldCalls).TypeHandle);
        RuntimeHelpers.RunClassConstructor(typeof(EntityCalls).TypeHandle);
        RuntimeHelpers.RunClassConstructor(typeof(TransformCalls).TypeHandle);
        RuntimeHelpers.RunClassConstructor(typeof(ComponentCalls).TypeHandle);
        RuntimeHelpers.RunClassConstructor(typeof(BehaviourCalls).TypeHandle);
        RuntimeHelpers.RunClassConstructor(typeof(HostCalls).TypeHandle);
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
