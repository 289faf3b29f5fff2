using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;

namespace CreatorEngine.Reload.Matching;

/// <summary>Plain bytes that lie side by side both in an old value and in a new one.</summary>
internal readonly record struct Run(int From, int To, int Size);

/// <summary>Where an old value refers to an object, and where the new one takes it.</summary>
internal class Link(int from, int to)
{
    public readonly int From = from;
    public readonly int To = to;
}

/// <summary>Answers for what an old value refers to. The index is that of the element, in an array.</summary>
internal interface IHeldObjects
{
    object? Find(Link link, ref byte old, int index);

    /// <summary>The value of an enum has no successor, and is left zero.</summary>
    void Lose(Renumbering member, int index);
}

/// <summary>
/// Puts new values together from old ones, which are objects of replaced code or the records of a snapshot. It works out
/// once, by name, which bytes go where. Unless a derived class says otherwise, old types are loaded ones.
/// </summary>
internal abstract class Filling
{
    public List<Run> Runs { get; } = [];

    public List<Link> Links { get; } = [];

    public List<Renumbering> Enums { get; } = [];

    /// <summary>What every such value loses, and the label of each.</summary>
    public List<(string? Label, Loss Loss)> Losses { get; } = [];

    /// <summary>Gives why it cannot, or null.</summary>
    /// <param name="field">Null for an element of an array.</param>
    /// <param name="outer">The nearest field around it that has a label.</param>
    public Loss? AddValue(Type old, int from, Type next, int to, FieldInfo? field, FieldInfo? outer = null)
    {
        if (!old.IsValueType && Reflect.IsReference(next) && LinkOf(old, from, next, to, field, outer) is { } link)
        {
            Links.Add(link);
        }
        else if (Reflect.IsReference(next) || old.IsValueType != next.IsValueType || !IsSuccessor(old, next))
        {
            return Loss.Retyped(Reflect.NameOf(old), next);
        }
        else if (HasFields(old, next))
        {
            NoteNewFields(old, next, AddFields(old, from, next, to, outer));
        }
        else if (next.IsEnum && old != next && RenumberingOf(old, from, next, to, field, outer) is { ChangesNothing: false } renumbering)
        {
            Enums.Add(renumbering);
        }
        else
        {
            AddBytes(old, from, next, to);
        }
        return null;
    }

    /// <summary>Gives the fields that get no value.</summary>
    public FieldInfo[] AddFields(Type old, int from, Type next, int to, FieldInfo? outer = null)
    {
        FieldInfo[] before = FieldsOf(old), after = FieldsOf(next);
        FieldInfo?[] successors = SuccessorsOf(before, next, after);
        List<FieldInfo> unset = [.. after.Except(successors).OfType<FieldInfo>()];
        int count = Math.Min(LengthOf(old), InlineBuffer.LengthOf(next));
        foreach ((FieldInfo was, FieldInfo? now) in before.Zip(successors))
        {
            Losses.AddRange(now is null && IsMissed(was, next) ? [(NameOf(was).Label, Loss.RemovedField)] : []);
            for (int index = 0; now is not null && index < count; index++)
            {
                if (AddField(was, from + (index * SizeOf(was.FieldType)), now, to + (index * Reflect.SizeOf(now.FieldType)), outer) is { } loss)
                {
                    Losses.Add((FieldName.SourceLabelOf(FieldName.Nearest(now, outer)), loss));
                    unset.Add(now);
                    break;
                }
            }
        }
        return [.. unset];
    }

    /// <param name="from">Where the fields of its holder start, as does <paramref name="to"/>.</param>
    public virtual Loss? AddField(FieldInfo old, int from, FieldInfo next, int to, FieldInfo? outer) =>
        AddValue(old.FieldType, from + OffsetOf(old), next.FieldType, to + FieldOffsets.Of(next), next, FieldName.Nearest(next, outer));

    /// <summary>Fills one blank value.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Fill<T>(ref byte from, ref byte to, ref T objects, int index) where T : struct, IHeldObjects
    {
        foreach (Run run in CollectionsMarshal.AsSpan(Runs))
        {
            FieldOffsets.Copy(ref Unsafe.Add(ref to, run.To), ref Unsafe.Add(ref from, run.From), run.Size);
        }
        foreach (Link link in CollectionsMarshal.AsSpan(Links))
        {
            if (objects.Find(link, ref Unsafe.Add(ref from, link.From), index) is { } held)
            {
                Unsafe.As<byte, object>(ref Unsafe.Add(ref to, link.To)) = held;
            }
        }
        foreach (Renumbering each in CollectionsMarshal.AsSpan(Enums))
        {
            if (!each.TryCopy(ref Unsafe.Add(ref from, each.From), ref Unsafe.Add(ref to, each.To)))
            {
                objects.Lose(each, index);
            }
        }
    }

    /// <summary>Fills each element of a blank array. The sizes are those of an old element and of a new one.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public unsafe void Fill<T>(ref byte from, int oldSize, Array array, int newSize, ref T objects) where T : struct, IHeldObjects
    {
        ref byte to = ref MemoryMarshal.GetArrayDataReference(array);
        if (oldSize == newSize && Runs is [var all] && all.Size == newSize)
        {
            fixed (byte* source = &from, destination = &to)
            {
                NativeMemory.Copy(source, destination, (nuint)array.Length * (nuint)newSize);
            }
        }
        else if (oldSize == 1 && newSize == 1 && Runs.Count == 0 && Enums is [var bytes])
        {
            bytes.CopyBytes(ref from, MemoryMarshal.CreateSpan(ref to, array.Length), ref objects);
        }
        else
        {
            for (int index = 0, count = array.Length; index < count; index++)
            {
                Fill(ref Unsafe.Add(ref from, (nint)index * oldSize), ref Unsafe.Add(ref to, (nint)index * newSize), ref objects, index);
            }
        }
    }

    /// <summary>For two types that are no references.</summary>
    protected abstract bool IsSuccessor(Type old, Type next);

    /// <summary>Whether a struct is matched field by field, and not copied as its bytes.</summary>
    protected abstract bool HasFields(Type old, Type next);

    /// <summary>Those that hold state, of an old type or a new one.</summary>
    protected abstract FieldInfo[] FieldsOf(Type type);

    /// <summary>Null if the new field cannot take what the old one refers to.</summary>
    protected abstract Link? LinkOf(Type old, int from, Type next, int to, FieldInfo? field, FieldInfo? outer);

    /// <summary>Is told of each struct, with the fields that stay zero.</summary>
    protected abstract void NoteNewFields(Type old, Type next, FieldInfo[] fields);

    /// <summary>Whether to list a field that the new type lacks.</summary>
    protected virtual bool IsMissed(FieldInfo old, Type next) => true;

    protected virtual int OffsetOf(FieldInfo old) => FieldOffsets.Of(old);

    protected virtual FieldName NameOf(FieldInfo old) => FieldName.Of(old);

    protected virtual int SizeOf(Type old) => Reflect.SizeOf(old);

    protected virtual int LengthOf(Type old) => InlineBuffer.LengthOf(old);

    protected virtual EnumMembers MembersOf(Type old) => new(old);

    /// <summary>Several variables of a call can have one name in the source.</summary>
    protected virtual FieldInfo?[] SuccessorsOf(FieldInfo[] old, Type next, FieldInfo[] fields) => Reflect.IsCompilerMade(next)
        ? Array.ConvertAll(old, was => Array.Find(fields, field => field.Name == was.Name))
        : new FieldPlan(Array.ConvertAll(old, NameOf), fields).Successors;

    protected virtual void AddBytes(Type old, int from, Type next, int to)
    {
        if (Runs is [.., var last] && last.From + last.Size == from && last.To + last.Size == to)
        {
            Runs[^1] = last with { Size = last.Size + SizeOf(old) };
        }
        else
        {
            Runs.Add(new(from, to, SizeOf(old)));
        }
    }

    Renumbering RenumberingOf(Type old, int from, Type next, int to, FieldInfo? field, FieldInfo? outer) =>
        new(Reflect.NameOf(old), MembersOf(old), SizeOf(old), next) { From = from, To = to, Field = field, Label = FieldName.SourceLabelOf(outer) };
}
