using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.Loader;
using CreatorEngine.Generated;
using CreatorEngine.Objects;
using CreatorEngine.Reload;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Reload.Initializing;

namespace CreatorEngine.Snapshots.Code;

/// <summary>
/// Readies a game's assemblies for being compiled ahead of time. It writes one more, with what <see cref="CompiledCode"/>
/// could otherwise read from their IL: the outline, the methods that become delegates, and each field's initializer.
/// </summary>
internal sealed class Survey
{
    public const string Name = "GameSurvey";
    public const string Facts = "Facts";

    readonly PersistedAssemblyBuilder assembly = new(new(Name), typeof(object).Assembly);
    readonly TypeBuilder methods;
    readonly List<(string Class, byte[] Outline)> outlines = [];
    readonly Dictionary<int, (string Type, string Method)> functions = [];
    readonly List<string> readOnly = [], doubtful = [], surveyed = [];

    Survey() => methods = assembly.DefineDynamicModule(Name).DefineType(Name, TypeAttributes.Public | TypeAttributes.Abstract | TypeAttributes.Sealed);

    public static string KeyOf(Type type, FieldInfo field) => $"{Reflect.DefinitionOf(type).FullName} {field.DeclaringType!.Name}.{field.Name}";

    /// <summary>managed/MSBuild calls it, in the folder that src/scripting/publish/ahead_of_time.cpp has laid out.</summary>
    public static void Write(string work)
    {
        Assembly[] modules = Array.ConvertAll(Directory.GetFiles(work, $"{Hosting.ScriptWorld.ModulePrefix}*.dll"), AssemblyLoadContext.Default.LoadFromAssemblyPath);
        string[] files = [.. Directory.GetFiles(Path.Join(work, "assemblies"), "*.dll").Order(StringComparer.Ordinal)];
        var context = new LibraryContext("", files, isCollectible: false);
        List<(string File, Assembly Assembly)> game = [.. files.Select(file => (file, context.LoadFromAssemblyName(new(Path.GetFileNameWithoutExtension(file)))))];
        var survey = new Survey();
        foreach ((string file, Assembly each) in game.Where(each => each.Assembly.IsDefined(typeof(ScriptTableAttribute))))
        {
            survey.Add(file, each);
        }
        var roots = new SurveyRoots(files, [typeof(Survey).Assembly, .. modules]);
        survey.Save(Path.Join(work, $"{Name}.dll"), [.. game.Select(each => each.Assembly)], roots);
        roots.Descriptor().Save(Path.Join(work, $"{Name}.xml"));
    }

    void Add(string file, Assembly each)
    {
        byte[] image = File.ReadAllBytes(file);
        Outline? outline = Outline.Of(image);
        HashSet<string?> written = [];
        foreach (Type type in Reflect.LoadableTypes(each).Where(StaticOwners.IsWritten))
        {
            AddOutline(type, outline?.Read(type.FullName!));
            written.Add(type.FullName);
            readOnly.AddRange(Layout.FieldsOf(type, Form.Statics).Where(field => field.IsInitOnly).Select(field => KeyOf(type, field)));
            if (type is { IsClass: true, IsAbstract: false, ContainsGenericParameters: false } && Holdable.StorageOf(type) is Storage.Fields or Storage.StandIn)
            {
                AddInitializers(type);
            }
        }
        // Compiled code lets nothing else set a readonly field.
        ReadOnlyFlags.Remove(image, owner => _ => written.Contains(owner));
        File.Delete(file);
        File.WriteAllBytes(file, image);
    }

    void AddOutline(Type type, ClassOutline? outline)
    {
        if (outline is null || outline.Members.Length + outline.Statics.Length + outline.BaseDelegates.Length == 0)
        {
            return;
        }
        outlines.Add((type.FullName!, outline.ToArray()));
        foreach (Function function in CodePart.FunctionsIn(outline.Members).Select(part => part.Function!))
        {
            MethodBase method = type.Module.ResolveMethod(function.Method)!;
            functions[function.Method] = (method.DeclaringType!.FullName!, method.Name);
            if (function.Machine != 0)
            {
                functions[function.Machine] = (type.Module.ResolveType(function.Machine).FullName!, "");
            }
        }
    }

    void AddInitializers(Type type)
    {
        surveyed.Add(type.FullName!);
        foreach (FieldInfo field in Reflect.Lineage(type).Where(Reflect.IsGames).SelectMany(Reflect.OwnFields))
        {
            var slice = new ConstructorSlice(type, type, [field]);
            if (!slice.TryWrite(methods, KeyOf(type, field)) || slice.Doubtful.Any())
            {
                doubtful.Add(KeyOf(type, field));
            }
        }
    }

    void Save(string file, Assembly[] game, SurveyRoots roots)
    {
        var writer = new WireWriter();
        writer.List(outlines, each => writer.Text(each.Class).Bytes(each.Outline)).List(functions, each => writer.Number(each.Key).Text(each.Value.Type).Text(each.Value.Method));
        writer.Texts([.. game.Select(each => each.GetName().Name!)]).Texts(readOnly).Texts(doubtful).Texts(surveyed);
        writer.Texts([.. DelegateTargets.MadeIn(game.SelectMany(Reflect.LoadableTypes))]).Texts([.. roots.Framework.Select(type => type.FullName!)]);
        ILGenerator code = methods.DefineMethod(Facts, MethodAttributes.Public | MethodAttributes.Static, typeof(string), []).GetILGenerator();
        code.Emit(OpCodes.Ldstr, Convert.ToBase64String(writer.ToArray()));
        code.Emit(OpCodes.Ret);
        methods.CreateType();
        assembly.Save(file);
    }
}
