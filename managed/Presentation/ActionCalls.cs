namespace CreatorEngine.Hosting;

internal record struct ActionState(Vector2 Value, bool IsDown, bool WasPressed, bool WasReleased);

/// <summary>The native side of actions. Lists cross as text, with a line feed after each item.</summary>
internal static partial class ActionCalls
{
    [HostFunction] public static partial ActionState Read(string map, string action, int gamepad);
    [HostFunction] public static partial string Names();
    [HostFunction] public static partial void SetMapEnabled(string map, bool enabled);
    [HostFunction] public static partial bool IsMapEnabled(string map);
    [HostFunction] public static partial string Bindings(string map, string action);
    [HostFunction] public static partial void Rebind(string map, string action, string lines);
    [HostFunction] public static partial void Reset(string map, string action);
    [HostFunction] public static partial void ResetAll();
    [HostFunction] public static partial string Changed();
    [HostFunction] public static partial bool Load(string text);
    [HostFunction] public static partial void Listen(string map, string action, int binding, int part);
    [HostFunction] public static partial bool IsListening();
    [HostFunction] public static partial void CancelListening();

    public static string[] Items(string lines) => lines.Split('\n')[..^1];
}
