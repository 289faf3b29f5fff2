namespace Arena;

public static class Palette
{
    public static readonly Color Gold = Color.FromHex(0xFFD75E);
    public static readonly Color Health = Color.FromHex(0x5BE07A);
    public static readonly Color Danger = Color.FromHex(0xFF5A4A);
}
