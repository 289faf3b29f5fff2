// A World's own life, output, systems and resources. Its other members are in the files named world_*.

#include "scene/world_state.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

namespace creator {
namespace {

WorldOptions completed(WorldOptions options)
{
    constexpr std::uint32_t most_entities = 1U << 28;
    if (!(options.fixed_step > 0) || !std::isfinite(options.fixed_step)) {
        throw std::invalid_argument("WorldOptions::fixed_step must be a positive number of seconds");
    }
    if (options.max_entities > most_entities) {
        throw std::invalid_argument(fmt::format("WorldOptions::max_entities must be at most {}", most_entities));
    }
    if (!options.log) {
        options.log = std::make_shared<Log>();
    }
    if (!options.jobs) {
        options.jobs = make_job_system(1);
    }
    return options;
}

class FunctionSystem final : public System {
public:
    explicit FunctionSystem(std::function<void(World&, float)> function) : function_(std::move(function)) {}

    void run(World& world, float dt) override { function_(world, dt); }

private:
    std::function<void(World&, float)> function_;
};

} // namespace

detail::WorldState::WorldState(World& owner, WorldOptions chosen)
    : world(owner),
      tables(owner.tables_),
      options(completed(std::move(chosen))),
      entities(tables, options.max_entities),
      components(tables, entities, types, options.max_entities * 4),
      random(options.seed)
{
    time.fixed_step = static_cast<float>(options.fixed_step);
    entities.scene(0) = new_scene_id();
}

detail::BusyScope::BusyScope(WorldState& state, const char* call) : state_(&state)
{
    if (state.busy || state.lifecycle.nesting() != 0) {
        throw std::logic_error(fmt::format("{} cannot be called from a hook or a system", call));
    }
    state.busy = true;
}

World::World(WorldOptions options) : state_(std::make_unique<detail::WorldState>(*this, std::move(options))) {}

World::~World()
{
    end();
    state_->spawner.forget_recipes();
    state_->systems.clear();
    state_->types.clear();
    state_->prefabs.reset();
    state_->resources = {};
}

void World::end()
{
    if (state_->ended) {
        return;
    }
    if (state_->between_frames && !state_->busy) {
        state_->between_frames(true);
    }
    const detail::BusyScope busy(*state_, "World::end");
    state_->ended = true;
    state_->tearing_down = true;
    for (EntityRef root = first_child({}); root; root = next_sibling(root)) {
        destroy(root);
    }
    state_->destruction.run();
    state_->systems.end(*this);
    state_->spawner.settle_kept_data();
    state_->options.log->flush();
}

const Time& World::time() const
{
    return state_->time;
}

void World::set_time_scale(float scale)
{
    if (scale >= 0 && std::isfinite(scale)) {
        state_->time.scale = scale;
    } else {
        report({Severity::Warning, {}, fmt::format("the time scale cannot be {}", scale), "use 0 or more"});
    }
}

void World::request_quit()
{
    state_->quit_requested = true;
}

bool World::quit_requested() const
{
    return state_->quit_requested;
}

bool World::is_dormant() const
{
    return state_->options.dormant;
}

Random& World::random()
{
    return state_->random;
}

JobSystem& World::jobs() const
{
    return *state_->options.jobs;
}

void World::print(std::string_view line)
{
    state_->options.log->print(line);
}

void World::report(const Diagnostic& diagnostic)
{
    state_->errors += diagnostic.severity == Severity::Error ? 1 : 0;
    state_->options.log->report(diagnostic);
}

void World::report(const Diagnostics& diagnostics)
{
    for (const Diagnostic& diagnostic : diagnostics) {
        report(diagnostic);
    }
}

std::size_t World::error_count() const
{
    return state_->errors;
}

void World::set_profiler(Profiler* profiler)
{
    state_->profiler = profiler;
}

Profiler* World::profiler() const
{
    return state_->profiler;
}

void World::post(EntityRef receiver, const Event& event)
{
    if (is_alive(receiver) && !is_dormant()) {
        state_->events.post(receiver, event);
    }
}

System& World::add_system(std::string name, Slot slot, int order, std::unique_ptr<System> system)
{
    return state_->systems.add(std::move(name), slot, order, std::move(system));
}

System& World::add_system(std::string name, Slot slot, int order, std::function<void(World&, float)> run)
{
    return add_system(std::move(name), slot, order,
                      std::unique_ptr<System>(run ? std::make_unique<FunctionSystem>(std::move(run)) : nullptr));
}

System* World::find_system(std::string_view name) const
{
    return state_->systems.find(name);
}

std::shared_ptr<void>& World::resource_slot(std::uint32_t key)
{
    if (key >= state_->resources.size()) {
        state_->resources.resize(key + 1);
    }
    return state_->resources[key];
}

} // namespace creator
