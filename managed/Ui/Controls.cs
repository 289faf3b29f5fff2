using CreatorEngine.Generated;
using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>What the user works. Its events come after <c>Update</c>, and only for what the user does.</summary>
public abstract class UIControl : UIElement, IStatefulView
{
    private protected UIControl()
    {
    }

    /// <summary>It has been given the focus.</summary>
    public event Action? Focused;

    public abstract string Label { get; set; }

    /// <summary>False greys it out.</summary>
    public abstract bool Interactable { get; set; }

    /// <summary>Of its box.</summary>
    public abstract Color Color { get; set; }

    public bool HasFocus => UI.Focus == HostMethod.EntityOf(this);

    /// <summary>Gives it the focus. False if it cannot have it now.</summary>
    public bool Focus() => UI.SetFocus(HostMethod.EntityOf(this));

    internal void Raise(in UIEvent happened)
    {
        if (happened.Kind == UIEventKind.Focused)
        {
            Tell(Focused);
        }
        else
        {
            RaiseOwn(happened);
        }
    }

    private protected abstract void RaiseOwn(in UIEvent happened);

    private protected static void Tell(Action? handlers) => Tell(handlers, 0, static (handler, _) => handler());

    private protected static void Tell<T>(Action<T>? handlers, T value) => Tell(handlers, value, static (handler, sent) => handler(sent));

    /// <summary>Each handler answers for what it throws. Those of a destroyed or failed script are passed over.</summary>
    static void Tell<THandler, T>(THandler? handlers, T value, Action<THandler, T> call) where THandler : Delegate
    {
        WorldBridge world = WorldBridge.Current;
        foreach (THandler handler in Delegate.EnumerateInvocationList(handlers))
        {
            Script? subscriber = ScriptState.SubscriberOf(handler);
            if (subscriber is not null && (subscriber.IsRetired() || subscriber.HasFaulted()))
            {
                continue;
            }
            try
            {
                world.Running = subscriber;
                call(handler, value);
            }
            catch (Exception problem)
            {
                world.ReportFault(problem, subscriber, subscriber is null ? "a handler of the UI" : null);
            }
        }
    }
}

[HostComponent("UIButton")]
public sealed partial class UIButton : UIControl
{
    /// <summary>At the release of the mouse, Enter, Space or a gamepad's A.</summary>
    public event Action? Clicked;

    public override partial string Label { get; set; }

    public override partial bool Interactable { get; set; }

    public override partial Color Color { get; set; }

    private protected override void RaiseOwn(in UIEvent happened) => Tell(Clicked);
}

[HostComponent("UISlider")]
public sealed partial class UISlider : UIControl
{
    /// <summary>The user has changed it. Setting it from code raises nothing.</summary>
    public event Action<float>? Changed;

    public override partial string Label { get; set; }

    public override partial bool Interactable { get; set; }

    public override partial Color Color { get; set; }

    /// <summary>It is read as within <see cref="Min"/> and <see cref="Max"/>.</summary>
    public float Value { get => Math.Max(Min, Math.Min(Stored, Max)); set => Stored = value; }

    public partial float Min { get; set; }

    public partial float Max { get; set; }

    /// <summary>0 is continuous; a key then moves it by a twentieth.</summary>
    public partial float Step { get; set; }

    [HostField("m_value")] private partial float Stored { get; set; }

    private protected override void RaiseOwn(in UIEvent happened) => Tell(Changed, happened.Value);
}

[HostComponent("UIToggle")]
public sealed partial class UIToggle : UIControl
{
    /// <summary>The user has changed it. Setting it from code raises nothing.</summary>
    public event Action<bool>? Changed;

    public override partial string Label { get; set; }

    public override partial bool Interactable { get; set; }

    public override partial Color Color { get; set; }

    public partial bool IsOn { get; set; }

    private protected override void RaiseOwn(in UIEvent happened) => Tell(Changed, happened.Value != 0);
}

/// <summary>One line of text.</summary>
[HostComponent("UITextField")]
public sealed partial class UITextField : UIControl
{
    /// <summary>The user has changed it. Setting it from code raises nothing.</summary>
    public event Action<string>? Changed;

    /// <summary>At Enter, or a gamepad's A.</summary>
    public event Action<string>? Submitted;

    public override partial string Label { get; set; }

    public override partial bool Interactable { get; set; }

    public override partial Color Color { get; set; }

    public partial string Text { get; set; }

    /// <summary>Shown faintly while it is empty.</summary>
    public partial string Placeholder { get; set; }

    /// <summary>In code points, for what the user types.</summary>
    public partial int MaxLength { get; set; }

    /// <summary>Shows dots, and lets nothing be copied.</summary>
    [HostField("m_secret")] public partial bool IsSecret { get; set; }

    private protected override void RaiseOwn(in UIEvent happened) => Tell(happened.Kind == UIEventKind.Changed ? Changed : Submitted, Text);
}
