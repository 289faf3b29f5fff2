using System.Globalization;

namespace CreatorEngine.Reload.Carrying;

/// <summary>The names and numbers of an enum.</summary>
internal sealed class EnumMembers(Type type)
{
    readonly Dictionary<string, ulong> numbers = Enum.GetNames(type).ToDictionary(name => name, name => NumberOf(Enum.Parse(type, name)));
    readonly bool isFlags = type.IsDefined(typeof(FlagsAttribute), inherit: false);

    public static ulong NumberOf(object value) => Type.GetTypeCode(value.GetType()) == TypeCode.UInt64
        ? Convert.ToUInt64(value, CultureInfo.InvariantCulture)
        : unchecked((ulong)Convert.ToInt64(value, CultureInfo.InvariantCulture));

    /// <summary>Whether every number means the same in the other enum.</summary>
    public bool AreKeptIn(EnumMembers other) => numbers.Values.All(number => Translate(number, other) == number);

    /// <summary>Whether every member has a successor in the other enum.</summary>
    public bool AreAllIn(EnumMembers other) => numbers.Values.All(number => Translate(number, other) is not null);

    /// <summary>The number that has the same name in the other enum. Null if that member is gone.</summary>
    public ulong? Translate(ulong number, EnumMembers other)
    {
        List<string> names = [.. numbers.Where(member => member.Value == number).Select(member => member.Key)];
        if (names.Count > 0)
        {
            return names.Find(other.numbers.ContainsKey) is { } kept ? other.numbers[kept] : Renamed(number, other);
        }
        if (!isFlags || ulong.PopCount(number) <= 1)
        {
            return number;
        }
        ulong lowest = number & (~number + 1);
        return Translate(lowest, other) | Translate(number & ~lowest, other);
    }

    /// <summary>A new name with the number of one that went is that member, renamed.</summary>
    ulong? Renamed(ulong number, EnumMembers other) =>
        other.numbers.Any(member => member.Value == number && !numbers.ContainsKey(member.Key)) ? number : null;
}
