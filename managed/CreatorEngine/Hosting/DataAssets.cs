using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

/// <summary>The native side of data assets: see src/scripting/data_exports.cpp. An answer is valid until the next.</summary>
internal static unsafe class DataCalls
{
    [HostFunction] public static delegate* unmanaged<nint, NativeText, byte> Define;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, void> Forget;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, NativeText> Find;
    [HostFunction] public static delegate* unmanaged<nint, NativeText, NativeText> Read;
    [HostFunction] public static delegate* unmanaged<nint, NativeText> List;
    [HostFunction] public static delegate* unmanaged<nint, byte> IsDormant;
}

/// <summary>What a world has made of one file.</summary>
[Saved]
internal sealed class LoadedData(object asset)
{
    /// <summary>A <see cref="DataAsset"/>, or what a swap keeps of one whose class is gone.</summary>
    public object Asset { get; set; } = asset;

    /// <summary>What the file last gave each field, packed. A field is set again only when that changes.</summary>
    public Dictionary<string, byte[]> Given { get; } = [];
}

/// <summary>Makes a world's data assets, and keeps them in step with their files.</summary>
internal sealed unsafe class DataAssets(ScriptWorld world)
{
    readonly Dictionary<string, DataClass> classes = [];
    readonly Dictionary<string, (LoadedData? Data, string? Problem)> byReference = [];
    /// <summary>What each reference last led to, for a file that is deleted while the game plays.</summary>
    readonly Dictionary<string, string> lastFiles = [];
    readonly HashSet<string> constructing = [];
    /// <summary>Assets refer to each other, in cycles and in long chains, so each is filled after the one that names it.</summary>
    readonly List<(LoadedData Data, Content Content)> due = [];

    /// <summary>During a restore: what was loaded before it, which is in step with the files.</summary>
    Dictionary<string, LoadedData> replaced = [];

    /// <summary>By the key of the file.</summary>
    public Dictionary<string, LoadedData> Loaded { get; } = [];

    /// <summary>What snapshots hold. Call <see cref="CatchUpWithFiles"/> after setting it.</summary>
    public LoadedData?[]? State
    {
        get => [.. Loaded.Values.Where(data => data.Asset is DataAsset)];
        set
        {
            replaced = new(Loaded);
            Loaded.Clear();
            byReference.Clear();
            foreach (LoadedData? data in value ?? [])
            {
                if (data is { Asset: DataAsset { AssetFile: { } file }, Given: not null })
                {
                    Loaded[file] = data;
                }
            }
        }
    }

    /// <summary>Takes in the files that have changed since the snapshot was taken.</summary>
    public void CatchUpWithFiles()
    {
        bool IsCurrent(string file, LoadedData data)
        {
            bool Has(string field, ReadOnlySpan<byte> value) => data.Given.TryGetValue(field, out byte[]? given) && value.SequenceEqual(given);
            if (replaced.TryGetValue(file, out LoadedData? known))
            {
                return known.Asset.GetType() == data.Asset.GetType() && known.Given.All(each => Has(each.Key, each.Value));
            }
            if (Read(file) is not { } content)
            {
                return true;
            }
            var values = new ValueReader(content.Values, world.Strings);
            values.Parts();
            bool isSame = content.Class.Type == data.Asset.GetType();
            foreach (Field<DataAsset> field in content.Class.Fields)
            {
                isSame &= Has(field.Name, values.Take());
            }
            return isSame;
        }
        Reload(Loaded.Where(each => !IsCurrent(each.Key, each.Value)).Select(each => each.Key));
        replaced = [];
    }

    public IEnumerable<string> NamesOf(Type type) =>
        type.IsAssignableTo(typeof(DataAsset)) ? classes.Values.Where(each => each.Type.IsAssignableTo(type)).Select(each => each.Name) : [];

    public void Install(IEnumerable<DataClass> all)
    {
        foreach (string name in classes.Keys)
        {
            using var text = new Utf8(name, []);
            DataCalls.Forget(world.Native, text.Text);
        }
        classes.Clear();
        byReference.Clear();
        List<DataClass> clashing = [.. all.Where(type => !classes.TryAdd(type.Name, type))];
        clashing.AddRange([.. classes.Values.ToList().Where(type => !Define(type) && classes.Remove(type.Name))]);
        clashing.ForEach(type => world.Report(Severity.Error, default, $"the C# class {type.Type.FullName} has the name of another data class", "rename one of them"));
    }

    /// <summary>Null, with the reason, if there is none.</summary>
    public DataAsset? Find(string reference, out string? problem)
    {
        if (!byReference.TryGetValue(reference, out var found))
        {
            byReference[reference] = found = Open(reference);
        }
        problem = found.Problem ?? "the class of this data asset is gone";
        return found.Data?.Asset as DataAsset;
    }

    public List<T> FindAll<T>() where T : DataAsset
    {
        List<T> found = [];
        var reader = new ValueReader(DataCalls.List(world.Native).Bytes.ToArray(), world.Strings);
        for (int left = reader.Parts(); left > 0; left--)
        {
            reader.Parts();
            string file = reader.Text();
            if (classes.GetValueOrDefault(reader.Text())?.Type.IsAssignableTo(typeof(T)) == true && Find(file, out _) is T asset)
            {
                found.Add(asset);
            }
        }
        return found;
    }

    /// <summary>Takes in the files that have changed, or all after a swap.</summary>
    public void Reload(IEnumerable<string> files)
    {
        byReference.Clear();
        foreach (string file in files.ToList())
        {
            if (Loaded.GetValueOrDefault(file) is not { Asset: DataAsset asset } data || Read(file) is not { } content)
            {
                continue;
            }
            if (content.Class.Type != asset.GetType())
            {
                Loaded.Remove(file);
                world.Report(Severity.Warning, default, $"the data asset {asset.AssetName} is now of the class {content.Class.Name}, so what holds the old {asset.GetType().Name} keeps it",
                    "load the scene again");
                continue;
            }
            if (content.HasErrors)
            {
                world.Report(Severity.Note, default, $"the data asset {asset.AssetName} keeps its last good values", "");
            }
            due.Add((data, content));
        }
        FillDue();
    }

    public void Reload(ValueReader question)
    {
        List<string> files = [];
        for (int left = question.Parts(); left > 0; left--)
        {
            files.Add(question.Text());
        }
        Reload(files);
    }

    /// <summary>For editors: the values of an object that is given these.</summary>
    public void Complete(ValueReader question, ValueWriter answer)
    {
        question.Parts();
        DataClass type = classes[question.Text()];
        DataAsset asset = type.Create();
        answer.Parts(question.Parts());
        foreach (Field<DataAsset> field in type.Fields)
        {
            field.Read(ref question, ref asset);
            field.Write(answer, ref asset);
        }
    }

    bool Define(DataClass type)
    {
        ValueWriter writer = world.Behaviours.Fields.Writer.Restart();
        writer.Parts(3);
        writer.Text(type.Name);
        new DescriptionWriter(writer, NamesOf).Write(type.Fields);
        writer.Parts(type.Unserialized, writer.Text);
        return DataCalls.Define(world.Native, writer.Packed) != 0;
    }

    (LoadedData?, string?) Open(string reference)
    {
        using var text = new Utf8(reference, []);
        var reader = new ValueReader(DataCalls.Find(world.Native, text.Text).Bytes, world.Strings);
        if (reader.Parts() == 1)
        {
            return lastFiles.TryGetValue(reference, out string? last) && Loaded.TryGetValue(last, out LoadedData? kept) ? (kept, null) : (null, reader.Text());
        }
        (string file, string shortest) = (reader.Text(), reader.Text());
        lastFiles[reference] = file;
        if (Loaded.TryGetValue(file, out LoadedData? data) && data.Asset is DataAsset)
        {
            return (data, null);
        }
        if (!constructing.Add(file))
        {
            return (null, $"the data asset '{reference}' is loaded by its own constructor; load it in OnLoaded instead");
        }
        Content? content = Read(file);
        DataAsset? asset = content is null ? null : Create(content.Class);
        constructing.Remove(file);
        if (content is null || asset is null)
        {
            return (null, $"the data asset '{reference}' cannot be read");
        }
        (asset.AssetFile, asset.AssetReference) = (file, shortest);
        Loaded[file] = data = new LoadedData(asset);
        due.Add((data, content));
        if (due.Count == 1)
        {
            FillDue();
        }
        return (data, null);
    }

    Content? Read(string file)
    {
        using var text = new Utf8(file, []);
        var reader = new ValueReader(DataCalls.Read(world.Native, text.Text).Bytes, world.Strings);
        if (reader.SkipAbsent())
        {
            return null;
        }
        reader.Parts();
        return classes.TryGetValue(reader.Text(), out DataClass? type) ? new Content(type, reader.Plain<bool>(), reader.Take().ToArray()) : null;
    }

    DataAsset? Create(DataClass type)
    {
        DataAsset? made = null;
        Guard($"the constructor of {type.Name}", () => made = type.Create());
        return made;
    }

    void FillDue()
    {
        for (int i = 0; i < due.Count; i++)
        {
            Fill(due[i].Data, due[i].Content);
        }
        // Those that were named come before those that name them.
        List<DataAsset> filled = [.. due.Select(each => (DataAsset)each.Data.Asset).Reverse()];
        due.Clear();
        if (DataCalls.IsDormant(world.Native) == 0)
        {
            filled.ForEach(asset => Guard($"{asset.GetType().Name}.OnLoaded of {asset.AssetName}", asset.OnLoaded));
        }
    }

    /// <summary>Values go through a new object, so that a key which was removed gives the initializer's value again.</summary>
    void Fill(LoadedData data, Content content)
    {
        var asset = (DataAsset)data.Asset;
        DataAsset? source = data.Given.Count == 0 ? asset : Create(content.Class);
        var values = new ValueReader(content.Values, world.Strings);
        values.Parts();
        foreach (Field<DataAsset> field in content.Class.Fields)
        {
            byte[] given = values.Take().ToArray();
            bool stays = data.Given.TryGetValue(field.Name, out byte[]? last) && (content.HasErrors || last.AsSpan().SequenceEqual(given));
            if (source is null || stays)
            {
                continue;
            }
            data.Given[field.Name] = given;
            Guard($"the field {field.Name} of {asset.AssetName}", () =>
            {
                var reader = new ValueReader(given, world.Strings);
                field.Read(ref reader, ref source);
                field.Copy(ref source, ref asset);
            });
        }
        foreach (string gone in data.Given.Keys.Except(content.Class.Fields.Select(field => field.Name)).ToList())
        {
            data.Given.Remove(gone);
        }
    }

    void Guard(string culprit, Action code)
    {
        try
        {
            code();
        }
        catch (Exception problem)
        {
            world.Faults.Report(problem, null, culprit);
        }
    }

    /// <param name="Values">Packed: one for each field.</param>
    sealed record Content(DataClass Class, bool HasErrors, byte[] Values);
}
