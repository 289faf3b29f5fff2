using System.Reflection;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Carrying;

/// <summary>Which old field each field of a new type takes its value from.</summary>
internal sealed class FieldPlan
{
    readonly FieldName[] old;

    public FieldPlan(FieldName[] old, FieldInfo[] fields)
    {
        this.old = old;
        Successors = new FieldInfo?[old.Length];
        IEnumerable<FieldInfo> Unmatched() => fields.Where(field => !Successors.Contains(field));

        // The attribute stays in the source after the swap that needed it, so a field's own name comes first.
        bool HasNewName(FieldInfo field) => !Array.Exists(old, name => name.Name == Reflect.PlainName(field));
        Match(Unmatched().Where(HasNewName), (name, field) => FormerNames(field).Contains(name.Name));
        Match(Unmatched(), (name, field) => name.Name == Reflect.PlainName(field) && name.Owner == FieldName.OwnerOf(field));
        Match(Unmatched(), (name, field) => name.Name == Reflect.PlainName(field));
        Newcomers = [.. Unmatched()];
    }

    /// <summary>For each old field, the new one, or null if it was removed.</summary>
    public FieldInfo?[] Successors { get; }

    public FieldInfo[] Newcomers { get; }

    static IEnumerable<string> FormerNames(FieldInfo field) => TypeMap.FormerNames(field).Concat(
        Reflect.Bracketed(field.Name) is { } property
            ? TypeMap.FormerNames(field.DeclaringType!.GetProperty(property, Reflect.OwnInstance | Reflect.OwnStatic))
            : []);

    void Match(IEnumerable<FieldInfo> fields, Func<FieldName, FieldInfo, bool> belong)
    {
        foreach (FieldInfo field in fields)
        {
            int slot = Enumerable.Range(0, Successors.Length).FirstOrDefault(slot => Successors[slot] is null && belong(old[slot], field), -1);
            if (slot >= 0)
            {
                Successors[slot] = field;
            }
        }
    }
}
