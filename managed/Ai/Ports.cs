using System.Runtime.CompilerServices;
using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>Describes a port. Without it, a port has its field's name and no default.</summary>
[AttributeUsage(AttributeTargets.Field)]
public sealed class PortAttribute(string? name = null) : Attribute
{
    /// <summary>What trees call it.</summary>
    public string? Name { get; set; } = name;

    /// <summary>What applies when a tree does not bind it, as a tree would write it: "2.5", "1;0;2" or "{key}".</summary>
    public string? Default { get; set; }

    public string? Description { get; set; }
}

/// <summary>
/// A value that a tree gives to a node, as a literal or a key. Declare a field of this type; the engine assigns it.
/// T is bool, int, float, string, Vector2, Vector3, Vector4, Entity or an enum, which trees write by name.
/// </summary>
public readonly struct InPort<T>(BTNode node, int index)
{
    /// <summary>If its key is missing, this warns once and gives the default.</summary>
    public T Value => PortAccess<T>.Read(node, index);
}

/// <summary>A value that a node gives to a key. See <see cref="InPort{T}"/>.</summary>
public readonly struct OutPort<T>(BTNode node, int index)
{
    /// <summary>Does nothing if the tree binds no key.</summary>
    public void Set(T value) => PortAccess<T>.Write(node, index, value);
}

/// <summary>Both an <see cref="InPort{T}"/> and an <see cref="OutPort{T}"/>.</summary>
public readonly struct InOutPort<T>(BTNode node, int index)
{
    /// <inheritdoc cref="InPort{T}.Value"/>
    public T Value => PortAccess<T>.Read(node, index);

    /// <inheritdoc cref="OutPort{T}.Set"/>
    public void Set(T value) => PortAccess<T>.Write(node, index, value);
}

internal static unsafe class PortAccess<T>
{
    static readonly BlackBoardType Type = TreeModule.TypeOf(typeof(T));
    static readonly string[] Names = typeof(T).IsEnum ? Enum.GetNames(typeof(T)) : [];
    static readonly T[] Values = Array.ConvertAll(Names, name => (T)Enum.Parse(typeof(T), name));

    public static T Read(BTNode? node, int index)
    {
        TreeAgent* agent = node is null ? BTNode.ThrowOutsideTree(node) : node.Agent;
        BoundPort* port = Find(agent, node!, index);
        Cell cell = default;
        if (port is null)
        {
            return Decode(cell.Payload, node!);
        }
        if (Type != BlackBoardType.Entity)
        {
            if (port->Offset < agent->Cells.DirectSize && agent->Cells.Words[port->Offset] == (uint)Type)
            {
                return Decode(agent->Cells.Words + port->Offset + 1, node!);
            }
            if (port->Offset == KeyEntry.Unused)
            {
                return Decode(port->Literal.Payload, node!);
            }
        }
        TreeCalls.ReadPort(agent, port, &cell);
        return Decode(cell.Payload, node!);
    }

    public static void Write(BTNode? node, int index, T value)
    {
        TreeAgent* agent = node is null ? BTNode.ThrowOutsideTree(node) : node.Agent;
        BoundPort* port = Find(agent, node!, index);
        if (port is null)
        {
            return;
        }
        if (Type != BlackBoardType.Entity && port->Offset < agent->Cells.DirectSize && agent->Cells.Words[port->Offset] == (uint)Type)
        {
            Encode(value, agent->Cells.Words + port->Offset + 1, node!);
            return;
        }
        var cell = new Cell { Type = Type };
        Encode(value, cell.Payload, node!);
        TreeCalls.WritePort(agent, port, &cell);
    }

    /// <summary>Null while the tree waits because its ports no longer fit the class.</summary>
    static BoundPort* Find(TreeAgent* agent, BTNode node, int index)
    {
        PortRange ports = agent->Keys->ScriptPorts[node.Index];
        return (nuint)index < ports.Count && ports.First[index].Type == (byte)Type ? ports.First + index : null;
    }

    static T Decode(uint* payload, BTNode node)
    {
        if (typeof(T) == typeof(bool))
        {
            return (T)(object)(*payload != 0);
        }
        if (Type != BlackBoardType.String)
        {
            return Unsafe.Read<T>(payload);
        }
        string text = node.Board!.Strings.TextOf(*payload);
        if (typeof(T) == typeof(string))
        {
            return (T)(object)text;
        }
        int known = Array.IndexOf(Names, text);
        return known >= 0 ? Values[known] : text.Length == 0 ? default! : (T)Enum.Parse(typeof(T), text);
    }

    static void Encode(T value, uint* payload, BTNode node)
    {
        if (typeof(T) == typeof(bool))
        {
            *payload = Unsafe.As<T, bool>(ref value) ? 1u : 0;
        }
        else if (Type != BlackBoardType.String)
        {
            Unsafe.Write(payload, value);
        }
        else
        {
            int known = Array.IndexOf(Values, value);
            *payload = node.Board!.Strings.IdOf(known >= 0 ? Names[known] : value?.ToString() ?? "");
        }
    }
}
