using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

/// <summary>Matches what scripts declare of the host with what one world's host offers.</summary>
internal sealed unsafe class Bindings(ScriptWorld world)
{
    /// <summary>By <see cref="HostMember.Id"/>: a native function, or a field's index plus one. 0 until first used.</summary>
    nint[] bound = [];

    /// <summary>For the values of host components' properties.</summary>
    public ValueWriter Writer { get; } = new();

    /// <summary>Gives the problem, unless the native side has bound this name with this signature.</summary>
    public static string? Find(nint context, string what, string name, string declared, out nint function, out void* direct)
    {
        using var text = new Utf8(name, stackalloc byte[Utf8.StackSize]);
        NativeText signature;
        nint address = 0;
        nint found = Entries.FindBinding(context, text.Text, &signature, &address);
        string? problem = found == 0 ? $"the host has bound no {what} '{name}'"
            : signature.ToString() != declared ? $"the host {what} '{name}' is {signature} in C++, but {declared} in C#"
            : null;
        function = problem is null ? found : 0;
        direct = (void*)address;
        return problem;
    }

    /// <summary>Reports every declaration that does not match. False if there is one.</summary>
    public bool Validate(IEnumerable<ScriptTable> tables)
    {
        bool valid = true;
        void Check(SourcePlace where, string? problem)
        {
            if (problem is not null)
            {
                world.Report(Severity.Error, where, problem, "make the C# declaration match the host's");
                valid = false;
            }
        }
        foreach (ScriptTable table in tables)
        {
            table.Bind(new DirectBinder(world.Native, Check));
            foreach (HostComponentClass component in table.HostComponents)
            {
                Check(component.Where, FindType(component.Name) < 0 ? NoSuchType(component.Name) : null);
            }
            foreach (HostMember member in table.HostMembers.Where(each => each is not HostProperty field || FindType(field.Component) >= 0))
            {
                Check(member.Where, Bind(member));
            }
        }
        return valid;
    }

    /// <summary>The index of a native component type, or -1.</summary>
    public int FindType(string name)
    {
        using var text = new Utf8(name, stackalloc byte[Utf8.StackSize]);
        return ComponentCalls.FindType(world.Native, text.Text);
    }

    public nint Resolve(HostMember member)
    {
        if ((member.Id >= bound.Length || bound[member.Id] == 0) && Bind(member) is { } problem)
        {
            throw new HostException(problem);
        }
        return bound[member.Id];
    }

    static string NoSuchType(string name) => $"the host has registered no component type '{name}'";

    /// <summary>"m_maxSpeed", "max_speed" and "MaxSpeed" are one name.</summary>
    static string Plain(string name) => (name.StartsWith("m_", StringComparison.Ordinal) ? name[2..] : name).Replace("_", "").ToUpperInvariant();

    /// <summary>Gives the problem, if there is one.</summary>
    string? Bind(HostMember member)
    {
        Arrays.Fit(ref bound, member.Id);
        return member is HostProperty property ? BindField(property) : Find(world.Native, "function", ((HostMethod)member).Name, ((HostMethod)member).Signature, out bound[member.Id], out _);
    }

    string? BindField(HostProperty property)
    {
        int type = FindType(property.Component);
        if (type < 0)
        {
            return NoSuchType(property.Component);
        }
        List<(string Name, FieldType Type)> fields = [];
        NativeText name;
        FieldType held;
        while (HostCalls.DescribeField(world.Native, (uint)type, (uint)fields.Count, &name, &held) != 0)
        {
            fields.Add((name.ToString(), held));
        }
        int index = fields.FindIndex(field => field.Name == property.Name);
        index = index >= 0 ? index : fields.FindIndex(field => Plain(field.Name) == Plain(property.Name));
        if (index < 0)
        {
            return $"the host's {property.Component} has no field '{property.Name}' (it has: {string.Join(", ", fields.Select(field => field.Name))})";
        }
        if (fields[index].Type != property.Type && (fields[index].Type, property.Type) != (FieldType.Color, FieldType.Vector4))
        {
            return $"the field '{fields[index].Name}' of {property.Component} is {fields[index].Type} in C++, but {property.Type} in C#";
        }
        bound[property.Id] = index + 1;
        return null;
    }
}
