using System.Reflection;
using System.Runtime.CompilerServices;
using CreatorEngine.Objects;
using CreatorEngine.Reload;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Snapshots.Code;

namespace CreatorEngine.Snapshots.Saving;

/// <summary>How a file spells a type. Files hold these numbers.</summary>
internal enum Spelling { Declared, Generic, Array, Other }

/// <summary>
/// Describes the types and methods that snapshots mention, so that later code can match them by name. It only grows, so
/// each is described once for all the snapshots of one build. <see cref="Loading.SavedCode"/> reads it.
/// </summary>
internal sealed class TypeTable(GameCode code)
{
    public const int Version = 1;

    readonly Dictionary<Type, Entry> entries = [];
    readonly List<Entry> types = [];
    readonly List<string> homes = [];
    readonly Dictionary<MethodInfo, int> methodNumbers = [];
    readonly List<byte[]> methods = [];
    byte[]? bytes;

    public byte[] Bytes => bytes ??= Write();

    /// <summary>Names a type, with how its values are held.</summary>
    public int Describe(Type type)
    {
        Entry entry = Add(type);
        if (entry.Storage == Storage.None)
        {
            (entry.Storage, bytes) = (Holdable.StorageOf(type), null);
            FieldInfo[] stored = entry.Storage is Storage.Fields or Storage.StandIn ? Array.FindAll(Holdable.FieldsOf(type), field => Holdable.FitsInField(field.FieldType)) : [];
            entry.Fields = WriteFields(stored, IsMatchedByOutline(type) ? Reflect.OwnFields(type).Except(stored) : []);
        }
        return entry.Number;
    }

    public int DescribeStatics(Type type, FieldInfo[] fields)
    {
        Entry entry = Add(type);
        if (entry.Statics is null)
        {
            (entry.Statics, bytes) = (WriteFields(fields, []), null);
            AddOutline(type);
        }
        return entry.Number;
    }

    public int Name(Type type) => Add(type).Number;

    public int Name(MethodInfo method)
    {
        if (!methodNumbers.TryGetValue(method, out int number))
        {
            var writer = new WireWriter();
            writer.Number(Name(method.DeclaringType!)).Text(method.Name).Flag(method.IsStatic).List(method.GetGenericArguments(), each => writer.Number(Name(each)));
            methods.Add(writer.List(method.GetParameters(), each => writer.Number(Name(each.ParameterType))).ToArray());
            (methodNumbers[method], bytes) = (number = methods.Count - 1, null);
            if (method.Name.StartsWith('<'))
            {
                AddOutline(method.DeclaringType!);
            }
        }
        return number;
    }

    bool IsMatchedByOutline(Type type) => Reflect.IsCompilerMade(type) && !type.IsGenericParameter && code.Knows(type);

    /// <summary>A type's parts come before it.</summary>
    Entry Add(Type type)
    {
        if (entries.TryGetValue(type, out Entry? entry))
        {
            return entry;
        }
        byte[] spelling = Spell(type);
        // The fields of a part may have led back here.
        if (entries.TryGetValue(type, out entry))
        {
            return entry;
        }
        types.Add(entries[type] = entry = new(types.Count, type, spelling));
        bytes = null;
        if (IsMatchedByOutline(type))
        {
            entry.Fields = WriteFields([], Reflect.OwnFields(type));
            AddOutline(type);
        }
        return entry;
    }

    byte[] Spell(Type type)
    {
        var writer = new WireWriter();
        if (type.IsArray)
        {
            return writer.Number((int)Spelling.Array).Number(Name(type.GetElementType()!)).Number(type.GetArrayRank()).ToArray();
        }
        if (type.IsGenericParameter || type.HasElementType || type.IsFunctionPointer)
        {
            return writer.Number((int)Spelling.Other).Number(type.IsByRef ? Name(type.GetElementType()!) : -1).Text(type.Name).ToArray();
        }
        if (type.IsConstructedGenericType)
        {
            writer.Number((int)Spelling.Generic).Number(Name(type.GetGenericTypeDefinition()));
            return writer.List(type.GenericTypeArguments, argument => writer.Number(Name(argument))).ToArray();
        }
        string home = code.HomeOf(type.Assembly);
        if (!homes.Contains(home))
        {
            homes.Add(home);
        }
        writer.Number((int)Spelling.Declared).Number(type.DeclaringType is { } outer ? Name(outer) : -1).Number(homes.IndexOf(home));
        return writer.Text(type.FullName!).Text(type.Name).Text(home == GameCode.Scripts ? GameType.For(type).FullName : "").Flag(type.IsValueType).ToArray();
    }

    byte[] WriteFields(FieldInfo[] stored, IEnumerable<FieldInfo> others)
    {
        var writer = new WireWriter();
        return writer.Number(stored.Length).List([.. stored, .. others], (FieldInfo field) =>
        {
            IList<string?> tupleNames = Reflect.IsGames(field.DeclaringType!) ? field.GetCustomAttribute<TupleElementNamesAttribute>()?.TransformNames ?? [] : [];
            writer.Text(field.Name).Text(FieldName.OwnerOf(field)).Number(Name(field.FieldType)).Texts([.. tupleNames.Select(name => name ?? "")]);
            writer.Number(Array.IndexOf(Reflect.OwnFields(field.DeclaringType!), field));
        }).ToArray();
    }

    void AddOutline(Type part)
    {
        Type owner = Reflect.WrittenClassOf(part);
        if (Add(owner) is not { Outline: null } entry || code.Describe(owner) is not { } outline)
        {
            return;
        }
        entry.Outline = [];
        var writer = new WireWriter().Bytes(outline.ToArray());
        entry.Outline = writer.List([.. CodePart.FunctionsIn(outline.Members).Select(part => part.Function!)], (Function function) =>
        {
            MethodInfo method = code.MethodOf(owner, function.Method);
            writer.Number(function.Method).Number(Name(method.DeclaringType!)).Text(method.Name);
            writer.Number(function.Machine).Number(function.Machine == 0 ? -1 : Name(code.MachineOf(owner, function.Machine)));
        }).ToArray();
        bytes = null;
    }

    byte[] Write()
    {
        var writer = new WireWriter();
        writer.Number(Version).List(homes, home => writer.Text(home).Text(code.StampOf(home))).List(types, entry => writer.Bytes(entry.Spelling));
        foreach (Entry entry in types)
        {
            writer.Number((int)entry.Storage).Number(entry.Storage is Storage.Plain or Storage.Enum ? Reflect.SizeOf(entry.Type) : InlineBuffer.LengthOf(entry.Type));
            writer.Bytes(entry.Fields).Bytes(entry.Statics).Bytes(entry.Outline).Bytes(entry.Storage == Storage.Enum ? new EnumMembers(entry.Type).ToArray() : []);
        }
        return writer.List(methods, method => writer.Bytes(method)).ToArray();
    }

    sealed record Entry(int Number, Type Type, byte[] Spelling)
    {
        public Storage Storage { get; set; }

        public byte[]? Fields { get; set; }

        public byte[]? Statics { get; set; }

        public byte[]? Outline { get; set; }
    }
}
