namespace CreatorEngine.Compiler.Patching;

/// <summary>A patch is not certain to be right. The message tells the user why.</summary>
internal sealed class NeedsSwapException(string reason) : Exception(reason)
{
    public static void Require(bool condition, string reasonOtherwise)
    {
        if (!condition)
        {
            throw new NeedsSwapException(reasonOtherwise);
        }
    }
}
