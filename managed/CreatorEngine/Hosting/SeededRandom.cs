namespace CreatorEngine.Hosting;

/// <summary>Draws from the running world's own generator, SplitMix64, in step with native code.</summary>
internal sealed unsafe class SeededRandom : Random
{
    public SeededRandom() : base(0) { }

    public override int Next() => (int)Below(int.MaxValue);

    public override int Next(int maxValue)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(maxValue);
        return (int)Below((ulong)maxValue);
    }

    public override int Next(int minValue, int maxValue) => (int)NextInt64(minValue, maxValue);

    public override long NextInt64() => (long)Below(long.MaxValue);

    public override long NextInt64(long maxValue)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(maxValue);
        return (long)Below((ulong)maxValue);
    }

    public override long NextInt64(long minValue, long maxValue)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThan(minValue, maxValue);
        return minValue + (long)Below((ulong)(maxValue - minValue));
    }

    public override float NextSingle() => (Bits() >> 40) * (1f / (1 << 24));

    public override double NextDouble() => Sample();

    public override void NextBytes(byte[] buffer)
    {
        ArgumentNullException.ThrowIfNull(buffer);
        NextBytes(buffer.AsSpan());
    }

    public override void NextBytes(Span<byte> buffer)
    {
        foreach (ref byte unit in buffer)
        {
            unit = (byte)(Bits() >> 56);
        }
    }

    protected override double Sample() => (Bits() >> 11) * (1.0 / (1L << 53));

    static ulong Below(ulong bound) => Math.BigMul(Bits(), bound, out _);

    static ulong Bits()
    {
        ulong z = *SharedMemory.Current->Random += 0x9e3779b97f4a7c15;
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return z ^ (z >> 31);
    }
}
