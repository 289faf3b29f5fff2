namespace Arena;

/// <summary>The player's volumes and keys. They are kept in files of their own, and loading a game leaves them alone.</summary>
public sealed class Preferences : Behaviour
{
    public static readonly SoundBus[] Buses = [SoundBus.Music, SoundBus.Effects, SoundBus.UI];

    static string KeysFile => Path.Join(Application.SaveFolder, "keys.yaml");

    static string VolumesFile => Path.Join(Application.SaveFolder, "volumes.txt");

    public static string KeyOf(string action) => Input.Action(action).GetBindings().FirstOrDefault("none");

    public static void Write()
    {
        File.WriteAllText(KeysFile, Input.ExportBindings());
        File.WriteAllLines(VolumesFile, Buses.Select(bus => $"{Sound.GetVolume(bus)}"));
    }

    public override void Awake()
    {
        if (File.Exists(KeysFile))
        {
            Input.ImportBindings(File.ReadAllText(KeysFile));
        }
        foreach ((SoundBus bus, string line) in Buses.Zip(File.Exists(VolumesFile) ? File.ReadAllLines(VolumesFile) : []))
        {
            Sound.SetVolume(bus, float.TryParse(line, out float volume) ? volume : 1);
        }
    }
}
