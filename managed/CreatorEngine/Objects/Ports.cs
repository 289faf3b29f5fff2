using System.Reflection;

namespace CreatorEngine.Objects;

/// <summary>The ports of one class of tree node. They hold no state: each knows only its node, and its number there.</summary>
internal sealed class Ports(Type type)
{
    /// <summary>In the order in which the generator numbers them, which is that of declaration.</summary>
    readonly (int Node, int Number)[] places = [.. Reflect.Lineage(type).Reverse().SelectMany(Reflect.OwnFields).Where(Is).Select(PlaceOf)];

    public int Count => places.Length;

    public static bool Is(FieldInfo field) => field.FieldType.Name is "InPort`1" or "OutPort`1" or "InOutPort`1" && Reflect.IsEngines(field.FieldType);

    /// <summary>Sets those of a blank node.</summary>
    public void Connect(object node)
    {
        for (int number = 0; number < places.Length; number++)
        {
            (FieldOffsets.ReferenceAt(node, places[number].Node), FieldOffsets.At<int>(node, places[number].Number)) = (node, number);
        }
    }

    static (int, int) PlaceOf(FieldInfo port)
    {
        int Of(bool isNumber) => FieldOffsets.Of(port) + FieldOffsets.Of(Reflect.OwnFields(port.FieldType).Single(part => part.FieldType.IsValueType == isNumber));
        return (Of(isNumber: false), Of(isNumber: true));
    }
}
