using System.Reflection;
using System.Runtime.CompilerServices;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload;

/// <summary>Has the runtime compile the reloading code beside the game, which the first swap would otherwise wait for.</summary>
internal static class WarmUp
{
    static int isStarted;

    public static void Start()
    {
        if (Interlocked.Exchange(ref isStarted, 1) == 0)
        {
            new Thread(Run) { IsBackground = true, Name = "Reload warm-up" }.UnsafeStart();
        }
    }

    static void Run()
    {
        IEnumerable<MethodBase> methods = typeof(WarmUp).Assembly.GetTypes()
            .Where(type => type.Namespace?.StartsWith(typeof(WarmUp).Namespace!, StringComparison.Ordinal) == true)
            .SelectMany(type => type.GetMembers(Reflect.OwnInstance | Reflect.OwnStatic).OfType<MethodBase>());
        foreach (MethodBase method in methods.Where(method => !method.IsAbstract && !method.ContainsGenericParameters))
        {
            RuntimeHelpers.PrepareMethod(method.MethodHandle);
        }
    }
}
