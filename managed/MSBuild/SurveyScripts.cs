using System.Reflection;
using System.Runtime.Loader;
using Microsoft.Build.Framework;

namespace CreatorEngine.MSBuild;

/// <summary>Runs managed/CreatorEngine/Snapshots/Code/Survey.cs, before a game is compiled ahead of time.</summary>
public sealed class SurveyScripts : ITask
{
    public IBuildEngine BuildEngine { get; set; } = null!;

    public ITaskHost? HostObject { get; set; }

    /// <summary>It has CreatorEngine.dll.</summary>
    [Required]
    public string Folder { get; set; } = "";

    public bool Execute()
    {
        Assembly engine = AssemblyLoadContext.Default.LoadFromAssemblyPath(Path.Join(Folder, "CreatorEngine.dll"));
        engine.GetType("CreatorEngine.Snapshots.Code.Survey", throwOnError: true)!.GetMethod("Write")!.Invoke(null, BindingFlags.DoNotWrapExceptions, null, [Folder], null);
        return true;
    }
}
