using System.Reflection;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Initializing;
using CreatorEngine.Reload.Matching;

namespace CreatorEngine.Reload.Carrying;

/// <summary>What a swap does with the objects of one type. The arrays have an entry for each field that is read.</summary>
internal sealed class Conversion : Layout
{
    public Conversion(Shape shape, Type? target) : base(shape.Form) => (Shape, Target, Collection) = (shape, target, shape.Collection);

    public Shape Shape { get; }

    /// <summary>Those that are read: not the ones that are copied in bulk, or lead to no code.</summary>
    public FieldInfo[] Fields { get; set; } = [];

    public CollectionKind? Collection { get; }

    /// <summary>Whether a collection's items are read even if its comparer is not entered.</summary>
    public bool ReadsItems { get; set; } = true;

    /// <summary>The type in the new code. Null if that lacks one.</summary>
    public Type? Target { get; }

    /// <summary>Whether the type stays. Such an object keeps its identity, and only what it holds is replaced.</summary>
    public bool IsLasting { get; init; }

    /// <summary>Why none of them can be carried.</summary>
    public Loss? Loss { get; set; }

    /// <summary>Null where the new type has no such field.</summary>
    public FieldInfo?[] Successors { get; set; } = [];

    /// <summary>Null where no tuple has changed.</summary>
    public TupleOrder?[] Orders { get; set; } = [];

    /// <summary>Where the successor is, if both fields hold a reference of the same type. Otherwise -1.</summary>
    public int[] Offsets { get; set; } = [];

    /// <summary>For the fields that are not read, or for each element of an array.</summary>
    public PlainCopy? Plain { get; set; }

    /// <summary>The new type's fields that take no old value.</summary>
    public FieldInfo[] Newcomers { get; set; } = [];

    /// <summary>The labels of the fields that the new type lacks.</summary>
    public string[] Removed { get; set; } = [];

    /// <summary>The old type. Null for remnants.</summary>
    public Type? Source { get; init; }

    public MachineMatch? Machine { get; init; }

    public StaticPlan? Statics { get; set; }

    /// <summary>For a script: does the engine's share of constructing one.</summary>
    public Action<Script, Script>? SetUp { get; set; }

    /// <summary>For an enum, once they have been needed.</summary>
    public EnumMembers? NewMembers { get; set; }

    public bool HasFinalizer { get; set; }

    /// <summary>Set by the first object that is made.</summary>
    public bool IsUsed { get; set; }
}
