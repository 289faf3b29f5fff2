using System.Reflection;
using CreatorEngine.Reload.Initializing;

namespace CreatorEngine.Reload.Carrying;

/// <summary>Remembers what a swap changes in place, so that one which fails can take it back.</summary>
internal sealed class UndoLog
{
    readonly Stack<Action> steps = [];

    public void Add(Action undo) => steps.Push(undo);

    public void Set(FieldInfo field, object holder, object? value)
    {
        object? before = field.GetValue(holder);
        Action<object?> write = field.IsStatic ? written => Initialization.Write(field, written) : written => field.SetValue(holder, written);
        Add(() => write(before));
        write(value);
    }

    public void Save(Array array)
    {
        var before = (Array)array.Clone();
        Add(() => Array.Copy(before, array, array.Length));
    }

    public void Run()
    {
        while (steps.TryPop(out Action? step))
        {
            step();
        }
    }
}
