#include "ai/tree_system.hpp"

#include <creator/spelling.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace creator::ai {
namespace {

constexpr std::string_view tree_component_name = "BehaviorTreeComponent";
/// Running leaves are aborted before animators exit their states.
constexpr int tree_execution_order = -2;
/// After script and asset reloads, so that scripts see the new blackboards in the same frame.
constexpr int tree_refresh_order = 1000;

struct TreeRecipe : ComponentRecipe {
    PlayedTree* played = nullptr;
    std::uint32_t interval = 1;
    bool batched = false;
    bool is_record = false;
    std::vector<std::pair<std::string, Cell>> values;
};

TypeInfo describe_tree_component()
{
    return {std::string(tree_component_name),
            TypeKind::Component,
            tree_execution_order,
            0,
            {{"name", FieldType::String},
             {"blackBoardName", FieldType::String},
             {"mainTree", FieldType::String},
             {"tickInterval", FieldType::Int},
             {"batched", FieldType::Bool}}};
}

TreeReference read_reference(const DataReader& reader, const DataNode& record, std::string_view name_key,
                             std::string_view guid_key)
{
    const DataNode* name = record.find(name_key);
    return {reader.get(record, name_key, std::string()), reader.get(record, guid_key, std::string()),
            reader.locate(name != nullptr ? *name : record)};
}

template <class Vector>
std::optional<Value> read_vector_value(const DataReader& reader, const DataNode& node)
{
    Vector vector{};
    return reader.read(node, vector) ? std::optional<Value>(vector) : std::nullopt;
}

std::optional<Value> read_board_value(const DataReader& reader, const DataNode& node, ValueType type)
{
    if (node.kind == DataNode::Kind::Map) {
        const std::size_t parts =
            type >= ValueType::Vector2 && type <= ValueType::Vector4 ? payload_words(type) : node.children.size();
        return parts == 2   ? read_vector_value<Vec2>(reader, node)
               : parts == 3 ? read_vector_value<Vec3>(reader, node)
                            : read_vector_value<Vec4>(reader, node);
    }
    const bool is_text = type == ValueType::None && node.style == DataNode::Style::Quoted;
    return node.kind == DataNode::Kind::Scalar ? parse_literal(node.text, is_text ? ValueType::String : type)
                                               : std::nullopt;
}

/// `blackBoardValues`: what this component's agents have in place of the blackboard's values.
void read_board_values(const DataReader& reader, const DataNode& values, TreeRecipe& recipe)
{
    if (values.kind != DataNode::Kind::Map && values.kind != DataNode::Kind::Null) {
        reader.diagnostics().error(reader.locate(values), "'blackBoardValues' is no map", "write it as {Speed: 3}");
        return;
    }
    Plan& plan = *recipe.played->plan;
    for (const DataNode& node : values.children) {
        const std::uint32_t slot = plan.layout.find(0, node.key).slot;
        if (slot == none && plan.blackboard != nullptr) {
            std::vector<std::string> declared;
            std::ranges::transform(plan.blackboard->entries, std::back_inserter(declared),
                                   &BlackboardDescription::Entry::key);
            warn_if_misspelt(reader, node, declared);
        }
        const ValueType type = slot != none ? plan.layout.slot(slot).type : ValueType::None;
        const std::optional<Value> value = read_board_value(reader, node, type);
        const Cell cell = value ? authored_cell(*value, type, plan.store->strings()) : Cell{};
        if (cell.tag != 0 && (type == ValueType::None || cell.type() == type)) {
            recipe.values.emplace_back(node.key, cell);
        } else {
            reader.diagnostics().error(
                reader.locate(node),
                fmt::format("the value for the key '{}' does not fit its type, {}", node.key, to_string(type)),
                "write a value of that type");
        }
    }
}

} // namespace

class TreeSystem::Memory final : public System {
public:
    explicit Memory(TreeSystem& trees) : trees_(&trees) {}

    void run(World& /*world*/, float /*dt*/) override { trees_->store_.tidy(); }
    void before_restore(World& /*world*/) override { trees_->snapshots_.before_restore(); }
    void after_restore(World& /*world*/) override { trees_->snapshots_.after_restore(); }

private:
    TreeSystem* trees_;
};

TreeSystem::TreeSystem(World& world)
    : ComponentType(describe_tree_component()), store_(world), played_trees_(store_, node_types_)
{
}

TreeSystem& TreeSystem::of(World& world)
{
    if (auto* known = dynamic_cast<TreeSystem*>(world.find_type(tree_component_name, TypeKind::Component))) {
        return *known;
    }
    auto& system = static_cast<TreeSystem&>(world.register_type(std::make_unique<TreeSystem>(world)));
    world.add_system("Tree reloads", Slot::BeforeFrame, tree_refresh_order,
                     [&system](World&, float) { system.played_trees_.refresh(); });
    world.add_system("Tree memory", Slot::AfterFrame, 0, std::make_unique<Memory>(system));
    world.add_system("Trees", Slot::Trees, 0, [&system](World&, float dt) { system.tick_all(dt); });
    return system;
}

void TreeSystem::tick_all(float dt)
{
    played_trees_.refresh();
    Executor executor(store_, played_trees_, counters_, dt);
    run(executor);
}

void TreeSystem::stop(std::span<const std::uint32_t> instances)
{
    stopping_.assign(instances.begin(), instances.end());
    Executor executor(store_, played_trees_, counters_, stopping_);
    run(executor);
}

void TreeSystem::run(Executor& executor)
{
    if (const ScriptRequest first = executor.start(); first != 0) {
        script_runner_(executor, first);
    }
}

Agent* TreeSystem::find(ComponentRef component) const
{
    return world().type_of(component) == this ? &store_[world().instance_of(component).id] : nullptr;
}

ComponentRef TreeSystem::add(EntityRef entity, PlayedTree& played)
{
    auto recipe = std::make_shared<TreeRecipe>();
    recipe->played = &played;
    return world().add_component(entity, *this, std::move(recipe));
}

TreeCounters TreeSystem::counters() const
{
    return {played_trees_.built_agents(), node_types_.size(), counters_.ticks, counters_.skipped, store_.bytes()};
}

std::shared_ptr<const ComponentRecipe> TreeSystem::prepare(const ComponentTemplate& source, const Prefab& prefab,
                                                           Diagnostics& diagnostics)
{
    const DataReader reader(prefab.file, diagnostics);
    const DataNode& record = source.data;
    warn_of_misspelt_keys(reader, record,
                          {"name", "m_name", "m_BehaviorTreeGuid", "blackBoardName", "m_BlackBoardGuid", "mainTree",
                           "tickInterval", "batched", "blackBoardValues"});
    const PlayedTreeNames names{read_reference(reader, record, "name", "m_BehaviorTreeGuid"),
                                read_reference(reader, record, "blackBoardName", "m_BlackBoardGuid"),
                                reader.get(record, "mainTree", std::string())};
    if (!names_something(names.tree)) {
        diagnostics.warning(names.tree.where, "this BehaviorTreeComponent names no tree",
                            "set its 'name' to a .bt or .xml file");
    }
    auto recipe = std::make_shared<TreeRecipe>();
    recipe->played = &played_trees_.named(names, diagnostics);
    recipe->is_record = true;
    if (const DataNode* interval = record.find("tickInterval");
        interval != nullptr && reader.read(*interval, recipe->interval) &&
        (recipe->interval < 1 || recipe->interval > longest_interval)) {
        diagnostics.warning(reader.locate(*interval), fmt::format("'tickInterval' is {}", recipe->interval),
                            fmt::format("write a number of frames from 1 to {}", longest_interval));
    }
    recipe->batched = reader.get(record, "batched", false);
    if (const DataNode* values = record.find("blackBoardValues")) {
        read_board_values(reader, *values, *recipe);
    }
    return recipe;
}

ComponentType::Instance TreeSystem::create(const NewComponent& component)
{
    const auto* recipe = dynamic_cast<const TreeRecipe*>(component.recipe.get());
    Diagnostics none_expected;
    const PlayedTree& played = recipe != nullptr ? *recipe->played : played_trees_.named({}, none_expected);
    const std::uint32_t id = store_.add(component.component, *played.plan);
    store_[id].follows_record = recipe != nullptr && recipe->is_record;
    if (world().is_restoring()) {
        return {id, nullptr};
    }
    if (recipe != nullptr) {
        store_.set_interval(store_[id], recipe->interval);
        store_[id].set_batched(recipe->batched);
        for (const auto& [key, cell] : recipe->values) {
            Board(store_[id]).write(key, cell);
        }
    } else if (component.recipe != nullptr) {
        for (const ComponentRecipe::Setting& setting : component.recipe->settings) {
            set_field(id, setting.field, setting.value);
        }
    }
    return {id, nullptr};
}

void TreeSystem::release(std::uint32_t instance)
{
    played_trees_.forget(store_[instance]);
    store_.release(instance);
}

Value TreeSystem::get_field(std::uint32_t instance, std::size_t field) const
{
    const Agent& agent = store_[instance];
    const PlayedTreeNames& names = played_trees_.played_by(agent).names;
    if (field == TickInterval) {
        return static_cast<std::int32_t>(store_.interval(agent));
    }
    if (field == Batched) {
        return agent.has(Agent::Batched);
    }
    return field == TreeName ? names.tree.name : field == BoardName ? names.blackboard.name : names.main;
}

void TreeSystem::set_field(std::uint32_t instance, std::size_t field, const Value& value)
{
    Agent& agent = store_[instance];
    if (field == TickInterval) {
        store_.set_interval(agent, static_cast<std::uint32_t>(std::max(1, std::get<std::int32_t>(value))));
        return;
    }
    if (field == Batched) {
        agent.set_batched(std::get<bool>(value));
        return;
    }
    if (value == get_field(instance, field)) {
        return;
    }
    PlayedTreeNames names = played_trees_.played_by(agent).names;
    if (field == MainTree) {
        names.main = std::get<std::string>(value);
    } else {
        (field == TreeName ? names.tree : names.blackboard) = TreeReference{.name = std::get<std::string>(value)};
    }
    Diagnostics diagnostics;
    played_trees_.assign(agent, played_trees_.named(names, diagnostics));
    world().report(diagnostics);
}

void TreeSystem::visit_shared_state(std::span<const std::uint32_t> /*instances*/, StateVisitor& visitor)
{
    visitor.value("ticks", counters_.ticks);
    visitor.value("skipped", counters_.skipped);
    snapshots_.visit_shared_state(visitor);
}

void TreeSystem::visit_state(std::uint32_t instance, StateVisitor& visitor)
{
    Agent& agent = store_[instance];
    if (visitor.is_snapshot()) {
        return snapshots_.visit_state(agent, visitor);
    }
    Board(agent).visit_state(visitor);
    visitor.value("status", agent.status);
    if (agent.has(Agent::Paced)) {
        visitor.value("pacing", store_.pacing(agent));
    }
    if (const std::optional<Program>& program = agent.plan().program) {
        visitor.bytes("nodes", {agent.state, program->nodes.size() * sizeof(NodeWord)});
        // Users' objects may hold padding and addresses; the built-in ones hold neither.
        for (std::uint32_t node = 0; node < program->nodes.size(); ++node) {
            if (const NodeDefinition& type = program->definition(node); type.type.built_in) {
                visitor.bytes(type.type.name, {agent.state + program->nodes[node].object, type.functions.size});
            }
        }
    }
}

} // namespace creator::ai
