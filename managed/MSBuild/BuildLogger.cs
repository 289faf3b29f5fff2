using CreatorEngine.Reload;
using Microsoft.Build.Framework;

namespace CreatorEngine.MSBuild;

/// <summary>
/// Runs inside MSBuild, and writes what src/scripting/compile/msbuild.cpp reads: diagnostics, then facts.
/// A fact is a message of the form "creator:kind:value", or something that the result depends on.
/// </summary>
public sealed class BuildLogger : ILogger
{
    static readonly string[] SettingsOfFolders =
        ["Directory.Build.props", "Directory.Build.targets", "Directory.Packages.props", "nuget.config", "NuGet.config", "NuGet.Config"];

    static readonly string DotnetRoot = Path.GetFullPath(Path.Join(AppContext.BaseDirectory, "..", "..")) + Path.DirectorySeparatorChar;

    readonly List<Report> reports = [];
    readonly List<(string Kind, string Value)> facts = [];
    readonly HashSet<string> projectFiles = [];

    public LoggerVerbosity Verbosity { get; set; }

    public string? Parameters { get; set; }

    public void Initialize(IEventSource eventSource)
    {
        eventSource.ErrorRaised += (_, e) => Add(ReportLevel.Error, e.Code, e.Message, e.File, e.LineNumber, e.ColumnNumber, e.ProjectFile);
        eventSource.WarningRaised += (_, e) => Add(ReportLevel.Warning, e.Code, e.Message, e.File, e.LineNumber, e.ColumnNumber, e.ProjectFile);
        eventSource.MessageRaised += (_, e) => Read(e);
        eventSource.StatusEventRaised += (_, e) => AddProject((e as ProjectEvaluationStartedEventArgs)?.ProjectFile);
    }

    public void Shutdown()
    {
        var writer = new WireWriter().Reports([.. reports.Distinct()]);
        writer.List([.. facts.Distinct()], ((string Kind, string Value) fact) => writer.Text(fact.Kind).Text(fact.Value));
        File.WriteAllBytes(Environment.GetEnvironmentVariable("CREATOR_BUILD_LOG")!, writer.ToArray());
    }

    static bool IsUsersOwn(string? file) =>
        Path.IsPathRooted(file) && !file.StartsWith(DotnetRoot, StringComparison.Ordinal)
        && Path.GetDirectoryName(file) != Path.GetDirectoryName(typeof(BuildLogger).Assembly.Location);

    static string RemedyFor(string? code) => code switch
    {
        "CE0100" => "build it, or correct the path",
        "MSB4025" => "mend the XML, or delete the file",
        "MSB4057" => "begin the file with <Project Sdk=\"Microsoft.NET.Sdk\">",
        "NU1101" or "NU1102" or "NU1103" => "correct the name or the version, or add the package's source to nuget.config",
        "NU1301" => "check the network, or the sources in nuget.config",
        _ => "",
    };

    void Read(BuildMessageEventArgs message)
    {
        if (message is ProjectImportedEventArgs import)
        {
            AddProjectFile(import.ImportedProjectFile);
        }
        else if (message.SenderName == "Message" && message.Message?.Split(':', 3) is ["creator", var kind, { Length: > 0 } value])
        {
            facts.Add((kind, value));
        }
    }

    /// <summary>Also the settings that it would take from the folders above it, if they were there.</summary>
    void AddProject(string? file)
    {
        if (!AddProjectFile(file))
        {
            return;
        }
        for (string? folder = Path.GetDirectoryName(file); folder is not null; folder = Path.GetDirectoryName(folder))
        {
            facts.AddRange(SettingsOfFolders.Select(name => ("input", Path.Join(folder, name))));
        }
    }

    bool AddProjectFile(string? file)
    {
        if (!IsUsersOwn(file) || !projectFiles.Add(file!))
        {
            return false;
        }
        var text = new ProjectText(file!);
        facts.AddRange(text.FilesAskedFor.Append(file!).Select(input => ("input", input)));
        facts.AddRange(text.PropertiesRead.Select(name => ("variable", name)));
        return true;
    }

    /// <summary>What the SDK or NuGet finds has no line of the user's, so it is put on the item that it names.</summary>
    void Add(ReportLevel level, string? code, string? message, string? file, int line, int column, string? project)
    {
        string cause = (message ?? "").ReplaceLineEndings(" ").Trim().TrimEnd('.');
        if (!string.IsNullOrEmpty(file) && Path.GetDirectoryName(project) is { Length: > 0 } folder && File.Exists(Path.Combine(folder, file)))
        {
            file = Path.GetFullPath(file, folder);
        }
        // Compiled scripts name their sources as the game was given them, which may be from another folder.
        if (!IsUsersOwn(file) && (line == 0 || Path.IsPathRooted(file)))
        {
            (file, line) = (IsUsersOwn(project) ? project : "", 0);
        }
        if (line == 0 && projectFiles.Contains(file!))
        {
            (line, column) = (new ProjectText(file!).LineOfItemNamedIn(cause), 1);
        }
        reports.Add(new(level, string.IsNullOrEmpty(code) ? cause : $"{code}: {cause}", RemedyFor(code), file!, line, line > 0 ? Math.Max(column, 1) : 0));
    }
}
