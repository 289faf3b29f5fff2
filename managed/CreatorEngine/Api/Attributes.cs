namespace CreatorEngine;

/// <summary>Has a field, of any visibility, set from the key of its name in the file, before <c>Awake</c>.</summary>
[AttributeUsage(AttributeTargets.Field)]
public sealed class SerializeFieldAttribute : Attribute;

/// <summary>Has the studio show a number, or a list's numbers, as a slider. A file's value outside it gets a warning.</summary>
[AttributeUsage(AttributeTargets.Field | AttributeTargets.Property)]
public sealed class RangeAttribute(double min, double max) : Attribute
{
    public double Min => min;
    public double Max => max;
}

/// <summary>What the studio says of a field under the pointer.</summary>
[AttributeUsage(AttributeTargets.Field | AttributeTargets.Property)]
public sealed class TooltipAttribute(string text) : Attribute
{
    public string Text => text;
}

/// <summary>A heading that the studio puts above a field.</summary>
[AttributeUsage(AttributeTargets.Field | AttributeTargets.Property)]
public sealed class HeaderAttribute(string text) : Attribute
{
    public string Text => text;
}

/// <summary>Has the entity of a behaviour get these components too, where it lacks them, and keep them.</summary>
[AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
public sealed class RequireComponentAttribute(params Type[] types) : Attribute
{
    public IReadOnlyList<Type> Types => types;
}

/// <summary>Behaviours tick by this number, lowest first, then by class name. The default is 0.</summary>
[AttributeUsage(AttributeTargets.Class)]
public sealed class ExecutionOrderAttribute(int order) : Attribute
{
    public int Order => order;
}

/// <summary>
/// Implements a partial method by a function of the host's <c>HostBindings</c>. An instance method of a host component
/// passes its entity first. On a static field that is an unmanaged function pointer, it has the field set to a direct function.
/// </summary>
/// <param name="name">The function's name. Default: "Class.Member".</param>
[AttributeUsage(AttributeTargets.Method | AttributeTargets.Field)]
public sealed class HostFunctionAttribute(string? name = null) : Attribute
{
    public string? Name => name;
}

/// <summary>Has a struct compared at load with the record that the host's <c>HostBindings</c> has under its name.</summary>
/// <param name="name">Default: the struct's.</param>
[AttributeUsage(AttributeTargets.Struct)]
public sealed class HostRecordAttribute(string? name = null) : Attribute
{
    public string? Name => name;
}

/// <summary>
/// Makes a partial class that derives from <see cref="NativeComponent"/> the view of a host's component type. Its
/// partial properties read and write the type's described fields.
/// </summary>
/// <param name="name">The name that the type is registered under. Default: the class's.</param>
[AttributeUsage(AttributeTargets.Class, Inherited = false)]
public sealed class HostComponentAttribute(string? name = null) : Attribute
{
    public string? Name => name;
}

/// <summary>Names the field behind a host component's property, where the property's own name does not.</summary>
[AttributeUsage(AttributeTargets.Property)]
public sealed class HostFieldAttribute(string name) : Attribute
{
    public string Name => name;
}
