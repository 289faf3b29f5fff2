namespace CreatorEngine;

/// <summary>Gives the name that a field, a property or a type had before, so that a reload carries its data over.</summary>
[AttributeUsage(
    AttributeTargets.Field | AttributeTargets.Property | AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Enum,
    AllowMultiple = true,
    Inherited = false)]
public sealed class FormerlySerializedAsAttribute(string oldName) : Attribute
{
    public string OldName => oldName;
}
