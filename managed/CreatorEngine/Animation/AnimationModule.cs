using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

internal sealed partial class ScriptWorld
{
    partial void AttachAnimation() => Add(Area.Animation, new AnimationModule(this));
}

/// <summary>Owns a world's C# state behaviours, and calls their hooks.</summary>
internal sealed unsafe class AnimationModule : ScriptModule
{
    readonly ScriptWorld world;
    readonly Dictionary<string, ScriptClass> classes = [];
    /// <summary>By native slot.</summary>
    AniBehaviour?[] scripts = [];

    public AnimationModule(ScriptWorld world)
    {
        this.world = world;
        AnimationCalls.CheckRecords();
        world.Components.Register("Animator", static () => new Animator());
    }

    public override void Install(IReadOnlyList<ScriptClass> all)
    {
        classes.Clear();
        foreach (ScriptClass type in all.Where(each => each.Kind == ScriptKind.StateBehaviour))
        {
            if (!classes.TryAdd(type.Name, type))
            {
                world.Report(Severity.Error, default, $"the C# class {type.FullName} has the name of another state behaviour", "rename one of them");
            }
            classes.TryAdd(type.FullName, type);
        }
        using var texts = new NativeTexts();
        StateClassRecord[] records =
            [.. classes.Select(each => new StateClassRecord { Name = texts.Add(each.Key), HasUpdate = each.Value.Overrides(nameof(AniBehaviour.Update)) })];
        fixed (StateClassRecord* first = records)
        {
            AnimationCalls.DefineClasses(world.Native, first, records.Length);
        }
    }

    public override void VisitScripts(Func<Script, Script> visit)
    {
        for (int slot = 0; slot < scripts.Length; slot++)
        {
            if (scripts[slot] is { } script)
            {
                scripts[slot] = (AniBehaviour)visit(script);
            }
        }
    }

    public override void Perform(in ScriptCall call)
    {
        var operation = (AnimationOperation)call.Operation;
        if (operation == AnimationOperation.Create)
        {
            Create(call);
        }
        else if (operation == AnimationOperation.Release)
        {
            world.Retire(scripts[call.Instance]!);
            scripts[call.Instance] = null;
        }
        else
        {
            Call(scripts[call.Instance]!, operation, call.Dt);
        }
    }

    void Create(in ScriptCall call)
    {
        ScriptClass type = classes[world.Strings.Get(AnimationCalls.ClassName(world.Native, call.Type))];
        AniBehaviour script = (AniBehaviour?)world.Construct(type, call.Entity) ?? new MissingAniBehaviour(type.Name) { Owner = call.Entity };
        script.Player = (Animator?)world.Components.Find(call.Component);
        Arrays.Fit(ref scripts, (int)call.Instance);
        scripts[call.Instance] = script;
    }

    // A script that was switched off, or gone, when its state was entered gets its Enter before its first Update.
    void Call(AniBehaviour script, AnimationOperation operation, float dt)
    {
        bool wasEntered = script.Entered;
        bool runs = !script.Faulted && script is not MissingAniBehaviour;
        script.Entered = operation != AnimationOperation.Exit && (runs || wasEntered);
        if (!runs)
        {
            return;
        }
        world.Running = script;
        string hook = nameof(script.Enter);
        try
        {
            if (script.Entered && !wasEntered)
            {
                script.Enter();
            }
            if (operation == AnimationOperation.Update)
            {
                hook = nameof(script.Update);
                script.Update(dt);
            }
            else if (operation == AnimationOperation.Exit && wasEntered)
            {
                hook = nameof(script.Exit);
                script.Exit();
            }
        }
        catch (Exception problem)
        {
            world.Faults.Report(problem, script, hook);
        }
    }
}
