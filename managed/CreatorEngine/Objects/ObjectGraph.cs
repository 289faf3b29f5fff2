using System.Reflection;
using System.Runtime.CompilerServices;
using CreatorEngine.Hosting;

namespace CreatorEngine.Objects;

/// <summary>One object of a graph.</summary>
/// <param name="source">The object, a boxed struct, or the class whose static fields these are.</param>
/// <param name="layout">How it is read.</param>
internal class Node(object source, Layout layout)
{
    public readonly object Source = source;
    public readonly Layout Layout = layout;

    /// <summary>As its <see cref="Form"/> says. Each is another node, or something that the walk does not enter.</summary>
    public object?[] Values = [];

    /// <summary>The node through which it was first reached, and where that holds it.</summary>
    public Node? Holder;
    public int Slot;
}

/// <summary>
/// Everything that some roots lead to, read into nodes without changing any of it. It decides nothing: a derived class
/// says which objects are entered. It uses no recursion, so a chain of any length is fine, and generates no code, so it
/// runs when compiled ahead of time.
/// </summary>
internal abstract class ObjectGraph<TNode>(int expected = 0) where TNode : Node
{
    readonly Dictionary<object, TNode> known = new(ReferenceEqualityComparer.Instance);

    /// <summary>Behaviours are most of a large game's objects, and their components' numbers save hashing them.</summary>
    TNode?[] behaviours = [];
    int explored;

    /// <summary>In the order found.</summary>
    public List<TNode> Nodes { get; } = new(expected);

    /// <summary>Null if the walk did not enter it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public TNode? NodeOf(object value)
    {
        if (value is Behaviour { Ref.Index: var index })
        {
            TNode? numbered = index < behaviours.Length ? behaviours[index] : null;
            if (numbered is null || numbered.Source == value)
            {
                return numbered;
            }
        }
        return known.GetValueOrDefault(value);
    }

    /// <summary>Null if the value is not entered.</summary>
    public TNode? AddRoot(object? value) => Add(value, null, 0) as TNode;

    /// <summary>Reads all that the roots lead to.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public void Explore()
    {
        for (; explored < Nodes.Count; explored++)
        {
            TNode node = Nodes[explored];
            object?[] values = node.Values = Read(node);
            for (int slot = 0; slot < values.Length; slot++)
            {
                values[slot] = Add(values[slot], node, slot);
            }
        }
    }

    /// <summary>Null for an object that is not to be entered.</summary>
    protected abstract TNode? CreateNode(object value);

    protected virtual unsafe object? ReadField(TNode node, int slot) =>
        node.Layout.Fields[slot].GetValue(node.Source) is var value && value is Pointer ? (nint)Pointer.Unbox(value) : value;

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    protected virtual object?[] Read(TNode node) => node.Layout.Form switch
    {
        Form.Fields or Form.Statics => ReadFields(node),
        Form.Collection => ReadCollection(node),
        Form.Array when node.Layout.ReadsElements => ReadElements((Array)node.Source),
        Form.Buffer => [InlineBuffer.Read(node.Source)],
        Form.Delegate => Array.ConvertAll(((Delegate)node.Source).GetInvocationList(), part => part.Target),
        Form.Weak => [WeakReferences.TargetOf(node.Source)],
        _ => [],
    };

    static object?[] ReadElements(Array array)
    {
        object?[] elements = new object?[array.Length];
        if (array is object?[] references)
        {
            references.CopyTo(elements, 0);
            return elements;
        }
        int next = 0;
        foreach (object? element in array)
        {
            elements[next++] = element;
        }
        return elements;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    object? Add(object? value, TNode? holder, int slot)
    {
        if (value is null or int or float or bool or string or Node)
        {
            return value;
        }
        if (NodeOf(value) is { } met)
        {
            return met;
        }
        if (CreateNode(value) is not { } node)
        {
            return value;
        }
        (node.Holder, node.Slot) = (holder, slot);
        Remember(value, node);
        Nodes.Add(node);
        return node;
    }

    /// <summary>A destroyed behaviour may have the number of a live one.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    void Remember(object value, TNode node)
    {
        if (value is Behaviour { Ref.Index: var index })
        {
            Arrays.Fit(ref behaviours, (int)index);
            if ((behaviours[index] ??= node).Source == value)
            {
                return;
            }
        }
        known.Add(value, node);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    object?[] ReadFields(TNode node)
    {
        object?[] values = node.Layout.Fields.Length == 0 ? [] : new object?[node.Layout.Fields.Length];
        for (int slot = 0; slot < values.Length; slot++)
        {
            values[slot] = ReadField(node, slot);
        }
        return values;
    }

    object?[] ReadCollection(TNode node)
    {
        CollectionKind kind = node.Layout.Collection!;
        object? comparer = Add(kind.ComparerOf(node.Source), node, node.Layout.Fields.Length);
        return [.. ReadFields(node), comparer, .. node.Layout.ReadsElements || comparer is Node ? kind.ItemsOf(node.Source) : []];
    }
}
