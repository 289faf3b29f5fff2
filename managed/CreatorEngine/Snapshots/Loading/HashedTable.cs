using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using CreatorEngine.Objects;

namespace CreatorEngine.Snapshots.Loading;

/// <summary>
/// Hashes the keys of a restored table again, in place. Filling a new one would close the gaps that removals left, and
/// those decide where later items go, and so the order of every loop over it.
/// </summary>
internal abstract class HashedTable(Type level)
{
    readonly FieldInfo comparerField = level.GetField("_comparer", Reflect.OwnInstance)!;

    protected Type Level => level;

    /// <summary>Null unless the type or a base is such a table, and the game has code that fills one.</summary>
    [DynamicDependency(nameof(IEqualityComparer<>.GetHashCode), typeof(IEqualityComparer<>))]
    public static HashedTable? Of(Type type) => Reflect.Lineage(type).Select(HashedTable? (level) =>
        Reflect.DefinitionOf(level) == typeof(Dictionary<,>) || Reflect.DefinitionOf(level) == typeof(HashSet<>)
            ? level.GetField("_fastModMultiplier", Reflect.OwnInstance) is null ? null : new Entries(level)
            : Reflect.DefinitionOf(level) == typeof(Lookup<,>) ? new Groups(level) : null).FirstOrDefault(table => table is not null);

    /// <summary>Checks it, and makes it a table in which nothing is found yet. It runs none of the game's code.</summary>
    public abstract void Prepare(object table);

    public abstract void Rehash(object table);

    /// <summary>Takes out the entry at an index of its array.</summary>
    public virtual void Drop(object table, int index) { }

    protected Func<object?, int> HasherOf(object table) => comparerField.GetValue(table) switch
    {
        IEqualityComparer<string> texts when level.GenericTypeArguments[0] == typeof(string) => key => key is null ? 0 : texts.GetHashCode((string)key),
        { } comparer when Layout.FormOf(comparer.GetType()) != Form.DefaultComparer && MethodInvoker.Create(comparerField.FieldType.GetMethod(nameof(GetHashCode))!) is var call =>
            key => key is null ? 0 : (int)call.Invoke(comparer, key)!,
        _ => key => key?.GetHashCode() ?? 0,
    };

    /// <summary>A dictionary or a set. A free entry's link is 3 less than minus the index of the next free one.</summary>
    sealed class Entries : HashedTable
    {
        const int StartOfFreeList = -3;

        readonly int buckets, entries, multiplier, count, freeList, freeCount, hash, next, key, stride;
        readonly Type keyType;

        public Entries(Type level) : base(level)
        {
            static int At(Type type, params string[] names) => FieldOffsets.Of(names.Select(name => type.GetField(name, Reflect.OwnInstance)).First(field => field is not null)!);
            (buckets, entries, multiplier) = (At(level, "_buckets"), At(level, "_entries"), At(level, "_fastModMultiplier"));
            (count, freeList, freeCount) = (At(level, "_count"), At(level, "_freeList"), At(level, "_freeCount"));
            Type entry = level.GetField("_entries", Reflect.OwnInstance)!.FieldType.GetElementType()!;
            (hash, next, key) = (At(entry, "hashCode", "HashCode"), At(entry, "next", "Next"), At(entry, "key", "Value"));
            (stride, keyType) = (Reflect.SizeOf(entry), level.GenericTypeArguments[0]);
        }

        [MethodImpl(MethodImplOptions.AggressiveOptimization)]
        public override void Prepare(object table)
        {
            var all = (Array?)FieldOffsets.ReferenceAt(table, entries);
            (int used, int free) = (FieldOffsets.At<int>(table, count), FieldOffsets.At<int>(table, freeCount));
            SavedCode.Require(all?.Length != 0 && (uint)used <= (all?.Length ?? 0) && (uint)free <= used, "a table has the wrong count");
            int place = FieldOffsets.At<int>(table, freeList);
            for (int left = free; left > 0; left--)
            {
                SavedCode.Require((uint)place < used && Part(all!, place, next) < -1, "a table has the wrong gaps");
                place = StartOfFreeList - Part(all!, place, next);
            }
            for (int index = 0; index < used; index++)
            {
                free -= Part(all!, index, next) < -1 ? 1 : 0;
            }
            SavedCode.Require(free == 0 && (place == -1 || FieldOffsets.At<int>(table, freeCount) == 0), "a table has the wrong gaps");
            if (all is not null)
            {
                FieldOffsets.ReferenceAt(table, buckets) = new int[all.Length];
                FieldOffsets.At<ulong>(table, multiplier) = (ulong.MaxValue / (uint)all.Length) + 1;
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveOptimization)]
        public override void Rehash(object table)
        {
            if (FieldOffsets.ReferenceAt(table, entries) is not Array all)
            {
                return;
            }
            Func<object?, int> hasher = HasherOf(table);
            int[] heads = new int[all.Length];
            for (int index = 0, used = Math.Min(FieldOffsets.At<int>(table, count), all.Length); index < used; index++)
            {
                if (Part(all, index, next) >= -1)
                {
                    int code = Part(all, index, hash) = hasher(RuntimeHelpers.Box(ref Unsafe.As<int, byte>(ref Part(all, index, key)), keyType.TypeHandle));
                    ref int head = ref heads[(uint)code % (uint)heads.Length];
                    (Part(all, index, next), head) = (head - 1, index + 1);
                }
            }
            FieldOffsets.ReferenceAt(table, buckets) = heads;
        }

        public override void Drop(object table, int index)
        {
            if (FieldOffsets.ReferenceAt(table, entries) is Array all && index < FieldOffsets.At<int>(table, count) && Part(all, index, next) >= -1)
            {
                Array.Clear(all, index, 1);
                Part(all, index, next) = StartOfFreeList - (FieldOffsets.At<int>(table, freeCount)++ == 0 ? -1 : FieldOffsets.At<int>(table, freeList));
                FieldOffsets.At<int>(table, freeList) = index;
            }
        }

        ref int Part(Array all, int index, int offset) =>
            ref Unsafe.As<byte, int>(ref Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(all), ((nint)index * stride) + offset));
    }

    /// <summary>What <c>GroupBy</c> and <c>ToLookup</c> make: a ring of groups.</summary>
    sealed class Groups(Type level) : HashedTable(level)
    {
        public override void Prepare(object table) => SavedCode.Require(Get(table, "_groupings") is Array { Length: > 0 }, "a lookup has no groups");

        public override void Rehash(object table)
        {
            var heads = (object?[])Get(table, "_groupings")!;
            Array.Clear(heads);
            Func<object?, int> hasher = HasherOf(table);
            HashSet<object> seen = new(ReferenceEqualityComparer.Instance);
            for (object? group = Get(table, "_lastGrouping"); group is not null && seen.Add(group); group = Field(group, "_next").GetValue(group))
            {
                int code = hasher(Field(group, "_key").GetValue(group)) & int.MaxValue;
                Field(group, "_hashCode").SetValue(group, code);
                Field(group, "_hashNext").SetValue(group, heads[code % heads.Length]);
                heads[code % heads.Length] = group;
            }
        }

        static FieldInfo Field(object group, string name) => group.GetType().GetField(name, Reflect.OwnInstance)!;

        object? Get(object table, string name) => Level.GetField(name, Reflect.OwnInstance)!.GetValue(table);
    }
}
