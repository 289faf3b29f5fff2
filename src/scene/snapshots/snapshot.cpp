// Taking and restoring. The state has four groups: the world's image, then what each type, resource and system shows.

#include "scene/snapshots/rebuilder.hpp"
#include "scene/snapshots/state_writer.hpp"
#include "scene/world_state.hpp"

#include <creator/script_bridge.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <future>

namespace creator {
namespace detail {
namespace {

/// The entities from which another thread is quicker at making their image than this one is at starting it.
constexpr std::size_t entities_worth_a_thread = 2000;

/// Calls `visit(name, visit_state)` for each resource that has state.
template <class Visit>
void for_each_resource(WorldState& state, const Visit& visit)
{
    for (const auto& [name, visit_state] : state.resource_visits) {
        visit(name, visit_state);
    }
}

void write_types(WorldState& state, const WorldImage& image, StateWriter& writer)
{
    std::vector<std::vector<std::uint32_t>> instances(image.types.size() + 1);
    for (const SavedComponent& component : image.components) {
        instances[component.type].push_back(state.components[component.slot].instance);
    }
    for (std::size_t index = 0; index < image.types.size(); ++index) {
        ComponentType& type = *state.types.all()[index];
        writer.set_owner(type.info().name);
        writer.group("type", [&] {
            writer.group("shared", [&] { type.visit_shared_state(instances[index + 1], writer); });
            for (const std::uint32_t instance : instances[index + 1]) {
                writer.group("component", [&] { type.visit_state(instance, writer); });
            }
        });
    }
}

/// What cannot be held is left out, with an error. Null if a visit threw.
std::shared_ptr<SnapshotData> take_data(WorldState& state, Diagnostics& failures)
{
    auto data = std::make_shared<SnapshotData>();
    data->revision = state.revision;
    data->game = state.prefabs ? state.prefabs->game_name() : "";
    StateWriter writer(*data, failures, state.last_snapshot_size);
    const auto write_part = [&](std::string_view name, const auto& visit_state) {
        writer.set_owner(name);
        writer.group(name, [&] { visit_state(writer); });
    };
    try {
        // A call for no component has the runtime construct the scripts that are due, which may change the world.
        if (state.runtime != nullptr) {
            run_call(state.world, {});
        }
        const bool has_thread =
            state.world.jobs().thread_count() > 1 && state.world.entity_count() >= entities_worth_a_thread;
        std::future<WorldImage> making = std::async(has_thread ? std::launch::async : std::launch::deferred,
                                                    [&state] { return WorldImage::of(state); });
        writer.group("resources", [&] { for_each_resource(state, write_part); });
        writer.group("systems", [&] {
            state.systems.for_each([&](std::string_view name, System& system) {
                write_part(name, [&](StateVisitor& visitor) { system.visit_state(visitor); });
            });
        });
        WorldImage image = making.get();
        image.outline_prefabs(state.prefabs.get());
        writer.set_owner({});
        writer.group("world", [&] { image.visit_state(writer); });
        writer.group("types", [&] { write_types(state, image, writer); });
    } catch (...) {
        writer.fail(current_exception_text());
        return nullptr;
    }
    writer.finish();
    state.last_snapshot_size = data->state.size();
    return data;
}

class Restoration {
public:
    Restoration(WorldState& state, const SnapshotData& data) : state_(&state), data_(&data), reader_(data) {}

    /// Does all that can be done without changing the world.
    bool prepare(Diagnostics& diagnostics)
    {
        return guarded([&] {
            reader_.group("world", [&] { image_.visit_state(reader_); });
            image_.check(state_->options, reader_);
            reader_.group("types", [&] {
                while (const std::optional<Bytes> type = reader_.block("type", {})) {
                    types_.push_back(*type);
                }
            });
            reader_.group("resources", [&] { resources_ = reader_.take_rest(); });
            reader_.group("systems", [&] { systems_ = reader_.take_rest(); });
            if (!reader_.require(types_.size() == image_.types.size(), "types") || reader_.has_failed()) {
                return;
            }
            rebuilder_.emplace(*state_, image_, reader_, diagnostics);
            if (data_->is_from_bytes && !reader_.has_failed()) {
                refuse_another_game();
            }
            let_systems_check();
        });
    }

    /// After false, the world is fit only to be restored again.
    bool replace_state()
    {
        return guarded([&] {
            state_->systems.for_each([&](std::string_view, System& system) { system.before_restore(state_->world); });
            rebuilder_->rebuild();
            read_types();
            for_each_resource(*state_, [&](std::string_view name, const auto& visit_state) {
                read_part(resources_, name, visit_state);
            });
            state_->systems.for_each([&](std::string_view name, System& system) {
                read_part(systems_, name, [&](StateVisitor& visitor) { system.visit_state(visitor); });
            });
            reader_.set_owner({});
            for (const auto* parts : {&resources_, &systems_}) {
                for (const auto& [name, bytes] : *parts) {
                    if (!bytes.empty()) {
                        reader_.lose(fmt::format("the game no longer has '{}'", name));
                    }
                }
            }
            if (!reader_.has_failed()) {
                state_->systems.for_each(
                    [&](std::string_view, System& system) { system.after_restore(state_->world); });
            }
        });
    }

    void tell_components() const
    {
        HookQueue& queue = state_->lifecycle.begin_hooks();
        for (const SavedComponent& saved : image_.components) {
            const ComponentType* type = saved.type != 0 ? rebuilder_->types()[saved.type - 1] : nullptr;
            if (type != nullptr && has_hook(*type, Hook::OnRestored)) {
                queue.add(saved.slot, Hook::OnRestored);
            }
        }
        queue.run();
    }

    void report(Diagnostics& diagnostics) const { reader_.report(diagnostics); }

private:
    using Parts = std::multimap<std::string_view, Bytes>;
    using InstanceIds = std::span<const std::optional<std::uint32_t>>;

    template <class Work>
    bool guarded(const Work& work)
    {
        try {
            work();
        } catch (...) {
            reader_.fail(current_exception_text());
        }
        return !reader_.has_failed();
    }

    /// A game may be renamed, or lose much in an update, but hardly both at once.
    void refuse_another_game()
    {
        const std::string game = state_->prefabs ? state_->prefabs->game_name() : "";
        if (!game.empty() && !data_->game.empty() && game != data_->game && rebuilder_->lacks_most()) {
            reader_.fail(fmt::format("it is of another game, '{}'", data_->game), "load it there");
        }
    }

    /// What this process wrote needs no check. The runtime is shown it all the same, and starts to make its objects.
    void let_systems_check()
    {
        state_->systems.for_each([&](std::string_view name, System& system) {
            if (reader_.has_failed() || !(data_->is_from_bytes || dynamic_cast<ScriptRuntime*>(&system) != nullptr)) {
                return;
            }
            const auto saved = systems_.find(name);
            reader_.set_owner(name);
            reader_.inside(saved != systems_.end() ? saved->second : Bytes(), [&] {
                system.check_state(reader_);
                reader_.skip_rest();
            });
        });
        reader_.set_owner({});
    }

    void read_types()
    {
        // By today's type: its saved number, counted from 1.
        std::vector<std::size_t> numbers(state_->types.all().size());
        for (std::size_t index = 0; index < image_.types.size(); ++index) {
            if (const ComponentType* type = rebuilder_->types()[index]) {
                numbers[type->index()] = index + 1;
            }
        }
        for (ComponentType* type : std::vector(state_->types.in_execution_order())) {
            const std::size_t number = numbers[type->index()];
            reader_.set_owner(type->info().name);
            reader_.inside(number != 0 ? types_[number - 1] : Bytes(), [&] {
                read_type(*type, number != 0 ? rebuilder_->instance_ids(number - 1) : InstanceIds());
            });
        }
    }

    void read_type(ComponentType& type, InstanceIds ids)
    {
        std::vector<std::uint32_t> instances;
        instances.reserve(ids.size());
        for (const std::optional<std::uint32_t>& id : ids) {
            if (id) {
                instances.push_back(*id);
            }
        }
        if (reader_.has_failed()) {
            return;
        }
        reader_.inside(reader_.block("shared", {}).value_or(Bytes()),
                       [&] { type.visit_shared_state(instances, reader_); });
        for (const std::optional<std::uint32_t>& id : ids) {
            const std::optional<Bytes> saved = reader_.block("component", {});
            if (!reader_.require(saved.has_value(), "components")) {
                return;
            }
            if (id) {
                reader_.inside(*saved, [&, instance = *id] { type.visit_state(instance, reader_); });
            }
        }
    }

    template <class Visit>
    void read_part(Parts& parts, std::string_view name, const Visit& visit_state)
    {
        if (reader_.has_failed()) {
            return;
        }
        const auto found = parts.lower_bound(name);
        const bool is_saved = found != parts.end() && found->first == name;
        reader_.set_owner(name);
        const bool missed =
            reader_.inside(is_saved ? parts.extract(found).mapped() : Bytes(), [&] { visit_state(reader_); });
        if (missed && !is_saved) {
            reader_.lose("the snapshot has nothing of it");
        }
    }

    WorldState* state_;
    const SnapshotData* data_;
    StateReader reader_;
    WorldImage image_;
    std::optional<Rebuilder> rebuilder_;
    std::vector<Bytes> types_;
    Parts resources_;
    Parts systems_;
};

bool replace_world(WorldState& state, Restoration& restoration)
{
    state.restoring = true;
    const bool replaced = restoration.replace_state();
    state.restoring = false;
    if (replaced) {
        if (state.runtime != nullptr) {
            state.runtime->resume_after_restore();
        }
        restoration.tell_components();
    }
    return replaced;
}

bool has_ended(const WorldState& state, Diagnostics& diagnostics)
{
    if (state.ended) {
        diagnostics.error({}, "the world has ended, so it can be neither saved nor restored", "do that earlier");
    }
    return state.ended;
}

} // namespace
} // namespace detail

std::optional<Snapshot> Snapshot::take(World& world, Diagnostics& diagnostics, std::string label)
{
    detail::WorldState& state = detail::WorldState::of(world);
    const detail::BusyScope busy(state, "Snapshot::take");
    if (detail::has_ended(state, diagnostics) || !detail::check_label(label, diagnostics)) {
        return std::nullopt;
    }
    const std::size_t errors = diagnostics.error_count();
    const std::shared_ptr<detail::SnapshotData> data = detail::take_data(state, diagnostics);
    if (!data || diagnostics.error_count() != errors) {
        return std::nullopt;
    }
    data->info = detail::info_of(world, std::move(label));
    return Snapshot(data);
}

bool Snapshot::restore(World& world, Diagnostics& diagnostics) const
{
    detail::WorldState& state = detail::WorldState::of(world);
    const detail::BusyScope busy(state, "Snapshot::restore");
    if (detail::has_ended(state, diagnostics)) {
        return false;
    }
    detail::Restoration restoration(state, *data_);
    if (!restoration.prepare(diagnostics)) {
        restoration.report(diagnostics);
        return false;
    }
    // What a world has written itself does not fail in it until its code changes, so most rewinds need no way back.
    std::shared_ptr<const detail::SnapshotData> before;
    if (data_->revision != state.revision) {
        Diagnostics left_out;
        before = detail::take_data(state, left_out);
    }
    const bool had_quit = state.quit_requested;
    const bool replaced = detail::replace_world(state, restoration);
    restoration.report(diagnostics);
    if (!replaced && before) {
        detail::Restoration undoing(state, *before);
        if (!undoing.prepare(diagnostics) || !detail::replace_world(state, undoing)) {
            undoing.report(diagnostics);
        }
        state.quit_requested = had_quit;
    }
    return replaced;
}

const SnapshotInfo& Snapshot::info() const
{
    return data_->info;
}

std::size_t Snapshot::size() const
{
    return data_->state.size();
}

SnapshotInfo detail::info_of(const World& world, std::string label)
{
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    return {std::move(label), std::string(world.scene_name()),
            std::chrono::duration_cast<std::chrono::milliseconds>(now).count(), world.time().frame,
            world.time().elapsed};
}

bool detail::check_label(std::string_view label, Diagnostics& diagnostics)
{
    if (label.size() > limits::snapshot_label) {
        diagnostics.error({}, fmt::format("the game cannot be saved: its label has {} bytes", label.size()),
                          fmt::format("keep it to {}", limits::snapshot_label));
    }
    return label.size() <= limits::snapshot_label;
}

} // namespace creator
