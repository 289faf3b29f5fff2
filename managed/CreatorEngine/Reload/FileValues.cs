using CreatorEngine.Hosting;
using CreatorEngine.Reload.Carrying;

namespace CreatorEngine.Reload;

/// <summary>Gives the serialized fields that a swap added the values that prefabs and scenes already have for them.</summary>
internal static unsafe class FileValues
{
    static readonly delegate* unmanaged<nint, ComponentRef*, nuint, NativeText, void> ApplyNewField =
        (delegate* unmanaged<nint, ComponentRef*, nuint, NativeText, void>)Boundary.Function("reload.apply_new_field");

    public static void Apply(ScriptWorld world, IEnumerable<Script> scripts, Carry carry)
    {
        foreach (IGrouping<Type, Behaviour> group in scripts.OfType<Behaviour>().GroupBy(script => script.GetType()))
        {
            foreach (string field in carry.NewFieldsOf(group.Key).Intersect(world.ClassOf(group.Key)?.Fields.Select(each => each.Name) ?? []))
            {
                ComponentRef[] components = [.. group.Select(script => script.Ref)];
                using var texts = new NativeTexts();
                fixed (ComponentRef* first = components)
                {
                    ApplyNewField(world.Native, first, (nuint)components.Length, texts.Add(field));
                }
            }
        }
    }
}
