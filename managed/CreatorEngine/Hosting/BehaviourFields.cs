using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

/// <summary>A file's value for a field, which holds on to no code.</summary>
/// <param name="Shape">Equal for types whose packed values mean the same.</param>
internal sealed record KeptSetting(string Name, byte[] Shape, byte[] Value);

/// <summary>Moves packed values into and out of the serialized fields of a world's behaviours.</summary>
internal sealed class BehaviourFields(ScriptWorld world)
{
    readonly Queue<(Behaviour Script, ScriptClass Type, byte[] Settings)> waiting = [];
    /// <summary>A stack: a constructor may create further behaviours.</summary>
    byte[] pushed = new byte[1024];
    int used;

    public ValueWriter Writer { get; } = new();

    /// <summary>Valid until the writer is used again.</summary>
    public NativeText Get(Script script, Field<Script> field)
    {
        field.Write(Writer.Restart(), ref script);
        return Writer.Packed;
    }

    public void Set(Behaviour script, Field<Script> field, ReadOnlySpan<byte> value, bool edits)
    {
        var reader = new ValueReader(value, world.Strings, edits);
        Read(ref reader, script, field);
    }

    /// <summary>Copies a new behaviour's settings out of native memory, which its constructor may change.</summary>
    public ReadOnlySpan<byte> Push(NativeText settings)
    {
        Arrays.Fit(ref pushed, used + settings.Bytes.Length);
        Span<byte> copy = pushed.AsSpan(used, settings.Bytes.Length);
        settings.Bytes.CopyTo(copy);
        used += copy.Length;
        return copy;
    }

    public void Pop(ReadOnlySpan<byte> settings) => used -= settings.Length;

    /// <summary>Gives a new behaviour its file's values, or has them wait until the components that they name exist.</summary>
    public void Load(Behaviour script, ScriptClass type, ReadOnlySpan<byte> settings)
    {
        if (type.RefersToComponents && !settings.IsEmpty)
        {
            waiting.Enqueue((script, type, settings.ToArray()));
        }
        else
        {
            SetAll(script, type, settings);
        }
    }

    public void SetWaiting()
    {
        while (waiting.TryDequeue(out var next))
        {
            SetAll(next.Script, next.Type, next.Settings);
        }
    }

    /// <summary>Gives a behaviour the file's values that its placeholder kept.</summary>
    public void Revive(Behaviour script, MissingBehaviour missing)
    {
        if (script is MissingBehaviour stillMissing)
        {
            stillMissing.Settings.AddRange(missing.Settings);
            return;
        }
        Field<Script>[] fields = (world.ClassOf(script) ?? ClassInOwnTable(script))?.Fields ?? [];
        foreach (KeptSetting kept in missing.Settings)
        {
            if (Array.Find(fields, field => field.Name == kept.Name) is not { } match)
            {
                continue;
            }
            if (ShapeOf(match.Type).AsSpan().SequenceEqual(kept.Shape))
            {
                Set(script, match, kept.Value, edits: false);
            }
            else
            {
                world.Report(Severity.Warning, default, $"the field {kept.Name} of {world.Faults.Describe(script)} has changed its type, so it keeps its initializer",
                    "load the scene again to give it the file's value");
            }
        }
    }

    /// <summary>For a script whose table is not installed yet.</summary>
    static ScriptClass? ClassInOwnTable(Script script) =>
        Array.Find(ScriptTable.Of(script.GetType().Assembly)?.Classes ?? [], each => each.Type == script.GetType());

    byte[] ShapeOf(DataType type)
    {
        new DescriptionWriter(Writer.Restart()).Write(type);
        return type.Kind < FieldType.Struct ? [(byte)type.Kind] : Writer.Packed.Bytes.ToArray();
    }

    void SetAll(Behaviour script, ScriptClass type, ReadOnlySpan<byte> settings)
    {
        for (var reader = new ValueReader(settings, world.Strings); reader.BytesLeft > 0;)
        {
            Field<Script> field = type.Fields[reader.Plain<int>()];
            if (script is MissingBehaviour missing)
            {
                missing.Settings.Add(new(field.Name, ShapeOf(field.Type), reader.Take().ToArray()));
            }
            else
            {
                Read(ref reader, script, field);
            }
        }
    }

    /// <summary>The constructors of the classes that a field holds may throw.</summary>
    void Read(ref ValueReader reader, Script script, Field<Script> field)
    {
        ValueReader start = reader;
        try
        {
            field.Read(ref reader, ref script);
        }
        catch (Exception problem)
        {
            world.Faults.Report(problem, script, field.Name);
            reader = start;
            reader.Take();
        }
    }
}
