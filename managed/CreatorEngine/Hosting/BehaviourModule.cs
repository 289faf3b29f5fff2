using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics.X86;
using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

/// <summary>Owns a world's C# behaviours, and calls their hooks.</summary>
internal sealed unsafe partial class BehaviourModule(ScriptWorld world) : ScriptModule
{
    const int LookAhead = 64;

    static readonly ulong ContactEvent = Utf8.Hash("Contact");
    static readonly ulong MethodCallEvent = Utf8.Hash("MethodCall");

    readonly Dictionary<Type, BehaviourList> listsByClass = [];
    /// <summary>By native type index.</summary>
    BehaviourList?[] lists = [];
    BehaviourList? ticking;
    int cursor;
    readonly byte* isTicking = world.Memory->Ticking;

    public override Script? RunningScript => ticking?.At(cursor);

    public ReadOnlySpan<BehaviourList?> Lists => lists;

    public BehaviourFields Fields { get; } = new(world);

    public BehaviourList? ListOf(Type type) => listsByClass.GetValueOrDefault(type);

    /// <summary>Says that the behaviour which is running, if any, is likely to use this native memory in each tick.</summary>
    public void NoteHot(void* address)
    {
        if (world.RunningScript is Behaviour script && ListOf(script.GetType()) is { } list && list.At(script.Slot) == script)
        {
            list.NoteHot(script.Slot, (nint)address);
        }
    }

    public override void Install(IReadOnlyList<ScriptClass> classes)
    {
        listsByClass.Clear();
        foreach (BehaviourList? list in lists)
        {
            list?.Class = null;
        }
        HashSet<string> names = [];
        foreach (ScriptClass type in classes.Where(each => each.Type.IsAssignableTo(typeof(Behaviour))))
        {
            int index = names.Add(type.Name) ? Define(type) : -1;
            if (index < 0)
            {
                world.Report(Severity.Error, default, $"the C# class {type.FullName} has the name of another script", "rename one of them");
                continue;
            }
            Arrays.Fit(ref lists, index);
            listsByClass[type.Type] = lists[index] ??= new BehaviourList(type.Name, (uint)index);
            lists[index]!.Class = type;
        }
        BehaviourCalls.RetireUndefined(world.Native);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public override void VisitScripts(Func<Script, Script> visit)
    {
        foreach (BehaviourList? list in lists)
        {
            for (int i = 0; i < list?.Count; i++)
            {
                if (list.Items[i] is { } old && visit(old) is Behaviour next && next != old)
                {
                    list.Items[i] = next;
                    next.Slot = i;
                    world.Components.Set(old.Ref.Index, next);
                }
            }
        }
    }

    public override void Perform(in ScriptCall call)
    {
        var hook = (Hook)call.Operation;
        if (hook is Hook.FixedUpdate or Hook.Update or Hook.LateUpdate)
        {
            Tick(lists[call.Type]!, hook, call.Dt);
        }
        else if (world.Components.At(call.Instance) is Behaviour script)
        {
            Call(script, hook, call);
        }
    }

    public void TakeChanges()
    {
        BehaviourChange change;
        while (BehaviourCalls.TakeChange(world.Native, &change) != 0)
        {
            if (change.Entity != default)
            {
                Create(change);
            }
            else if (world.Components.At(change.Component.Index) is Behaviour released)
            {
                lists[released.TypeIndex]!.Remove(released.Slot, compact: ticking is null);
                world.Components.Set(change.Component.Index, null);
                world.Retire(released);
            }
        }
        Fields.SetWaiting();
    }

    public void GetField(uint instance, FieldAccess* access)
    {
        if (FieldOf(instance, access->Field, out Behaviour? script) is { } field)
        {
            access->Value = Fields.Get(script!, field);
        }
    }

    /// <inheritdoc cref="BehaviourFields.Revive"/>
    public void Revive(Behaviour script, MissingBehaviour missing) => Fields.Revive(script, missing);

    public void SetField(uint instance, FieldAccess* access)
    {
        if (FieldOf(instance, access->Field, out Behaviour? script) is { } field)
        {
            Fields.Set(script!, field, access->Value.Bytes, access->Edits);
        }
    }

    Field<Script>? FieldOf(uint instance, uint field, out Behaviour? script)
    {
        script = world.Components.At(instance) as Behaviour;
        return script is null or IPlaceholder ? null : lists[script.TypeIndex]!.Class?.Fields[field];
    }

    int Define(ScriptClass type)
    {
        ValueWriter writer = Fields.Writer.Restart();
        var descriptions = new DescriptionWriter(writer, wanted => world.Components.NativeNamesOf(wanted)
            .Concat(world.Classes.Where(each => each.Type.IsAssignableTo(wanted)).Select(each => each.Name)).Concat(world.Data.NamesOf(wanted)));
        writer.Parts(8);
        writer.Text(type.Name);
        writer.Int(type.ExecutionOrder);
        // Scopes end in OnDestroy, while the entity is still alive.
        writer.Int((int)type.Hooks | (1 << (int)Hook.OnDestroy));
        writer.Parts(Array.ConvertAll(type.Methods, method => method.Name), writer.Text);
        descriptions.Write(type.Fields);
        writer.Parts(type.Unserialized, writer.Text);
        type.RefersToComponents = descriptions.SawComponent;
        writer.Parts(type.Required, required => descriptions.Write(new RequiredType(required) { Name = NameToAdd(required) }));
        writer.Int(type.ContactHooks);
        return BehaviourCalls.Define(world.Native, writer.Packed);
    }

    /// <summary>What the world calls a class of component. No type has the name of an abstract one.</summary>
    string NameToAdd(Type type) => world.ClassOf(type)?.Name ?? (type.IsAbstract ? null : world.Components.NativeNamesOf(type).FirstOrDefault()) ?? type.Name;

    void Create(in BehaviourChange change)
    {
        if (ComponentCalls.IsAlive(world.Native, change.Component) == 0)
        {
            return;
        }
        BehaviourList list = lists[change.Type]!;
        int slot = list.Reserve(change.Entity);
        ReadOnlySpan<byte> settings = Fields.Push(change.Settings);
        world.Components.Set(change.Component.Index, null);

        ScriptClass? type = list.Class;
        Behaviour script = (type is null ? null : (Behaviour?)world.Construct(type, change.Entity))
            ?? new MissingBehaviour(list.Name) { Owner = change.Entity };
        Place(script, change, list, slot);

        if (type is not null)
        {
            Fields.Load(script, type, settings);
        }
        Fields.Pop(settings);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    void Place(Behaviour script, in BehaviourChange change, BehaviourList list, int slot)
    {
        script.Ref = change.Component;
        script.TypeIndex = checked((ushort)change.Type);
        script.Slot = slot;
        list.Items[slot] = script;
        world.Components.Set(change.Component.Index, script);
    }

    void Call(Behaviour script, Hook hook, in ScriptCall call)
    {
        world.Running = script;
        try
        {
            switch (hook)
            {
                case var _ when script.Faulted: break;
                case Hook.Awake: script.Awake(); break;
                case Hook.OnAddedToScene: script.OnAddedToScene(); break;
                case Hook.OnEnable: script.OnEnable(); break;
                case Hook.Start: script.Start(); break;
                case Hook.OnDisable: script.OnDisable(); break;
                case Hook.OnRemovingFromScene: script.OnRemovingFromScene(); break;
                case Hook.OnDestroy: script.OnDestroy(); break;
                case Hook.OnRestored when !world.WasRestoreUndone: script.OnRestored(); break;
                case Hook.OnEvent when script is not IPlaceholder: Deliver(script, lists[call.Type]!.Class!, call.Event); break;
            }
        }
        catch (Exception problem)
        {
            world.Faults.Report(problem, script, hook == Hook.OnEvent ? null : hook.ToString());
        }
        if (hook == Hook.OnDestroy)
        {
            world.Retire(script);
        }
    }

    static void Deliver(Behaviour script, ScriptClass type, in EventRecord sent)
    {
        if (sent.Type == ContactEvent && sent.Size == sizeof(ContactRecord))
        {
            DeliverContact(script, in *(ContactRecord*)sent.Data);
        }
        else if (sent.Type == MethodCallEvent && sent.Size == sizeof(MethodCallRecord))
        {
            var call = (MethodCallRecord*)sent.Data;
            type.FindMethod(call->Hash)?.Invoke(script, call->Argument);
        }
        else
        {
            foreach (ScriptEvent receiver in type.Events)
            {
                receiver.Offer(script, sent);
            }
        }
    }

    static void DeliverContact(Behaviour script, in ContactRecord contact)
    {
        switch (contact.Kind)
        {
            case 0: script.OnTriggerEnter(contact.Collision); break;
            case 1: script.OnTriggerStay(contact.Collision); break;
            case 2: script.OnTriggerExit(contact.Collision); break;
            case 3: script.OnCollisionEnter(contact.Collision); break;
            case 4: script.OnCollisionStay(contact.Collision); break;
            case 5: script.OnCollisionExit(contact.Collision); break;
        }
    }

    void Tick(BehaviourList list, Hook hook, float dt)
    {
        bool profiled = WorldCalls.BeginZone(world.Native, list.TypeIndex) != 0;
        list.PrepareTick();
        ticking = list;
        for (cursor = 0; cursor < list.Count; cursor++)
        {
            try
            {
                switch (hook)
                {
                    case Hook.FixedUpdate: TickFromCursor<FixedUpdateCall>(list, dt); break;
                    case Hook.Update: TickFromCursor<UpdateCall>(list, dt); break;
                    default: TickFromCursor<LateUpdateCall>(list, dt); break;
                }
                break;
            }
            catch (Exception problem)
            {
                world.Faults.Report(problem, list.At(cursor), hook.ToString());
            }
        }
        ticking = null;
        if (profiled)
        {
            WorldCalls.EndZone(world.Native);
        }
    }

    void TickFromCursor<TCall>(BehaviourList list, float dt) where TCall : struct, ITickCall
    {
        // Behaviours that are added meanwhile have not started, so the old arrays serve.
        int count = list.Count;
        if (Sse.IsSupported && list.IsScattered && cursor < count - LookAhead)
        {
            if (list.Hot.Length != 0)
            {
                TickUpTo<TCall, FetchViews>(count - LookAhead, list, dt);
            }
            else
            {
                TickUpTo<TCall, FetchTransform>(count - LookAhead, list, dt);
            }
            cursor = count - LookAhead;
        }
        TickUpTo<TCall, FetchNothing>(count, list, dt);
    }

    /// <summary>The hot loop. A handler, or one more variable, would keep its variables out of registers.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    void TickUpTo<TCall, TFetch>(nint end, BehaviourList list, float dt) where TCall : struct, ITickCall where TFetch : struct, IFetch
    {
        ref Behaviour? scripts = ref MemoryMarshal.GetArrayDataReference(list.Items);
        ref uint entities = ref MemoryMarshal.GetArrayDataReference(list.Entities);
        for (nint i = cursor; i < end; i++)
        {
            if (TFetch.Lead != 0)
            {
                byte* later = (byte*)Unsafe.As<Behaviour?, nint>(ref Unsafe.Add(ref Unsafe.Add(ref scripts, i), TFetch.Lead));
                Sse.Prefetch0(later);
                Sse.Prefetch0(later + 32);
                GameThread.FetchPosition(Unsafe.Add(ref Unsafe.Add(ref entities, i), TFetch.Lead));
                TFetch.FetchMore(later, i + TFetch.Lead, this);
            }
            if (Unsafe.Add(ref scripts, i) is { } script && isTicking[script.Ref.Index] != 0)
            {
                cursor = (int)i;
                TCall.Tick(script, dt);
            }
        }
    }

    /// <summary>Starts to fetch what a script will use. An address that goes stale does no harm.</summary>
    interface IFetch
    {
        /// <summary>How many scripts ahead: few enough that what is fetched stays in the first cache.</summary>
        static abstract int Lead { get; }

        /// <summary>More than its object and its position.</summary>
        static virtual void FetchMore(byte* script, nint slot, BehaviourModule module) { }
    }

    struct FetchNothing : IFetch
    {
        public static int Lead => 0;
    }

    struct FetchTransform : IFetch
    {
        public static int Lead => LookAhead;
    }

    struct FetchViews : IFetch
    {
        public static int Lead => 12;

        /// <summary>The views that a script asked for when it woke were allocated just after it.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void FetchMore(byte* script, nint slot, BehaviourModule module)
        {
            Sse.Prefetch0(script + 96);
            Sse.Prefetch0(script + 160);
            Sse.Prefetch0(script + 224);
            ref HotAddresses hot = ref module.ticking!.Hot[slot];
            for (int i = 0; i < 3; i++)
            {
                Sse.Prefetch0((void*)hot[i]);
                Sse.Prefetch0((byte*)hot[i] + 31);
            }
        }
    }

    interface ITickCall
    {
        static abstract void Tick(Behaviour script, float dt);
    }

    struct FixedUpdateCall : ITickCall
    {
        public static void Tick(Behaviour script, float dt) => script.FixedUpdate(dt);
    }

    struct UpdateCall : ITickCall
    {
        public static void Tick(Behaviour script, float dt) => script.Update(dt);
    }

    struct LateUpdateCall : ITickCall
    {
        public static void Tick(Behaviour script, float dt) => script.LateUpdate(dt);
    }
}
