using System.Diagnostics.CodeAnalysis;
using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>
/// Shared data, from a <c>.asset</c> file whose <c>m_scriptType</c> names the class. The file's other keys set its public
/// and <see cref="SerializeFieldAttribute"/> fields. A world has one object for each file, which follows that file.
/// </summary>
public abstract class DataAsset
{
    internal string AssetFile = "";

    /// <summary>What a file calls it.</summary>
    internal string AssetReference = "";

    /// <summary>Its file's name, without the extension. It is set after the constructor.</summary>
    public string AssetName => Path.GetFileNameWithoutExtension(AssetFile);

    /// <summary>Finds one by file name, stem or GUID. Loading it again is cheap.</summary>
    /// <exception cref="ArgumentException">There is no such file, or it holds no T.</exception>
    public static T Load<T>(string name) where T : DataAsset => ScriptWorld.Current.Data.Find(name, out string? problem) switch
    {
        T found => found,
        { } other => throw new ArgumentException($"the data asset '{name}' is of the class {other.GetType().Name}, not {typeof(T).Name}"),
        null => throw new ArgumentException(problem),
    };

    /// <summary>False if there is no such file, or it holds no T.</summary>
    public static bool TryLoad<T>(string name, [NotNullWhen(true)] out T? asset) where T : DataAsset =>
        (asset = ScriptWorld.Current.Data.Find(name, out _) as T) is not null;

    /// <summary>All of the project's that are a T, in the order of their paths.</summary>
    public static List<T> LoadAll<T>() where T : DataAsset => ScriptWorld.Current.Data.FindAll<T>();

    /// <summary>Called once its fields are set, and again after its file or the scripts' assembly was reloaded.</summary>
    public virtual void OnLoaded() { }

    public override string ToString() => AssetName;
}
