using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

/// <summary>Owns a world's C# state behaviours, and calls their hooks.</summary>
[HostModule]
internal sealed unsafe class AnimationModule : ScriptModule
{
    readonly WorldBridge world;
    readonly uint firstOperation;
    readonly Dictionary<string, ScriptClass> classes = [];
    /// <summary>By native slot.</summary>
    AniBehaviour?[] scripts = [];

    public AnimationModule(WorldBridge world, uint firstOperation)
    {
        (this.world, this.firstOperation) = (world, firstOperation);
        world.AddView("Animator", static () => new Animator());
    }

    /// <summary>A restore keeps the slots.</summary>
    public override object? State
    {
        get => scripts;
        set => scripts = [.. value as AniBehaviour?[] ?? []];
    }

    public override void Install(IReadOnlyList<ScriptClass> all)
    {
        classes.Clear();
        foreach (ScriptClass type in all.Where(each => each.Type.IsAssignableTo(typeof(AniBehaviour))))
        {
            if (!classes.TryAdd(type.Name, type))
            {
                world.Report(Severity.Error, $"the C# class {type.FullName} has the name of another state behaviour", "rename one of them");
            }
            classes.TryAdd(type.FullName, type);
        }
        using var texts = new NativeTexts();
        StateClassRecord[] records =
            [.. classes.Select(each => new StateClassRecord { Name = texts.Add(each.Key), HasUpdate = each.Value.Overrides(nameof(AniBehaviour.Update)) })];
        fixed (StateClassRecord* first = records)
        {
            AnimationCalls.DefineClasses(world.Address, first, records.Length, firstOperation);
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
        var operation = (AnimationOperation)(call.Operation - firstOperation);
        if (operation == AnimationOperation.Create)
        {
            Create(call);
        }
        else if (call.Instance >= scripts.Length || scripts[call.Instance] is not { } script)
        {
            // Its class was gone when a snapshot was restored.
        }
        else if (operation == AnimationOperation.Release)
        {
            world.Retire(script);
            scripts[call.Instance] = null;
        }
        else
        {
            Call(script, operation, call.Dt);
        }
    }

    void Create(in ScriptCall call)
    {
        ScriptClass type = classes[world.Read(AnimationCalls.ClassName(world.Address, call.Type))];
        AniBehaviour script = world.Construct<AniBehaviour>(type, call.Entity, static failed => new MissingAniBehaviour(failed.Name));
        script.Player = (Animator?)world.Find(call.Component);
        Arrays.Fit(ref scripts, (int)call.Instance);
        scripts[call.Instance] = script;
    }

    // A script that was switched off, or gone, when its state was entered gets its Enter before its first Update.
    void Call(AniBehaviour script, AnimationOperation operation, float dt)
    {
        bool wasEntered = script.Entered;
        bool runs = !script.HasFaulted() && script is not MissingAniBehaviour;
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
            world.ReportFault(problem, script, hook);
        }
    }
}
