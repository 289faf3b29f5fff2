using System.ComponentModel;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace CreatorEngine.Generated;

/// <summary>The script compiler has each part of a class's static initialization ask here whether it is to run.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public static class StaticGuard
{
    /// <summary>Weak, since a generic class may outlive the assembly of its type argument.</summary>
    static readonly ConditionalWeakTable<Type, object?> UsedClasses = [];

    /// <summary>Set while existing state is put into new code. Without it, every part runs.</summary>
    [field: ThreadStatic]
    internal static Func<Type, string, bool>? Filter { get; set; }

    public static bool Runs(Type owner, string part)
    {
        if (UsedClasses.TryAdd(owner, null) && !RuntimeFeature.IsDynamicCodeSupported)
        {
            Reload.ClassState.NoteInitializer(owner);
        }
        return Filter?.Invoke(owner, part) ?? true;
    }

    public static T As<T>(T value) => value;

    /// <summary>The attribute keeps the compiler from warning of the fields that a skipped part leaves null.</summary>
#pragma warning disable CS8763
    [DoesNotReturn]
    public static void Skipped() { }
#pragma warning restore CS8763

    /// <summary>The classes of an assembly whose static initializers have run, generic ones with their type arguments.</summary>
    internal static Type[] ClassesOf(Assembly assembly) => [.. UsedClasses.Select(each => each.Key).Where(type => type.Assembly == assembly)];
}
