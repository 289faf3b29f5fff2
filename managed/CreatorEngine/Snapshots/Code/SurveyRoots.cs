using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Xml.Linq;
using CreatorEngine.Objects;

namespace CreatorEngine.Snapshots.Code;

/// <summary>
/// What of the engine and the framework a game that is compiled ahead of time must be able to reflect on. Each type here
/// is compiled whether it is used or not, so those of the framework are mostly here only if the game names them.
/// </summary>
internal sealed class SurveyRoots
{
    readonly HashSet<string> named = [];

    /// <param name="files">The game's assemblies.</param>
    /// <param name="engine">With the modules that those use.</param>
    public SurveyRoots(string[] files, Assembly[] engine)
    {
        foreach (string file in files)
        {
            using var image = new PEReader(File.OpenRead(file));
            MetadataReader metadata = image.GetMetadataReader();
            named.UnionWith(metadata.TypeReferences.Select(each => metadata.GetString(metadata.GetTypeReference(each).Name).Split('`')[0]));
            named.UnionWith(metadata.MemberReferences.Select(each => metadata.GetString(metadata.GetMemberReference(each).Name)));
        }
        Framework = [.. FrameworkTypes.Assemblies.Select(Assembly.Load).SelectMany(Reflect.LoadableTypes).Where(type => !type.IsEnum && !type.IsByRefLike && FrameworkTypes.MayBeHeld(type, named))];
        Engine = [.. engine.SelectMany(Reflect.LoadableTypes).Where(Holdable.IsEngineState)];
    }

    public Type[] Framework { get; }

    Type[] Engine { get; }

    /// <summary>For the compiler. Collections and stand-ins are made again through methods that are called by name.</summary>
    public XElement Descriptor()
    {
        static XElement Element(string kind, string attribute, string name, params IEnumerable<object> parts) => new(kind, new XAttribute(attribute, name), parts);
        static XElement Root(Type type, params IEnumerable<object> parts) =>
            Element("assembly", "fullname", type.Assembly.GetName().Name!, Element("type", "fullname", type.FullName!.Replace('+', '/'), parts));
        IEnumerable<(Type Type, IEnumerable<string> Methods)> remade = CollectionKind.All.Select(kind => (kind.Definition, kind.MemberNames))
            .Concat(StandIns.Recipes.Select(each => (Assembly.Load(each.Value.Assembly).GetType(each.Key)!, each.Value.Getters.Append(".ctor"))));
        return new(
            "linker",
            Engine.Concat(Framework).Where(type => Reflect.OwnFields(type).Length > 0).Select(type => Root(type, new XAttribute("preserve", "fields"))),
            remade.Where(each => named.Contains(each.Type.Name.Split('`')[0])).Select(each => Root(each.Type, each.Methods.Select(name => Element("method", "name", name)))));
    }
}
