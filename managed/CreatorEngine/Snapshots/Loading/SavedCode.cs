using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using CreatorEngine.Objects;
using CreatorEngine.Reload;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Reload.Matching;
using CreatorEngine.Snapshots.Saving;

namespace CreatorEngine.Snapshots.Loading;

/// <summary>What a <see cref="TypeTable"/> says of the code that wrote a snapshot. Nothing in it is trusted.</summary>
internal sealed class SavedCode : ICode
{
    const int HeaviestType = 128;
    const int DeepestNesting = 1024;
    const int LargestRecord = 1 << 24;

    readonly List<SavedType> types = [];
    readonly Dictionary<SavedType, int> sizes = [];

    public SavedCode(byte[] table)
    {
        Bytes = table;
        var reader = new WireReader(table);
        if (reader.Number() != TypeTable.Version)
        {
            throw new InvalidDataException("a later version of the engine wrote them");
        }
        (string Name, string Stamp)[] homes = reader.List(() => (reader.Text(), reader.Text()));
        Stamps = homes.ToDictionary();
        foreach (byte[] spelling in reader.List(reader.Bytes))
        {
            types.Add(ReadSpelling(new(spelling), homes));
            Require(types[^1].Weight <= HeaviestType, "a type's name is too long");
        }
        types.ForEach(type => ReadDescription(type, reader));
        Methods = reader.List(() => ReadMethod(new(reader.Bytes())));
    }

    public byte[] Bytes { get; }

    /// <summary>Of each assembly's build.</summary>
    public Dictionary<string, string> Stamps { get; }

    public IReadOnlyList<SavedType> Types => types;

    public SavedMethod[] Methods { get; }

    public static void Require([DoesNotReturnIf(false)] bool holds, string otherwise)
    {
        if (!holds)
        {
            throw new InvalidDataException(otherwise);
        }
    }

    public bool Knows(Type type) => type is SavedType && Describe(Reflect.WrittenClassOf(type)) is not null;

    public ClassOutline? Describe(Type written) => (written as SavedType)?.Outline;

    public MethodInfo MethodOf(Type written, int token) => (MethodInfo)((SavedType)written).Functions[token];

    public Type MachineOf(Type written, int token) => (Type)((SavedType)written).Functions[token];

    /// <summary>Of the record of a value, or of an object with fields. It works out where each field lies.</summary>
    public int SizeOf(SavedType type, int depth = 0)
    {
        if (sizes.TryGetValue(type, out int known))
        {
            return known;
        }
        Require(depth < HeaviestType && type.Storage is Storage.Plain or Storage.Enum or Storage.Fields or Storage.StandIn, "a type has no layout");
        long size = type.Storage is Storage.Plain or Storage.Enum ? 1 : 0;
        foreach (SavedField field in type.Fields.Where(field => field.IsStored))
        {
            field.InRecord = (int)size;
            size += SizeInField(field.Type, depth + 1);
            Require(size <= LargestRecord, "a type is too large");
        }
        size = (size * type.Extent) + (type.Storage == Storage.StandIn ? sizeof(int) : 0);
        Require(type.Extent > 0 && size <= LargestRecord, "a type is too large");
        return sizes[type] = (int)size;
    }

    public int SizeInField(SavedType type, int depth = 0) => type.IsValueType ? SizeOf(type, depth) : sizeof(int);

    SavedType? OptionalType(WireReader reader) => reader.Number() is >= 0 and int number ? types[number] : null;

    SavedType[] TypeList(WireReader reader) => reader.List(() => types[reader.Number()]);

    SavedType ReadSpelling(WireReader reader, (string Name, string Stamp)[] homes)
    {
        var spelling = (Spelling)reader.Number();
        SavedType? outer = OptionalType(reader);
        switch (spelling)
        {
            case Spelling.Declared:
                (string home, string fullName) = (homes[reader.Number()].Name, reader.Text());
                return new(spelling, reader.Text()) { Outer = outer, Home = home, SavedName = fullName, SourceName = reader.Text(), IsStruct = reader.Flag() };
            case Spelling.Generic when outer is { Spelling: Spelling.Declared }:
                return new(spelling, outer.Name) { Outer = outer, Arguments = TypeList(reader) };
            case Spelling.Array when outer is not null && reader.Number() is >= 1 and <= 32 and int rank:
                return new(spelling, "array") { Outer = outer, Rank = rank };
            case Spelling.Other:
                return new(spelling, reader.Text()) { Outer = outer };
            default:
                throw new InvalidDataException("a type has no name");
        }
    }

    void ReadDescription(SavedType type, WireReader reader)
    {
        (type.Storage, type.Extent) = ((Storage)reader.Number(), reader.Number());
        (type.Fields, type.Statics) = (ReadFields(type, reader.Bytes()), ReadFields(type, reader.Bytes()));
        if (reader.Bytes() is { Length: > 0 } outline)
        {
            ReadOutline(type, new(outline));
        }
        type.Members = reader.Bytes() is { Length: > 0 } members ? new EnumMembers(new WireReader(members)) : null;
    }

    SavedField[] ReadFields(SavedType holder, byte[] bytes)
    {
        if (bytes.Length == 0)
        {
            return [];
        }
        var reader = new WireReader(bytes);
        int stored = reader.Number();
        return reader.List(() =>
            new SavedField(holder, reader.Text(), reader.Text(), types[reader.Number()], reader.List(reader.Text)) { Place = reader.Number(), IsStored = stored-- > 0 });
    }

    void ReadOutline(SavedType owner, WireReader reader)
    {
        owner.Outline = ClassOutline.Read(new(reader.Bytes()) { DeepestList = DeepestNesting });
        foreach (var each in reader.List(() => (Token: reader.Number(), Holder: types[reader.Number()], Name: reader.Text(), MachineToken: reader.Number(), Machine: OptionalType(reader))))
        {
            owner.Functions[each.Token] = new SavedMethod(each.Holder, each.Name, isStatic: false, [], []);
            if (each.Machine is { } machine)
            {
                (owner.Functions[each.MachineToken], machine.Token) = (machine, each.MachineToken);
            }
        }
    }

    SavedMethod ReadMethod(WireReader reader) => new(types[reader.Number()], reader.Text(), reader.Flag(), TypeList(reader), TypeList(reader));
}
