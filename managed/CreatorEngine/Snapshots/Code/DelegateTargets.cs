using System.Reflection;
using System.Reflection.Emit;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Initializing;

namespace CreatorEngine.Snapshots.Code;

/// <summary>The methods to which a file may bind a delegate: those of which the game's code itself makes one.</summary>
internal sealed class DelegateTargets(GameCode code)
{
    HashSet<string>? made;

    /// <summary>A key for each method whose address the code of some types takes.</summary>
    public static IEnumerable<string> MadeIn(IEnumerable<Type> types) => types
        .SelectMany(type => type.GetMembers(Reflect.OwnInstance | Reflect.OwnStatic).OfType<MethodBase>())
        .SelectMany(AddressesIn)
        .Select(step => step.Code == OpCodes.Ldvirtftn ? KeyOfVirtual(step.Member!.DeclaringType!, (MethodInfo)step.Member) : KeyOf((MethodInfo)step.Member!))
        .Distinct();

    /// <summary>A patch may have added some.</summary>
    public void Forget() => made = null;

    /// <summary>A lambda exists only to be a delegate, so most games' code is never searched.</summary>
    public bool MayBeBound(MethodInfo method, Type? target)
    {
        if (Reflect.IsGames(method.DeclaringType!) ? method.Name.Contains(">b__", StringComparison.Ordinal)
            : FrameworkTypes.IsCallback(method) || (Reflect.IsEngines(method.DeclaringType!) && method.IsDefined(typeof(SavedAttribute))))
        {
            return true;
        }
        made ??= [.. code.DelegatesMade()];
        return made.Contains(KeyOf(method)) || (method.IsVirtual && Reflect.Lineage(target ?? method.DeclaringType!).Concat((target ?? method.DeclaringType!).GetInterfaces())
            .Any(level => made.Contains(KeyOfVirtual(level, method))));
    }

    /// <summary>One that was made through <c>base</c> would come back as a call of the override.</summary>
    public bool MayBeSaved(MethodInfo method, Type? target) => (code.HasReloaded || MayBeBound(method, target))
        && !(method.IsVirtual && target is not null && Reflect.Lineage(target).Any(level => code.Describe(Reflect.DefinitionOf(level))?.BaseDelegates.Contains(method.Name) == true));

    static string KeyOf(MethodInfo method)
    {
        bool isGeneric = method.IsGenericMethod || method.DeclaringType!.IsGenericType;
        return $"{Reflect.DefinitionOf(method.DeclaringType!).FullName}.{method.Name}({string.Join(',', method.GetParameters().Select(each => isGeneric ? "?" : each.ParameterType.Name))})";
    }

    /// <summary>An explicit implementation has its interface's name before its own.</summary>
    static string KeyOfVirtual(Type declarer, MethodInfo method) => $"virtual {Reflect.DefinitionOf(declarer).FullName}.{method.Name.Split('.')[^1]}/{method.GetParameters().Length}";

    static IEnumerable<Instruction> AddressesIn(MethodBase method)
    {
        try
        {
            return method.GetMethodBody()?.GetILAsByteArray() is { } body && (Has(body, OpCodes.Ldftn) || Has(body, OpCodes.Ldvirtftn))
                ? Instruction.Read(method, body).FindAll(step => step.Member is MethodInfo && (step.Code == OpCodes.Ldftn || step.Code == OpCodes.Ldvirtftn))
                : [];
        }
        catch (Exception problem) when (problem is IOException or TypeLoadException or MissingMemberException)
        {
            // It needs an assembly that the game lacks, so it never runs.
            return [];
        }
    }

    static bool Has(byte[] body, OpCode code) => body.AsSpan().IndexOf([(byte)(code.Value >> 8), (byte)code.Value]) >= 0;
}
