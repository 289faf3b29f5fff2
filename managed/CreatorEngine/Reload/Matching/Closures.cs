using System.Reflection;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Matching;

/// <summary>The objects in which the compiler keeps the variables that lambdas capture, one for each scope.</summary>
internal static class Closures
{
    public static bool Is(Type type) => type.Name.StartsWith("<>c__DisplayClass", StringComparison.Ordinal);

    /// <summary>The class of the lambdas that capture nothing.</summary>
    public static bool IsStateless(Type type) => Reflect.IsCompilerMade(type) && type.Name.StartsWith("<>c", StringComparison.Ordinal) && !Is(type);

    public static Type[] LinkedFrom(Type type) => [.. Reflect.OwnFields(type).Where(Reflect.IsLinkOutwards).Select(link => link.FieldType).Where(Is)];

    public static bool ShareVariables(Type one, Type other) => Is(one) && Is(other)
        && (VariablesOf(one).Intersect(VariablesOf(other)).Any() || !VariablesOf(one).Concat(VariablesOf(other)).Any());

    /// <summary>The field of the new closure for a field of the old: a link by its type, a variable by its name and type.</summary>
    public static FieldInfo? SuccessorOf(FieldInfo old, Type closure, Succession types) => Array.Find(Layout.FieldsOf(closure, Form.Fields), field =>
        (field.Name == old.Name || (Reflect.IsLinkOutwards(field) && Reflect.IsLinkOutwards(old))) && types.Fits(old, field));

    /// <summary>The variables of a new closure, and of those around it, that an old one gives no value for.</summary>
    /// <param name="old">Null if there is none.</param>
    /// <param name="closure">Its successor.</param>
    /// <param name="types">The new code's types.</param>
    public static IEnumerable<string> MissingIn(Type? old, Type closure, Succession types) => !Is(closure) ? [] : Layout.FieldsOf(closure, Form.Fields).SelectMany(field =>
    {
        FieldInfo? source = old is null ? null : Array.Find(Layout.FieldsOf(old, Form.Fields), each => SuccessorOf(each, closure, types) == field);
        return Is(field.FieldType) ? MissingIn(source?.FieldType, field.FieldType, types) : source is null ? [NameOf(field)] : [];
    });

    public static string NameOf(FieldInfo variable) => variable.Name == "<>4__this" ? "this" : variable.Name;

    static IEnumerable<string> VariablesOf(Type closure) =>
        Layout.FieldsOf(closure, Form.Fields).Where(field => !Reflect.IsLinkOutwards(field)).Select(field => field.Name);
}
