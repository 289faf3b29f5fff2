using System.Collections;
using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>An entity's children, in order. It is a live view, and <c>foreach</c> over it allocates nothing.</summary>
public readonly unsafe struct ChildList : IReadOnlyList<Entity>
{
    readonly Entity parent;

    internal ChildList(Entity of) => parent = of;

    public int Count => parent.ChildCount;

    /// <summary>It walks the list: prefer <c>foreach</c> to a loop over indices.</summary>
    public Entity this[int index]
    {
        get
        {
            ArgumentOutOfRangeException.ThrowIfNegative(index);
            ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(index, Count);
            nint context = parent.Context;
            Entity child = EntityCalls.FirstChild(context, parent);
            for (; index > 0; index--)
            {
                child = EntityCalls.NextSibling(context, child);
            }
            return child;
        }
    }

    public Enumerator GetEnumerator() => new(parent);

    IEnumerator<Entity> IEnumerable<Entity>.GetEnumerator() => GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    /// <summary>The current child may be reparented or destroyed, and children may be added: they are not visited.</summary>
    public struct Enumerator : IEnumerator<Entity>
    {
        readonly Entity parent;
        Entity next;
        int left;

        internal Enumerator(Entity of)
        {
            parent = of;
            Reset();
        }

        public Entity Current { get; private set; }

        readonly object IEnumerator.Current => Current;

        public bool MoveNext()
        {
            if (left == 0 || next == default)
            {
                return false;
            }
            nint context = parent.Context;
            if (EntityCalls.Parent(context, next) != parent)
            {
                throw new InvalidOperationException("a child that the loop had not reached was moved or destroyed; loop over Children.ToList() instead");
            }
            left--;
            Current = next;
            next = EntityCalls.NextSibling(context, next);
            return true;
        }

        public void Reset()
        {
            left = parent.ChildCount;
            next = EntityCalls.FirstChild(parent.Context, parent);
        }

        public readonly void Dispose() { }
    }
}
