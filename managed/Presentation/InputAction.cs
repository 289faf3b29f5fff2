using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>
/// An action of the project's input maps. It holds only names, so it stays good through edits, reloads and snapshots.
/// What the user interface took does not count.
/// </summary>
/// <param name="Name">"Jump", in every map that has it, or "Player/Jump" in one.</param>
/// <param name="Gamepad">The one that <c>Pad.</c> stands for in its bindings.</param>
public readonly record struct InputAction(string Name, int Gamepad = 0)
{
    /// <summary>The one map that it is in. Null leaves that to <see cref="Name"/>.</summary>
    public string? Map { get; init; }

    /// <summary>Whether any of its controls is held, or pushed at least halfway.</summary>
    public bool IsDown => State.IsDown;

    /// <summary>Whether it went down this frame.</summary>
    public bool WasPressed => State.WasPressed;

    /// <summary>Whether it went up this frame.</summary>
    public bool WasReleased => State.WasReleased;

    /// <summary>As a button or an axis: the X of <see cref="Vector"/>.</summary>
    public float Value => State.Value.X;

    /// <summary>That of the binding which is pushed furthest, with +Y up.</summary>
    public Vector2 Vector => State.Value;

    ActionState State => ActionCalls.Read(Map ?? "", Name ?? "", Gamepad);

    /// <summary>Such as "Space", "A/D" and "Pad.LeftXY".</summary>
    public string[] GetBindings() => ActionCalls.Items(ActionCalls.Bindings(Map ?? "", Name ?? ""));

    /// <summary>Replaces all its bindings.</summary>
    /// <exception cref="HostException">One is no binding, or not exactly one map has the action.</exception>
    public void Rebind(params string[] bindings) =>
        ActionCalls.Rebind(Map ?? "", Name ?? "", string.Concat(bindings.Select(each => each + "\n")));

    /// <summary>Goes back to the bindings of its file.</summary>
    public void ResetBindings() => ActionCalls.Reset(Map ?? "", Name ?? "");

    /// <summary>
    /// Puts the next control that the user presses in a binding, and hides that press from actions and the user
    /// interface. Escape cancels. Wait for <see cref="Input.IsListening"/> to end.
    /// </summary>
    /// <param name="binding">Counts from 0. The one after the last is a new one.</param>
    /// <param name="part">Of "A/D/S/W", 0 is A and 3 is W.</param>
    public void Listen(int binding = 0, int part = 0) => ActionCalls.Listen(Map ?? "", Name ?? "", binding, part);

    /// <summary>Its name, after its map's if it has one.</summary>
    public override string ToString() => Map is null ? Name ?? "" : $"{Map}/{Name}";
}

public static partial class Input
{
    /// <summary>Whether <see cref="InputAction.Listen"/> is still waiting for a control.</summary>
    public static bool IsListening => ActionCalls.IsListening();

    /// <inheritdoc cref="InputAction(string, int)"/>
    public static InputAction Action(string name, int gamepad = 0) => new(name, gamepad);

    /// <inheritdoc cref="InputAction.IsDown"/>
    public static bool IsDown(string action, int gamepad = 0) => Action(action, gamepad).IsDown;

    /// <inheritdoc cref="InputAction.WasPressed"/>
    public static bool WasPressed(string action, int gamepad = 0) => Action(action, gamepad).WasPressed;

    /// <inheritdoc cref="InputAction.WasReleased"/>
    public static bool WasReleased(string action, int gamepad = 0) => Action(action, gamepad).WasReleased;

    /// <inheritdoc cref="InputAction.Value"/>
    public static float Axis(string action, int gamepad = 0) => Action(action, gamepad).Value;

    /// <inheritdoc cref="InputAction.Vector"/>
    public static Vector2 Vector(string action, int gamepad = 0) => Action(action, gamepad).Vector;

    /// <summary>Those of every map, each named "Map/Action", in the order of the files.</summary>
    public static InputAction[] GetActions() => Array.ConvertAll(ActionCalls.Items(ActionCalls.Names()), name => Action(name));

    /// <summary>
    /// Maps start enabled. One falls silent at once, and its held actions are released in the next frame. It returns in
    /// the next frame, without a press for what is held then.
    /// </summary>
    public static void SetMapEnabled(string map, bool enabled) => ActionCalls.SetMapEnabled(map, enabled);

    /// <summary>What <see cref="SetMapEnabled"/> was last told.</summary>
    public static bool IsMapEnabled(string map) => ActionCalls.IsMapEnabled(map);

    /// <summary>Ends <see cref="InputAction.Listen"/>, and changes nothing.</summary>
    public static void CancelListening() => ActionCalls.CancelListening();

    /// <summary>The bindings that were changed, as text to keep in <see cref="Application.SaveFolder"/>.</summary>
    public static string ExportBindings() => ActionCalls.Changed();

    /// <summary>Puts exported bindings in the place of all changes. False, with a warning, changes nothing.</summary>
    public static bool ImportBindings(string text) => ActionCalls.Load(text);

    /// <summary>Has every action go back to the bindings of its file.</summary>
    public static void ResetBindings() => ActionCalls.ResetAll();
}
