using System.Runtime.InteropServices;
using CreatorEngine.Hosting;

namespace CreatorEngine.Reload;

/// <summary>Serves the requests of src/scripting/compile/script_code.cpp.</summary>
internal sealed unsafe class ReloadModule : ScriptModule
{
    readonly Reloader reloader;

    /// <summary>Pinned, and valid until the next request.</summary>
    byte[] reply = [];

    public ReloadModule(ScriptWorld world)
    {
        reloader = new Reloader(world);
        world.Faults.Locate = reloader.Locate;
    }

    public Reloader Reloader => reloader;

    enum Operation
    {
        Load,
        Patch,
        TakeWarnings,
        CountOldContexts,
    }

    public override void Perform(in ScriptCall call)
    {
        var exchange = (Exchange*)call.Event.Data;
        var request = new WireReader(new ReadOnlySpan<byte>(exchange->Request, (int)exchange->Size).ToArray());
        List<Report> reports = [];
        int value = Serve(request, reports);
        byte[] frame = new WireWriter().Number(value).Flag(reloader.Unloading.IsBusy).Reports(reports).ToFrame();
        if (reply.Length < frame.Length)
        {
            reply = GC.AllocateArray<byte>(frame.Length * 2, pinned: true);
        }
        frame.CopyTo(reply, 0);
        exchange->Reply = (byte*)Marshal.UnsafeAddrOfPinnedArrayElement(reply, 0);
    }

    public override void Close() => reloader.Close();

    int Serve(WireReader request, List<Report> reports)
    {
        switch ((Operation)request.Number())
        {
            case Operation.Load:
                return reloader.Load(AssemblyImage.Read(request), reports) ? 1 : 0;
            case Operation.Patch:
                return reloader.Apply(Patch.ReadAll(new WireReader(request.Bytes()))) ? 1 : 0;
            case Operation.CountOldContexts:
                return reloader.Unloading.CountSurvivors();
            default:
                reports.AddRange(reloader.Unloading.TakeWarnings());
                return 0;
        }
    }

    [HostRecord("ReloadExchange")]
    [StructLayout(LayoutKind.Sequential)]
    struct Exchange
    {
        public byte* Request;
        public nuint Size;
        public byte* Reply;
    }
}
