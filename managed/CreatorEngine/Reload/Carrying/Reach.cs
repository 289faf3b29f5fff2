using CreatorEngine.Hosting;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Carrying;

/// <summary>Which objects of lasting types a swap looks into, for what they may hold of the old code.</summary>
internal sealed class Reach(TypeMap types)
{
    static readonly string[] Containers = ["System.Collections", "System.Threading.Tasks", "System.Threading.Channels", "System.Runtime.CompilerServices"];
    static readonly Type[] Waiters = [typeof(CancellationTokenSource), typeof(SemaphoreSlim), typeof(WeakReference), typeof(Delegate)];
    static readonly Type[] EngineState = [typeof(AsyncCall), typeof(Wait), typeof(Posted), typeof(Cleanup)];

    readonly Dictionary<Type, bool> leadsToCode = [];

    /// <summary>Whether something declared with this type can be of old code, or lead to some.</summary>
    public bool MayLeadToCode(Type declared)
    {
        if (leadsToCode.TryGetValue(declared, out bool may))
        {
            return may;
        }
        leadsToCode[declared] = true;
        return leadsToCode[declared] = types.IsOld(declared) || declared switch
        {
            { IsPrimitive: true } or { IsEnum: true } or { IsPointer: true } or { IsFunctionPointer: true } => false,
            { IsArray: true } => MayLeadToCode(declared.GetElementType()!),
            { IsValueType: true } => Reflect.InstanceFields(declared).Any(field => MayLeadToCode(field.FieldType)),
            _ => declared != typeof(string),
        };
    }

    /// <summary>
    /// All of a library's and a host's objects are entered, but of the framework's only containers and tasks, and of the
    /// engine's only what scripts see. The rest lead to the whole process.
    /// </summary>
    public bool Enters(Type type)
    {
        if (!MayLeadToCode(type) || type.IsValueType || type.IsArray)
        {
            return MayLeadToCode(type);
        }
        if (Reflect.IsEngines(type))
        {
            return Array.Exists(EngineState, type.IsAssignableTo) || (type.IsPublic && type.Namespace is not ("CreatorEngine.Generated" or "CreatorEngine.Hosting") && !type.IsAssignableTo(typeof(Exception)));
        }
        if (!Reflect.IsFrameworks(type))
        {
            // Another world's scripts, and those of an earlier generation, are not this swap's.
            return types.Stays(type) || (!type.IsAssignableTo(typeof(Exception)) && System.Runtime.Loader.AssemblyLoadContext.GetLoadContext(type.Assembly) is not ScriptContext);
        }
        bool isContainer = type.IsConstructedGenericType || Array.Exists(Containers, name => type.Namespace?.StartsWith(name, StringComparison.Ordinal) == true)
            || Array.Exists(Waiters, waiter => type.IsAssignableTo(waiter) || type.DeclaringType == waiter);
        return isContainer && !type.IsAssignableTo(typeof(TaskScheduler)) && (Layout.FormOf(type) != Form.Fields || !Reflect.Lineage(type).Any(Reflect.DeclaresFinalizer));
    }
}
