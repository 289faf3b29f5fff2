using System.Globalization;

namespace CreatorEngine.Reload.Carrying;

/// <summary>The names and numbers of an enum.</summary>
internal sealed class EnumMembers(Dictionary<string, ulong> numbers, bool isFlags, bool isSigned)
{
    readonly Dictionary<string, ulong> numbers = numbers;

    public EnumMembers(Type type) : this(
        Enum.GetNames(type).ToDictionary(name => name, name => NumberOf(Enum.Parse(type, name))),
        type.IsDefined(typeof(FlagsAttribute), inherit: false),
        Type.GetTypeCode(type) is TypeCode.SByte or TypeCode.Int16 or TypeCode.Int32 or TypeCode.Int64)
    {
    }

    public EnumMembers(WireReader reader) : this(reader.List(() => (reader.Text(), (ulong)reader.Hash())).ToDictionary(), reader.Flag(), reader.Flag()) { }

    public byte[] ToArray()
    {
        var writer = new WireWriter();
        return writer.List(numbers, member => writer.Text(member.Key).Hash((long)member.Value)).Flag(isFlags).Flag(isSigned).ToArray();
    }

    /// <summary>As <see cref="NumberOf"/>, for a value's bytes.</summary>
    public ulong NumberIn(ReadOnlySpan<byte> bytes) => ulong.CreateTruncating(new BigInteger(bytes, isUnsigned: !isSigned));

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
