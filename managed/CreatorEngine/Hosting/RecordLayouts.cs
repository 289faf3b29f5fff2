namespace CreatorEngine.Hosting;

/// <summary>Compares the core's records with their native twins.</summary>
internal static unsafe class RecordLayouts
{
    public static void Check()
    {
        CheckHandles();
        CheckMemory();
        CheckCalls();
        CheckClasses();
    }

    static void CheckHandles()
    {
        NativeText text;
        Boundary.CheckRecord("Text", &text, &text.Data, &text.Size);
        Entity entity;
        Boundary.CheckRecord("EntityRef", &entity, &entity.Index, &entity.Generation);
        ComponentRef component;
        Boundary.CheckRecord("ComponentRef", &component, &component.Index, &component.Generation);
    }

    static void CheckMemory()
    {
        EntitySlot slot;
        Boundary.CheckRecord("EntitySlot", &slot, &slot.Generation);
        Boundary.CheckRecord<ulong>("Random", null);
        Boundary.CheckRecord<Matrix4x4>("Mat4", null);
        LocalTransform local;
        Boundary.CheckRecord("Transform", &local, &local.Position, &local.Rotation.X, &local.Rotation.W, &local.Scale);
        SharedMemory m;
        Boundary.CheckRecord("SharedMemory", &m, &m.Slots, &m.SlotCount, &m.Parents, &m.Locals, &m.Matrices, &m.Moved,
            &m.MovedList, &m.MovedCount, &m.Ticking, &m.Time, &m.Random);
        TimeRecord time;
        Boundary.CheckRecord("Time", &time, &time.Frame, &time.Elapsed, &time.Delta, &time.UnscaledDelta, &time.Scale,
            &time.FixedStep, &time.FixedFraction);
        Signals signals;
        Boundary.CheckRecord("Signals", &signals, &signals.Changed, &signals.Waiting, &signals.AllocatedBytes);
    }

    static void CheckCalls()
    {
        EventRecord sent;
        Boundary.CheckRecord("Event", &sent, &sent.Type, &sent.Data, &sent.Size);
        ScriptCall call;
        Boundary.CheckRecord("ScriptCall", &call, &call.Operation, &call.Type, &call.Instance, &call.Dt, &call.Component,
            &call.Entity, &call.Event);
        ContactRecord contact;
        Boundary.CheckRecord("Contact", &contact, &contact.Collision.Other, &contact.Collision.Point,
            &contact.Collision.Normal, &contact.Collision.Impulse, &contact.Kind);
        MethodCallRecord method;
        Boundary.CheckRecord("MethodCall", &method, &method.Hash);
        ReportRecord report;
        Boundary.CheckRecord("ReportRecord", &report, &report.File, &report.Cause, &report.Remedy, &report.Line,
            &report.Column, &report.Severity);
        SpawnRecord spawn;
        Boundary.CheckRecord("SpawnRecord", &spawn, &spawn.Rotation, &spawn.Position, &spawn.Parent, &spawn.HasPosition,
            &spawn.HasRotation);
        PinnedArgument argument;
        Boundary.CheckRecord("HostArgument", &argument, &argument.Data, &argument.Size);
    }

    static void CheckClasses()
    {
        FieldAccess access;
        Boundary.CheckRecord("FieldAccess", &access, &access.Value, &access.Field, &access.Edits);
        BehaviourChange change;
        Boundary.CheckRecord("BehaviourChange", &change, &change.Component, &change.Entity, &change.Type, &change.Settings);
    }
}
