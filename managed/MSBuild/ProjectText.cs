using System.Text.RegularExpressions;
using System.Xml;
using System.Xml.Linq;

namespace CreatorEngine.MSBuild;

/// <summary>What MSBuild does not tell of a project file. One that is broken or missing counts as empty.</summary>
internal sealed class ProjectText(string file)
{
    readonly XDocument document = Load(file);

    /// <summary>Any of them may come from the environment.</summary>
    public IEnumerable<string> PropertiesRead => Regex.Matches(document.ToString(), @"\$\((\w+)").Select(match => match.Groups[1].Value);

    /// <summary>The files that its conditions ask for by name, such as a user's own settings.</summary>
    public IEnumerable<string> FilesAskedFor => Regex.Matches(document.ToString(), @"Exists\('(?:\$\(MSBuild\w+Directory\)[/\\]?)?([^'$]+)'\)")
        .Select(match => Path.GetFullPath(match.Groups[1].Value.Replace('\\', '/'), Path.GetDirectoryName(file)!));

    /// <summary>The line of the item whose name is the longest in the message, else the first line.</summary>
    public int LineOfItemNamedIn(string message) => document.Descendants()
        .SelectMany(element => new[] { element.Attribute("Include")?.Value, element.Attribute("HintPath")?.Value, element.Element("HintPath")?.Value }
            .Select(name => (Name: Path.GetFileName(name?.Replace('\\', '/')) ?? "", ((IXmlLineInfo)element).LineNumber)))
        .Where(item => item.Name.Length > 0 && message.Contains(item.Name, StringComparison.OrdinalIgnoreCase))
        .OrderByDescending(item => item.Name.Length)
        .Select(item => item.LineNumber)
        .FirstOrDefault(1);

    static XDocument Load(string file)
    {
        try
        {
            using FileStream stream = File.OpenRead(file);
            return XDocument.Load(stream, LoadOptions.SetLineInfo);
        }
        catch (Exception problem) when (problem is XmlException or IOException or UnauthorizedAccessException)
        {
            return new();
        }
    }
}
