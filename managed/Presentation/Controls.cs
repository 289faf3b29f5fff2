namespace CreatorEngine;

/// <summary>A key's place on the keyboard, named as on a US layout.</summary>
public enum Key : byte
{
    A = 4, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0,
    Enter, Escape, Backspace, Tab, Space, Minus, Equal, LeftBracket, RightBracket, Backslash,
    Semicolon = 51, Quote, Backquote, Comma, Period, Slash, CapsLock,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    PrintScreen, ScrollLock, Pause, Insert, Home, PageUp, Delete, End, PageDown, Right, Left, Down, Up,
    NumLock, NumpadDivide, NumpadMultiply, NumpadMinus, NumpadPlus, NumpadEnter,
    Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9, Numpad0, NumpadPeriod,
    LeftControl = 224, LeftShift, LeftAlt, LeftSuper, RightControl, RightShift, RightAlt, RightSuper,
}

/// <summary>A button of the mouse.</summary>
public enum MouseButton : byte
{
    Left, Right, Middle, Back, Forward,
}

/// <summary>A gamepad's button, named as on an Xbox pad: A is the bottom face button.</summary>
public enum GamepadButton : byte
{
    A, B, X, Y, Back, Guide, Start, LeftStick, RightStick, LeftShoulder, RightShoulder, Up, Down, Left, Right,
}

/// <summary>Sticks go from -1 to 1, with +Y up. Triggers go from 0 to 1.</summary>
public enum GamepadAxis : byte
{
    LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger,
}
