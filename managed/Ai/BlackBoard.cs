using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>What a key holds.</summary>
public enum BlackBoardType { None, Bool, Int, Float, String, Vector2, Vector3, Vector4, Entity }

/// <summary>
/// The keys of one tree instance, or of one of its subtrees, where "@key" is the root's key. Reading a missing key, or
/// one of another type, warns once and gives zero. Writing makes the key or changes its type.
/// </summary>
public sealed unsafe class BlackBoard : IReconnected
{
    [NotSaved]
    WorldBridge world;

    [NotSaved]
    TreeAgent* agent;

    readonly uint scope;
    ulong component;

    internal BlackBoard(WorldBridge world, TreeAgent* agent, uint scope)
    {
        this.world = world;
        this.agent = agent;
        this.scope = scope;
        component = agent->Component.Bits;
    }

    /// <summary>One that is of no agent until it is lent.</summary>
    internal BlackBoard(WorldBridge world) => this.world = world;

    /// <summary>The keys that have a value, in a new list: authored ones in their order, then the others.</summary>
    public IReadOnlyList<string> Keys
    {
        get
        {
            NativeText* texts;
            string[] keys = new string[TreeCalls.ListKeys(Require(), scope, &texts)];
            for (int i = 0; i < keys.Length; i++)
            {
                keys[i] = world.Read(texts[i]);
            }
            return keys;
        }
    }

    internal ComponentRef Component => Unsafe.BitCast<ulong, ComponentRef>(component);

    ComponentRef IReconnected.Subject => Component;

    internal BoardStrings Strings => world.Module<TreeModule>().Strings;

    public bool GetBool(string key) => Get<uint>(key, BlackBoardType.Bool) != 0;

    public int GetInt(string key) => Get<int>(key, BlackBoardType.Int);

    public float GetFloat(string key) => Get<float>(key, BlackBoardType.Float);

    /// <summary>Also gives the name under which an entity was authored.</summary>
    public string GetString(string key) => Strings.TextOf(Get<uint>(key, BlackBoardType.String));

    public Vector2 GetVector2(string key) => Get<Vector2>(key, BlackBoardType.Vector2);

    public Vector3 GetVector3(string key) => Get<Vector3>(key, BlackBoardType.Vector3);

    public Vector4 GetVector4(string key) => Get<Vector4>(key, BlackBoardType.Vector4);

    /// <summary>An authored name is looked up whenever it has no living entity.</summary>
    public Entity GetEntity(string key)
    {
        Entity entity = Get<Entity>(key, BlackBoardType.Entity);
        return entity.IsAlive ? entity : Read<Entity>(key, BlackBoardType.Entity);
    }

    public void SetBool(string key, bool value) => Set(key, BlackBoardType.Bool, value ? 1u : 0);

    public void SetInt(string key, int value) => Set(key, BlackBoardType.Int, value);

    public void SetFloat(string key, float value) => Set(key, BlackBoardType.Float, value);

    public void SetString(string key, string? value)
    {
        Require();
        Set(key, BlackBoardType.String, Strings.IdOf(value ?? ""));
    }

    public void SetVector2(string key, Vector2 value) => Set(key, BlackBoardType.Vector2, value);

    public void SetVector3(string key, Vector3 value) => Set(key, BlackBoardType.Vector3, value);

    public void SetVector4(string key, Vector4 value) => Set(key, BlackBoardType.Vector4, value);

    public void SetEntity(string key, Entity value) => Set(key, BlackBoardType.Entity, new UnnamedEntity(value, 0));

    public bool HasKey(string key) => GetType(key) != BlackBoardType.None;

    /// <summary>None if the key is missing.</summary>
    public BlackBoardType GetType(string key)
    {
        uint offset = OffsetOf(key);
        if (offset < agent->Cells.DirectSize && agent->Cells.Words[offset] != 0)
        {
            return (BlackBoardType)agent->Cells.Words[offset];
        }
        return ReadCell(key, BlackBoardType.None).Type;
    }

    public void RemoveKey(string key)
    {
        Require();
        Write(key, BlackBoardType.None, 0);
    }

    /// <summary>Removes every key.</summary>
    public void Clear()
    {
        foreach (string key in Keys)
        {
            RemoveKey(key);
        }
    }

    /// <summary>The agent's record, after checking that it lives and that this is its world's thread.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal TreeAgent* Require()
    {
        if (!world.IsCurrent || agent->Component.Bits != component)
        {
            ThrowUnusable();
        }
        return agent;
    }

    /// <summary>That of a subtree waits for a node of it: see <see cref="TryJoin"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    void IReconnected.Reconnect(WorldBridge world)
    {
        nint system = world.Module<TreeModule>().System;
        int instance = scope == 0 ? TreeCalls.InstanceOf(system, Component) : -1;
        this.world = instance < 0 ? default : world;
        agent = instance < 0 ? null : TreeCalls.Agent(system, (uint)instance);
    }

    /// <summary>False if a restored blackboard is not that of this scope of an agent.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal bool TryJoin(WorldBridge owner, TreeAgent* restored, uint wanted)
    {
        if (component != restored->Component.Bits || scope != wanted)
        {
            return false;
        }
        world = owner;
        agent = restored;
        return true;
    }

    /// <summary>Makes it the root's blackboard of an agent, for code that cannot keep it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal BlackBoard LendTo(TreeAgent* borrower)
    {
        agent = borrower;
        component = borrower->Component.Bits;
        return this;
    }

    /// <summary>A subtree's blackboard ends with the nodes of its tree, since the next tree may lack that scope.</summary>
    internal void EndIfOfSubtree() => component = scope == 0 ? component : ulong.MaxValue;

    [DoesNotReturn]
    static void ThrowUnusable() =>
        throw new InvalidOperationException("this blackboard's tree has been destroyed or replaced; check IsAlive on its entity first");

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    uint OffsetOf(string key)
    {
        KeyTable* table = Require()->Keys + scope;
        ulong hash = world.HashOf(key);
        uint at = (uint)hash & table->Mask;
        while (table->Entries[at].Hash != hash && table->Entries[at].Offset != KeyEntry.Unused)
        {
            at = (at + 1) & table->Mask;
        }
        return table->Entries[at].Offset;
    }

    /// <summary>The cell of a key that has this type and may be used in place, or null.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    uint* Find(string key, BlackBoardType type) => OffsetOf(key) is var offset && offset < agent->Cells.DirectSize && agent->Cells.Words[offset] == (uint)type
        ? agent->Cells.Words + offset
        : null;

    /// <summary>The same where the first look finds it. It has no call, so its caller keeps little on the stack.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    bool TryFindAtOnce(string key, BlackBoardType type, out uint* cell)
    {
        WorldBridge owner = world;
        cell = null;
        TreeAgent* record = agent;
        if (!owner.IsSurelyCurrent || record->Component.Bits != component)
        {
            return false;
        }
        ref readonly KnownString<ulong> known = ref owner.KnownHash(key);
        KeyTable* table = record->Keys + scope;
        KeyEntry* entry = table->Entries + ((uint)known.Number & table->Mask);
        nuint offset = entry->Offset;
        cell = record->Cells.Words + offset;
        return ReferenceEquals(known.Text, key) && entry->Hash == known.Number && (uint)offset < record->Cells.DirectSize && *cell == (uint)type;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    T Get<T>(string key, BlackBoardType type) where T : unmanaged => TryFindAtOnce(key, type, out uint* cell) ? *(T*)(cell + 1) : GetSlowly<T>(key, type);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    void Set<T>(string key, BlackBoardType type, T value) where T : unmanaged
    {
        if (TryFindAtOnce(key, type, out uint* cell))
        {
            *(T*)(cell + 1) = value;
        }
        else
        {
            SetSlowly(key, type, value);
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    T GetSlowly<T>(string key, BlackBoardType type) where T : unmanaged => Find(key, type) is var cell && cell != null ? *(T*)(cell + 1) : Read<T>(key, type);

    [MethodImpl(MethodImplOptions.NoInlining)]
    void SetSlowly<T>(string key, BlackBoardType type, T value) where T : unmanaged
    {
        uint* cell = Find(key, type);
        if (cell != null)
        {
            *(T*)(cell + 1) = value;
        }
        else
        {
            Write(key, type, value);
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    T Read<T>(string key, BlackBoardType type) where T : unmanaged
    {
        Cell cell = ReadCell(key, type);
        return *(T*)cell.Payload;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    Cell ReadCell(string key, BlackBoardType type)
    {
        using var text = new Utf8(key, stackalloc byte[Utf8.StackSize]);
        Cell cell;
        TreeCalls.ReadKey(agent, scope, text.Text, type, &cell);
        return cell;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    void Write<T>(string key, BlackBoardType type, T value) where T : unmanaged
    {
        using var text = new Utf8(key, stackalloc byte[Utf8.StackSize]);
        var cell = new Cell { Type = type };
        *(T*)cell.Payload = value;
        TreeCalls.WriteKey(agent, scope, text.Text, &cell);
    }

    /// <summary>A cell holds an entity's handle, then the number of its authored name.</summary>
    readonly record struct UnnamedEntity(Entity Entity, uint Name);
}
