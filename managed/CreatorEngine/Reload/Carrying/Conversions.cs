using System.Reflection;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Initializing;
using CreatorEngine.Reload.Matching;

namespace CreatorEngine.Reload.Carrying;

/// <summary>Works out each <see cref="Conversion"/> of a swap once.</summary>
internal sealed class Conversions(TypeMap types, ConstructorSlices constructors)
{
    readonly Reach reach = new(types);
    readonly Dictionary<Type, Conversion?> byType = [];
    readonly Dictionary<(Type, int), Conversion> byState = [];
    readonly Dictionary<Shape, Conversion> byShape = [];
    readonly Dictionary<Type, Conversion> statics = [];

    public Reach Reach => reach;

    /// <summary>Null if objects of the type are kept as they are, and not looked into.</summary>
    public Conversion? Of(Type type) => byType.TryGetValue(type, out Conversion? known) ? known : byType[type] = Plan(type);

    public Conversion OfRemnant(Shape shape)
    {
        if (!byShape.TryGetValue(shape, out Conversion? conversion))
        {
            byShape[shape] = conversion = new(shape, TargetOf(shape));
            if (conversion.Target is { } target)
            {
                var plan = new FieldPlan(shape.Fields, Layout.FieldsOf(target, shape.Form));
                (conversion.Successors, conversion.Newcomers) = (plan.Successors, plan.Newcomers);
                conversion.Removed = [.. shape.Fields.Where((_, slot) => plan.Successors[slot] is null).Select(field => field.Label)];
                conversion.Offsets = [.. shape.Fields.Select(_ => -1)];
                Finish(conversion, target);
            }
        }
        return conversion;
    }

    public Conversion OfStatics(Type type) =>
        statics.GetValueOrDefault(type) ?? (statics[type] = types.IsOld(type) ? OfOld(type, Form.Statics) : OfLasting(type, Form.Statics)!);

    /// <summary>For an object of a lasting type that is tied to the old code all the same.</summary>
    public static Conversion Lost(Type type, Loss loss) => new(new(type, Form.Opaque), type) { Loss = loss };

    static void Read(Conversion conversion, IEnumerable<(FieldInfo Old, FieldInfo? New)> fields, TypeMap types)
    {
        List<(FieldInfo Old, FieldInfo? New)> all = [.. fields];
        conversion.Fields = [.. all.Select(pair => pair.Old)];
        conversion.Read(conversion.Source!, conversion.Fields);
        conversion.Shape.Fields = [.. conversion.Fields.Select(FieldName.Of)];
        conversion.Successors = [.. all.Select(pair => pair.New)];
        conversion.Orders = [.. all.Select(pair => conversion.IsLasting || pair.New is null ? null : TupleOrder.Between(pair.Old, pair.New))];
        conversion.Offsets = [.. all.Select((pair, slot) =>
            pair is { Old: { IsStatic: false, FieldType: { IsValueType: false, IsPointer: false, IsFunctionPointer: false } }, New: { } successor }
            && conversion.Orders[slot] is null && types.Find(pair.Old.FieldType) == successor.FieldType
                ? FieldOffsets.Of(successor)
                : -1)];
    }

    static void Finish(Conversion conversion, Type target)
    {
        conversion.SetUp = conversion.Form != Form.Statics && target.IsAssignableTo(typeof(Script)) ? ScriptParts.SetUpFor(target) : null;
        conversion.HasFinalizer = conversion.Form != Form.Statics && Reflect.Lineage(target).Any(Reflect.DeclaresFinalizer);
    }

    Type? TargetOf(Shape shape) => types.Find(shape.Type) is { } type && (shape.Form == Form.Statics || types.HasInstances(type)) ? type : null;

    Conversion? Plan(Type type)
    {
        Form form = Layout.FormOf(type);
        // An expression tree is code, and so is the delegate that was compiled from one, whose target is such a closure.
        if (type is { Namespace: "System.Linq.Expressions", IsValueType: false, IsArray: false } or { Namespace: "System.Runtime.CompilerServices", Name: "Closure" })
        {
            return Lost(type, Loss.Bound("expression tree"));
        }
        if (!types.IsOld(type))
        {
            return reach.Enters(type) ? OfLasting(type, form) : null;
        }
        if (Reflect.IsStateMachine(type) && types.IsOld(Reflect.DefinitionOf(type)) && types.Find(type) is { } machine)
        {
            return OfMachine(new(new(type, form), machine) { Source = type }, state: -1);
        }
        if (Reflect.IsCompilerMade(type) && types.Find(type) is null)
        {
            return new(new(type, Form.Opaque), null) { Loss = Loss.Call(type, types.Code.WhyUnmatched(type)) };
        }
        // What the framework finalizes stands for something outside the heap.
        bool isBound = form == Form.Fields && Reflect.Lineage(type).Any(level => !CodeContext.Holds(level.Assembly) && Reflect.DeclaresFinalizer(level));
        return isBound ? Lost(type, Loss.Bound(Reflect.NameOf(type))) : OfOld(type, form);
    }

    Conversion? OfLasting(Type type, Form form)
    {
        var conversion = new Conversion(new(type, form), type) { IsLasting = true, Source = type };
        Read(conversion, Layout.FieldsOf(type, form).Where(field => reach.MayLeadToCode(field.FieldType)).Select(field => (field, (FieldInfo?)field)), types);
        conversion.ReadsItems = conversion.Collection?.LevelIn(type).GenericTypeArguments is not { Length: > 0 } items || Array.Exists(items, reach.MayLeadToCode);
        bool isEmpty = form == Form.DefaultComparer || (form == Form.Fields && conversion.Fields.Length == 0) || (form == Form.Collection && !conversion.ReadsItems && !conversion.Collection!.HasKeys);
        return isEmpty ? null : conversion;
    }

    /// <param name="any">What <see cref="Of"/> gave for its type.</param>
    public Conversion OfMachine(Conversion any, int state)
    {
        if (!byState.TryGetValue((any.Source!, state), out Conversion? conversion))
        {
            var match = new MachineMatch(any.Source!, any.Target!, state, types);
            byState[(any.Source!, state)] = conversion = new(new(any.Source!, Form.Fields), any.Target) { Source = any.Source, Machine = match };
            conversion.Loss = match.Problem is { } problem ? Loss.Call(any.Source!, problem) : null;
            Read(conversion, conversion.Loss is null ? match.Fields.Select(pair => (pair.Old, (FieldInfo?)pair.New)) : [], types);
        }
        return conversion;
    }

    Conversion OfOld(Type type, Form form)
    {
        var shape = new Shape(type, form);
        var conversion = new Conversion(shape, TargetOf(shape)) { Source = type };
        FieldInfo[] fields = Layout.FieldsOf(type, form);
        if (conversion.Target is not { } target)
        {
            Read(conversion, fields.Select(field => (field, (FieldInfo?)null)), types);
        }
        else if (form == Form.Array)
        {
            if ((conversion.Plain = PlainCopy.OfElements(type.GetElementType()!, target.GetElementType()!, this)) is null)
            {
                Read(conversion, [], types);
            }
        }
        else if (Closures.Is(type))
        {
            Read(conversion, fields.Select(field => (field, Closures.SuccessorOf(field, target, types))).Where(pair => pair.Item2 is not null), types);
        }
        else
        {
            PlanFields(conversion, fields, target);
        }
        return conversion;
    }

    void PlanFields(Conversion conversion, FieldInfo[] fields, Type target)
    {
        var plan = new FieldPlan([.. fields.Select(FieldName.Of)], Layout.FieldsOf(target, conversion.Form));
        List<(FieldInfo Old, FieldInfo? New)> kept = [.. fields.Zip(plan.Successors).Where(pair => pair.Second is not null)];
        conversion.Removed = [.. fields.Where((_, slot) => plan.Successors[slot] is null).Select(FieldName.LabelOf)];
        conversion.Newcomers = plan.Newcomers;
        if (conversion.Form == Form.Statics)
        {
            conversion.Statics = new StaticPlan(conversion.Source!, target, kept!, types.Code);
            kept.RemoveAll(pair => conversion.Statics.Restarts(pair.New!));
        }
        else
        {
            var plain = new PlainCopy(this);
            kept.RemoveAll(pair => plain.TryAdd(pair.Old, pair.New!));
            conversion.Plain = plain;
        }
        conversion.Loss = conversion.Form != Form.Statics && TupleOrder.HasReorderedBase(conversion.Source!, target) ? Loss.Tuples : null;
        Read(conversion, kept, types);
        Finish(conversion, target);
    }

    public bool IsSuccessor(Type old, Type next) => types.Find(old) == next;

    /// <summary>Whether a struct's constructor gives any of these fields a value.</summary>
    public bool Initializes(Type old, Type next, FieldInfo[] fields) => fields.Length > 0 && constructors.For(old, next, fields).DoesAnything;
}
