#include "ui/runtime.hpp"

#include <creator/script_bridge.hpp>

#include <fmt/format.h>

namespace creator::ui {
namespace {

bool has_method_on(const World& world, EntityRef entity, std::string_view method)
{
    for (ComponentRef each = world.first_component(entity); each; each = world.next_component(each)) {
        if (const ComponentType* type = world.type_of(each); type != nullptr && type->has_method(method)) {
            return true;
        }
    }
    return false;
}

/// Each event in turn: to the control's view in C#, to the method that it names, and to its entity and those above.
class Deliveries final : public CallQueue {
public:
    Deliveries(World& world, Runtime& runtime) : world_(&world), runtime_(&runtime) {}

    bool next(ScriptCall& call) override
    {
        const std::vector<UIEvent>& events = runtime_->interaction->events;
        while (!delivery_.next(call)) {
            if (method_receiver_) {
                delivery_ = {*world_, std::exchange(method_receiver_, {}), Event::of(method_)};
            } else if (receiver_) {
                delivery_ = {*world_, std::exchange(receiver_, world_->parent(receiver_)), Event::of(event_)};
            } else if (index_ == events.size()) {
                return false;
            } else if (begin(events[index_++], call)) {
                break;
            }
        }
        return true;
    }

private:
    /// True if it has filled the call.
    bool begin(const UIEvent& event, ScriptCall& call)
    {
        runtime_->canvases->refresh();
        const Element* element = runtime_->canvases->find(event.control);
        if (element == nullptr || !element->is_active || world_->is_marked(event.control)) {
            return false;
        }
        event_ = event;
        receiver_ = event.control;
        if (element->control == nullptr) {
            return false;
        }
        const bool calls =
            element->field != nullptr ? event.kind == UIEvent::Kind::Submitted : event.kind != UIEvent::Kind::Focused;
        if (calls && !element->control->method.empty()) {
            find_method(element->control->method);
        }
        const ComponentRef control = element->button != nullptr   ? element->button->component()
                                     : element->slider != nullptr ? element->slider->component()
                                     : element->toggle != nullptr ? element->toggle->component()
                                                                  : element->field->component();
        call = {.operation = runtime_->script_operation, .component = control, .event = Event::of(event_)};
        return call.operation != 0;
    }

    void find_method(const std::string& name)
    {
        method_name_ = name;
        method_ = {method_name_};
        for (method_receiver_ = event_.control; method_receiver_ && !has_method_on(*world_, method_receiver_, name);) {
            method_receiver_ = world_->parent(method_receiver_);
        }
        if (!method_receiver_ && runtime_->missing_methods.insert(name).second) {
            world_->report(
                {Severity::Warning,
                 {},
                 fmt::format("no script on '{}' or above it has the method '{}'", world_->name(event_.control), name),
                 "make it public, without arguments, or correct the name"});
        }
    }

    World* world_;
    Runtime* runtime_;
    std::size_t index_ = 0;
    UIEvent event_;
    EntityRef receiver_;
    std::string method_name_;
    MethodCall method_;
    EntityRef method_receiver_;
    detail::EventDelivery delivery_;
};

} // namespace

void deliver_events(World& world, Runtime& runtime)
{
    if (!runtime.interaction->events.empty()) {
        Deliveries deliveries(world, runtime);
        run_calls(world, deliveries);
    }
}

} // namespace creator::ui
