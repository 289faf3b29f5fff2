using System.Collections.Concurrent;
using System.ComponentModel;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Hosting;

namespace CreatorEngine.Generated;

/// <summary>A class with <see cref="HostComponentAttribute"/>.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class HostComponentClass(string name, Type type, Func<NativeComponent> create, string file, int line)
{
    internal string Name => name;
    internal Type Type => type;
    internal Func<NativeComponent> Create => create;
    internal SourcePlace Where => new(file, line, 1);
}

/// <summary>A class with <see cref="HostModuleAttribute"/>.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class HostModuleClass(Func<WorldBridge, uint, ScriptModule> create, string file, int line)
{
    internal Func<WorldBridge, uint, ScriptModule> Create => create;
    internal SourcePlace Where => new(file, line, 1);
}

/// <summary>Something of the host's that scripts declare. Each world binds it to its own host's.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public abstract class HostMember
{
    static readonly ConcurrentDictionary<string, int> Ids = [];
    static int idsTaken;

    private protected HostMember(string identity, string file, int line)
    {
        Id = Ids.GetOrAdd(identity, _ => Interlocked.Increment(ref idsTaken));
        Where = new SourcePlace(file, line, 1);
    }

    /// <summary>Small, and the same for the same declaration in every world and generation.</summary>
    internal int Id { get; }

    internal SourcePlace Where { get; }
}

/// <summary>A partial property of a host component.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public abstract class HostProperty : HostMember
{
    private protected HostProperty(string component, string name, FieldType type, string file, int line) : base($"{component}.{name} {type}", file, line) =>
        (Component, Name, Type) = (component, name, type);

    internal string Component { get; }
    internal string Name { get; }

    /// <summary>Numbers of up to 32 bits count as one kind.</summary>
    internal FieldType Type { get; }
}

[EditorBrowsable(EditorBrowsableState.Never)]
public sealed unsafe class HostProperty<T>(string component, string name, DataType<T> type, string file, int line)
    : HostProperty(component, name, type is { Kind: FieldType.Long, Greatest: <= uint.MaxValue } ? FieldType.Int : type.Kind, file, line)
{
    public T Get(NativeComponent of)
    {
        ScriptWorld world = of.Require();
        NativeText packed = HostCalls.ReadField(world.Native, of.TypeIndex, of.Instance, (uint)world.Bindings.Resolve(this) - 1);
        var reader = new ValueReader(packed.Bytes, world.Strings);
        T value = default!;
        type.ReadIfGiven(ref reader, ref value);
        return value;
    }

    public void Set(NativeComponent of, T value)
    {
        ScriptWorld world = of.Require();
        ValueWriter writer = world.Bindings.Writer.Restart();
        type.Write(writer, value);
        HostCalls.WriteField(world.Native, of.TypeIndex, of.Instance, (uint)world.Bindings.Resolve(this) - 1, writer.Packed);
    }
}

/// <summary>A method with <see cref="HostFunctionAttribute"/>.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed unsafe class HostMethod(string name, string signature, string file, int line) : HostMember($"{name} {signature}", file, line)
{
    internal string Name { get; } = name;
    internal string Signature { get; } = signature;

    /// <summary>The entity of a component that must be alive, for the first argument of its instance methods.</summary>
    public static Entity EntityOf(NativeComponent component)
    {
        component.Require();
        return component.Entity;
    }

    /// <summary>Pins the arguments and calls the host. Gives the result if that is a string.</summary>
    public string Call(
        HostArgument result, HostArgument a = default, HostArgument b = default, HostArgument c = default, HostArgument d = default,
        HostArgument e = default, HostArgument f = default, HostArgument g = default, HostArgument h = default,
        HostArgument i = default, HostArgument j = default)
    {
        ScriptWorld world = ScriptWorld.Current;
        nint function = world.Bindings.Resolve(this);
        NativeText text;
        byte finished;
        fixed (byte* r0 = result, a0 = a, b0 = b, c0 = c, d0 = d, e0 = e, f0 = f, g0 = g, h0 = h, i0 = i, j0 = j)
        {
            PinnedArgument* pinned = stackalloc PinnedArgument[]
            {
                result.At(r0), a.At(a0), b.At(b0), c.At(c0), d.At(d0), e.At(e0), f.At(f0), g.At(g0), h.At(h0), i.At(i0), j.At(j0),
            };
            finished = HostCalls.Call(world.Native, function, pinned, &text);
        }
        if (finished == 0)
        {
            throw new HostException($"the host function '{Name}' failed: {text}");
        }
        return Signature.StartsWith("string(", StringComparison.Ordinal) ? world.Strings.Get(text) : "";
    }
}

/// <summary>A reference to a value, or to the items of a span, that crosses to the host in place.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public readonly unsafe ref struct HostArgument
{
    readonly ref byte data;
    readonly int size;

    internal HostArgument(ref byte first, int count)
    {
        data = ref first;
        size = count;
    }

    public static HostArgument Of<T>(ref readonly T value) where T : unmanaged => new(ref Unsafe.As<T, byte>(ref Unsafe.AsRef(in value)), 1);

    public static HostArgument OfItems<T>(ReadOnlySpan<T> items) where T : unmanaged =>
        new(ref Unsafe.As<T, byte>(ref MemoryMarshal.GetReference(items)), items.Length);

    public ref byte GetPinnableReference() => ref data;

    internal PinnedArgument At(byte* pinned) => new() { Data = pinned, Size = (nuint)size };
}

/// <summary>A string argument, as UTF-8 until it is disposed.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public readonly ref struct HostText
{
    public const int StackSize = Utf8.StackSize;

    readonly Utf8 text;

    /// <param name="stack">Must come from stackalloc.</param>
    public HostText(string value, Span<byte> stack) => text = new Utf8(value, stack);

    public HostArgument Argument => HostArgument.OfItems(text.Text.Bytes);

    public void Dispose() => text.Dispose();
}
