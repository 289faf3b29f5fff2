using System.Reflection;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Reload.Initializing;

namespace CreatorEngine.Reload;

/// <summary>Classes of the whole assembly that an overlay has replaced. They stay loaded, so only their objects can show that something holds the old code.</summary>
/// <param name="Types">Their definitions.</param>
/// <param name="Objects">What should now become garbage.</param>
internal sealed record Remains(HashSet<Type> Types, List<object> Objects)
{
    /// <summary>Empties their static fields. Null if the swap left no such class.</summary>
    public static Remains? Of(Generation old, Generation next, TypeMap types, OldGraph graph)
    {
        HashSet<Type> left = [.. types.OldTypes.Where(type => type.Assembly == next.Whole.Assembly)];
        if (left.Count == 0)
        {
            return null;
        }
        List<object> objects = [];
        (Type? last, bool isLeft) = (null, false);
        foreach (Item item in graph.Items)
        {
            if (item.Source.GetType() != last)
            {
                last = item.Source.GetType();
                isLeft = !last.IsValueType && left.Contains(Reflect.DefinitionOf(last));
            }
            if (isLeft)
            {
                objects.Add(item.Source);
            }
        }
        // The compiler's own classes cache the delegates of lambdas and static methods.
        IEnumerable<Type> owners = graph.Special.Where(item => item.Conversion is { Form: Form.Statics, IsLasting: false }).Select(item => item.Source).OfType<Type>()
            .Where(type => old.Newest == old.Whole || !Reflect.Mentions(type, assembly => assembly == old.Newest.Assembly))
            .Concat(left.Where(type => Reflect.IsCompilerMade(type) && ClassState.HasStatics(type)));
        foreach (FieldInfo field in owners.SelectMany(Reflect.StaticFields).Where(field => Reflect.ContainsReferences(field.FieldType)))
        {
            if (Reflect.IsCompilerMade(field.DeclaringType!) && field.GetValue(null) is { } cached)
            {
                objects.Add(cached);
            }
            Initialization.Write(field, field.FieldType.IsValueType ? Array.CreateInstance(field.FieldType, 1).GetValue(0) : null);
        }
        return new(left, objects);
    }
}
