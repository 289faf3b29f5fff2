using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>
/// <c>PlayerInputComponent</c> in files. Before any script's <c>Update</c>, it calls the methods that its map names on
/// the scripts of its entity.
/// </summary>
public sealed class PlayerInput : NativeComponent
{
    internal PlayerInput()
    {
    }

    /// <summary>An input map's name. Empty and "None" are no map.</summary>
    public string Map { get => this.Text("m_actionMapName"u8); set => this.Set("m_actionMapName"u8, value); }

    /// <summary>Counts from 0.</summary>
    public int Gamepad { get => this.Int("controllerIndex"u8); set => this.Set("controllerIndex"u8, value); }

    /// <summary>An action of its map, on its gamepad.</summary>
    public InputAction Action(string name) => new(name, Gamepad) { Map = Map };
}
