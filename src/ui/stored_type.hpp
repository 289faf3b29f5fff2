#pragma once

#include "ui/canvases.hpp"

#include <creator/describe.hpp>

#include <deque>

namespace creator::ui {

/// A type of component that tells the canvases of all that happens to its instances.
class StoredTypeBase : public ComponentType, public detail::NativeFields {
public:
    StoredTypeBase(std::string name, Canvases& canvases)
        : ComponentType({.name = std::move(name), .hooks = hook_mask({Hook::OnEnable, Hook::OnDisable})}),
          canvases_(&canvases)
    {
    }

    std::shared_ptr<const ComponentRecipe> prepare(const ComponentTemplate& source, const Prefab& prefab,
                                                   Diagnostics& diagnostics) override;
    Instance create(const NewComponent& component) override;
    void release(std::uint32_t instance) override;
    void call(Hook hook, std::uint32_t instance) override;
    [[nodiscard]] Value get_field(std::uint32_t instance, std::size_t field) const override;
    void set_field(std::uint32_t instance, std::size_t field, const Value& value) override;
    /// Once its fields are described.
    void publish_fields();

protected:
    struct Stored {
        void* component = nullptr;
        void* fields = nullptr;
        EntityRef entity;
    };

    /// Makes the instance anew. It is the next one, or one that was released.
    virtual Stored construct(std::uint32_t instance, const NewComponent& component) = 0;

    Canvases* canvases_;

private:
    std::vector<Stored> stored_;
    std::vector<std::uint32_t> free_;
};

template <class Fields>
class StoredType final : public StoredTypeBase {
public:
    using StoredTypeBase::StoredTypeBase;

private:
    Stored construct(std::uint32_t instance, const NewComponent& component) override
    {
        UIComponent<Fields>& made = instance < objects_.size() ? objects_[instance] = {} : objects_.emplace_back();
        Fields& fields = made.edit();
        made.canvases_ = canvases_;
        made.entity_ = component.entity;
        made.component_ = component.component;
        return {&made, &fields, component.entity};
    }

    std::deque<UIComponent<Fields>> objects_;
};

} // namespace creator::ui
