using System.Runtime.InteropServices;

public static class Inner
{
    public static int Answer => Ask();

    [DllImport("answer", EntryPoint = "answer")]
    static extern int Ask();
}
