using System.Buffers.Binary;

// The compiler is built with this file too.
namespace CreatorEngine.Reload;

/// <summary>
/// What the script compiler knows of an assembly's source and a swap needs: which lambda, await and static initializer
/// is which. It follows the assembly's bytes, where the runtime does not look.
/// </summary>
internal sealed class Outline
{
    readonly Dictionary<string, byte[]> classes;

    Outline(Dictionary<string, byte[]> classes, NumberedField[] numbered) => (this.classes, NumberedFields) = (classes, numbered);

    /// <summary>The fields that hold the numbers of an enum's members, or are indexed by them.</summary>
    public NumberedField[] NumberedFields { get; }

    static ReadOnlySpan<byte> Mark => "Outline2"u8;

    public static byte[] Append(byte[] assembly, IReadOnlyDictionary<string, ClassOutline> classes, NumberedField[] numbered)
    {
        var writer = new WireWriter();
        byte[] all = writer.List(classes, each => writer.Text(each.Key).Bytes(each.Value.ToArray()))
            .List(numbered, each => writer.Text(each.Field).Text(each.Enum)).ToArray();
        return [.. assembly, .. all, .. new WireWriter().Number(all.Length).ToArray(), .. Mark];
    }

    /// <summary>Null for an assembly that another compiler made.</summary>
    public static Outline? Of(ReadOnlySpan<byte> assembly)
    {
        if (!assembly.EndsWith(Mark))
        {
            return null;
        }
        int end = assembly.Length - Mark.Length - sizeof(int);
        var reader = new WireReader(assembly[(end - BinaryPrimitives.ReadInt32LittleEndian(assembly[end..]))..end].ToArray());
        return new(reader.List(() => (reader.Text(), reader.Bytes())).ToDictionary(), reader.List(() => new NumberedField(reader.Text(), reader.Text())));
    }

    /// <param name="fullName">As <see cref="Type.FullName"/> gives it for the definition.</param>
    public ClassOutline Read(string fullName) =>
        classes.TryGetValue(fullName, out byte[]? bytes) ? ClassOutline.Read(new(bytes)) : new([], [], [], StartsThreads: false);
}

/// <param name="Members">Those that have lambdas or local functions, or are async or iterators.</param>
/// <param name="Statics">In the order in which they run.</param>
/// <param name="BaseDelegates">The names of the methods of which it makes a delegate through <c>base</c>.</param>
/// <param name="StartsThreads">Whether it mentions a way to run code on another thread.</param>
internal sealed record ClassOutline(CodePart[] Members, StaticPart[] Statics, string[] BaseDelegates, bool StartsThreads)
{
    public static ClassOutline Read(WireReader reader) =>
        new(reader.List(() => CodePart.Read(reader)), reader.List(() => StaticPart.Read(reader)), reader.List(reader.Text), reader.Flag());

    public byte[] ToArray()
    {
        var writer = new WireWriter();
        writer.List(Members, member => member.Write(writer)).List(Statics, part => part.Write(writer));
        return writer.Texts(BaseDelegates).Flag(StartsThreads).ToArray();
    }
}

/// <param name="Field">As "Class.field".</param>
/// <param name="Enum">Its full name.</param>
internal sealed record NumberedField(string Field, string Enum);

/// <summary>How much two pieces of code have in common. Each is weaker than the one before.</summary>
internal enum Likeness
{
    /// <summary>All their text.</summary>
    Whole,

    /// <summary>All but the parts inside them. For members, the name and the parameters' types.</summary>
    Heading,

    /// <summary>The same, but for literals. For members, the name.</summary>
    Wording,

    /// <summary>The kind of statement, and the name of what it awaits.</summary>
    Kind,
}

/// <summary>A member, a statement, a clause or a lambda, as a node of a tree.</summary>
/// <param name="hashes">One for each <see cref="Likeness"/>, then that at <see cref="Form"/>. An optimised state machine has one more, as a mark.</param>
/// <param name="parts">Those directly inside it.</param>
internal sealed class CodePart(long[] hashes, CodePart[] parts)
{
    /// <summary>Where the hash of all its text but numbers and strings is. Older snapshots lack it.</summary>
    public const int Form = 4;

    public long[] Hashes => hashes;

    public CodePart[] Parts => parts;

    /// <summary>Set if it was compiled into a lambda's method or a state machine.</summary>
    public Function? Function { get; set; }

    /// <summary>Its own awaits and yields, in order. Some optimised functions have none, and all in older snapshots.</summary>
    public List<Pause> Pauses { get; init; } = [];

    /// <summary>The fields of the state machine that the compiler made for it, such as the enumerator of a loop.</summary>
    public List<string> Temporaries { get; init; } = [];

    /// <summary>Whether a call can wait in it.</summary>
    public bool Waits => Pauses.Count > 0 || Array.Exists(parts, part => part.Function is null && part.Waits);

    /// <summary>For a function: whether it is a state machine of unoptimised code, with a record of its pauses.</summary>
    public bool IsUnoptimised => hashes.Length <= Form + 1 && Waits;

    /// <summary>Those of some parts, and of all inside them, that have a <see cref="Function"/>.</summary>
    public static IEnumerable<CodePart> FunctionsIn(IEnumerable<CodePart> parts) =>
        parts.SelectMany(part => FunctionsIn(part.Parts).Concat(part.Function is null ? [] : [part]));

    public static CodePart Read(WireReader reader) => new(reader.List(reader.Hash), reader.List(() => Read(reader)))
    {
        Function = reader.Flag() ? new(reader.Number(), reader.Number(), reader.List(reader.Text)) : null,
        Pauses = [.. reader.List(() => Pause.Read(reader))],
        Temporaries = [.. reader.List(reader.Text)],
    };

    public void Write(WireWriter writer)
    {
        writer.List(hashes, hash => writer.Hash(hash)).List(parts, part => part.Write(writer)).Flag(Function is not null);
        if (Function is not null)
        {
            writer.Number(Function.Method).Number(Function.Machine).Texts(Function.Borrowed);
        }
        writer.List(Pauses, pause => pause.Write(writer)).Texts(Temporaries);
    }
}

/// <param name="Method">The metadata token of its method.</param>
/// <param name="Machine">That of its state machine, or 0.</param>
/// <param name="Borrowed">The parameters and outer variables that it mentions, and "this" if it may use that.</param>
internal sealed record Function(int Method, int Machine, string[] Borrowed);

/// <summary>An await or a yield.</summary>
/// <param name="State">The number that the state machine holds while it waits there.</param>
/// <param name="Awaiter">The name of the awaiter's type.</param>
/// <param name="Variables">Those in scope that were declared before it.</param>
internal sealed record Pause(int State, string Awaiter, Variable[] Variables)
{
    public static Pause Read(WireReader reader) =>
        new(reader.Number(), reader.Text(), reader.List(() => new Variable(reader.Text(), reader.Text(), reader.Flag(), reader.Flag())));

    public void Write(WireWriter writer) => writer.Number(State).Text(Awaiter)
        .List(Variables, each => writer.Text(each.Name).Text(each.Field).Flag(each.IsNeeded).Flag(each.IsDisposed));
}

/// <param name="Name">As in the source.</param>
/// <param name="Field">Of the state machine. Empty if a lambda captures it, which moves it to a closure, or if optimised code does not keep it.</param>
/// <param name="IsNeeded">Whether code that may run after the pause mentions it.</param>
/// <param name="IsDisposed">Whether <c>using</c> declares it.</param>
internal sealed record Variable(string Name, string Field, bool IsNeeded, bool IsDisposed)
{
    /// <summary>Stands for the field of a variable of optimised code, where it is not known which that is.</summary>
    public const string Untraced = "?";
}

/// <summary>The initializer of a static field, or statements of a static constructor that share no variable with the rest.</summary>
/// <param name="Key">What it passes to the guard.</param>
/// <param name="Text">The hash of its own source.</param>
/// <param name="Inputs">That of the constants, enums, static methods and other initializers that its value comes from.</param>
/// <param name="HasEffects">Whether running it may change more than the fields that it writes.</param>
/// <param name="Writes">The static fields of its class that it sets or fills.</param>
/// <param name="Reads">The fields that it may read, as "Class.field" with the class's full name.</param>
internal sealed record StaticPart(string Key, long Text, long Inputs, bool HasEffects, string[] Writes, string[] Reads)
{
    /// <summary>No field has such a name.</summary>
    public const char StatementsMark = '#';

    public bool IsStatements => Key[0] == StatementsMark;

    public static StaticPart Read(WireReader reader) =>
        new(reader.Text(), reader.Hash(), reader.Hash(), reader.Flag(), reader.List(reader.Text), reader.List(reader.Text));

    public void Write(WireWriter writer) => writer.Text(Key).Hash(Text).Hash(Inputs).Flag(HasEffects).Texts(Writes).Texts(Reads);
}
