using System.Reflection;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Carrying;

/// <summary>Each assembly of the scripts has its own builders of async methods, which are all the engine's one in a wrapper.</summary>
internal static class AsyncBuilders
{
    /// <summary>The field of a wrapper. Null for any other type.</summary>
    public static FieldInfo? InnerOf(Type type) =>
        type is { IsValueType: true, IsPrimitive: false, Namespace: "System.Runtime.CompilerServices" } && CodeContext.Holds(type.Assembly)
            ? type.GetField("inner", Reflect.OwnInstance)
            : null;

    /// <summary>Puts a builder into the wanted wrapper, and gives anything else as it is.</summary>
    public static object? Adapt(object? value, Type wanted)
    {
        if (value is null || value.GetType() == wanted || InnerOf(wanted) is not { } to || InnerOf(value.GetType()) is not { } from || from.FieldType != to.FieldType)
        {
            return value;
        }
        object wrapper = Reflect.CreateBlank(wanted);
        to.SetValue(wrapper, from.GetValue(value));
        return wrapper;
    }
}
