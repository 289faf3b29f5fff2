#include "ai/board.hpp"

#include "ai/literals.hpp"
#include "ai/tracer.hpp"

#include <creator/spelling.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace creator::ai {
namespace {

/// More warnings than this about one tree's keys mean that scripts make the keys up.
constexpr std::size_t most_key_warnings = 256;

std::uint64_t hash_key(const Key& key)
{
    return hash_name(key.name) + key.scope;
}

} // namespace

std::optional<Board> Board::of(const Blackboard& view)
{
    if (view.keys_->plan == nullptr) {
        return std::nullopt;
    }
    return Board(agent_of(view), view.keys_->scope);
}

Cell Board::peek_slot(std::uint32_t slot) const
{
    Cell cell;
    if (const std::uint32_t offset = plan_.layout.slot(slot).offset; offset < agent_.cells.size) {
        const std::uint32_t* words = agent_.cells.words + offset;
        cell.tag = words[0];
        std::copy_n(words + 1, cell.tag != 0 ? payload_words(cell.type()) : 0, cell.payload.begin());
    }
    return cell;
}

Cell Board::peek(const Key& key) const
{
    const Cell cell = key.slot != none ? peek_slot(key.slot) : Cell{};
    if (cell.tag != 0 || !agent_.has_spare_cells) {
        return cell;
    }
    const auto& spares = plan_.store->spare_cells(agent_);
    const auto found = spares.find(hash_key(key));
    return found == spares.end() ? Cell{} : found->second.cell;
}

Cell Board::resolve(Cell cell) const
{
    const World& world = plan_.store->world();
    if (cell.type() == ValueType::Entity && cell.string_id() != 0 && !world.is_alive(cell.as<EntityRef>())) {
        detail::store_payload(cell.payload.data(), world.find(strings().text(cell.string_id())));
    }
    return cell;
}

Cell Board::fetch(const Key& key) const
{
    const Cell stored = peek(key);
    const Cell cell = resolve(stored);
    if (cell != stored) {
        store(key, cell);
    }
    if (agent_.has(Agent::Traced)) {
        plan_.store->tracer(agent_)->read(plan_.layout.path(key.scope).append(key.name), to_value(cell, strings()));
    }
    return cell;
}

Cell Board::read(std::string_view name, ValueType type) const
{
    const Key key = plan_.layout.find(scope_, name);
    const Cell cell = fetch(key);
    if (type == ValueType::None || cell.type() == type) {
        return cell;
    }
    if (type == ValueType::String && cell.string_id() != 0) {
        return Cell::of(type, cell.string_id());
    }
    warn_of_misread(key, type, cell.type());
    return {};
}

Cell Board::read_port(const BoundPort& port, bool is_input) const
{
    if (port.slot == none) {
        return resolve(port.literal);
    }
    const Key key = plan_.layout.key_of(port.slot);
    const Cell cell = is_input ? fetch(key) : resolve(peek(key));
    if (cell.type() == port.type || (port.type == ValueType::None && cell.tag != 0)) {
        return cell;
    }
    if (port.type == ValueType::Float && cell.type() == ValueType::Int) {
        return Cell::of(ValueType::Float, static_cast<float>(cell.number()));
    }
    if (is_input && port.type == ValueType::String && is_numeric(cell.type())) {
        NumberText room;
        return Cell::of(ValueType::String, strings().intern(number_text(cell.type(), cell.number(), room)));
    }
    if (is_input && port.type != ValueType::None) {
        warn_of_misread(key, port.type, cell.type());
    }
    return resolve(port.literal);
}

void Board::write(std::string_view name, const Cell& cell) const
{
    BoardLayout& layout = plan_.layout;
    store_traced(cell.tag != 0 ? layout.find_or_add(scope_, name, cell.type()) : layout.find(scope_, name), cell);
}

void Board::write_port(const BoundPort& port, const Cell& cell) const
{
    if (port.slot != none) {
        store_traced(plan_.layout.key_of(port.slot), cell);
    }
}

void Board::store_traced(const Key& key, const Cell& cell) const
{
    if (agent_.has(Agent::Traced)) {
        plan_.store->tracer(agent_)->wrote(plan_.layout.path(key.scope).append(key.name),
                                           to_value(resolve(peek(key)), strings()), to_value(resolve(cell), strings()));
    }
    store(key, cell);
    if (key.slot != none && agent_.state != nullptr) {
        for (const std::uint32_t watcher : plan_.layout.slot(key.slot).watchers) {
            agent_.state[watcher] = std::byte{1};
        }
    }
}

void Board::store(const Key& key, const Cell& cell) const
{
    const std::uint32_t size = cell.tag != 0 ? payload_words(cell.type()) : 0;
    bool stored = cell.tag == 0;
    if (key.slot != none) {
        const BoardLayout::Slot& slot = plan_.layout.slot(key.slot);
        if (slot.offset >= agent_.cells.size) {
            plan_.store->grow_cells(agent_);
        }
        std::uint32_t* words = agent_.cells.words + slot.offset;
        stored = size <= slot.capacity;
        words[0] = stored ? cell.tag : 0;
        std::copy_n(cell.payload.begin(), stored ? size : 0, words + 1);
    }
    if (stored && agent_.has_spare_cells) {
        plan_.store->spare_cells(agent_).erase(hash_key(key));
    } else if (!stored) {
        SpareCell& spare = plan_.store->spare_cells(agent_)[hash_key(key)];
        spare.scope = key.scope;
        spare.name = key.name;
        spare.cell = cell;
    }
}

void Board::warn_of_misread(const Key& key, ValueType wanted, ValueType found) const
{
    if (plan_.warned.size() >= most_key_warnings || !plan_.warned.insert(hash_key(key)).second) {
        return;
    }
    World& world = plan_.store->world();
    const std::string subject =
        fmt::format("'{}' read the blackboard key '{}{}' as {}", world.name(world.owner(agent_.component)),
                    plan_.layout.path(key.scope), key.name, to_string(wanted));
    SourceLocation where{plan_.blackboard != nullptr ? plan_.blackboard->file
                         : plan_.tree != nullptr     ? plan_.tree->file
                                                     : ""};
    if (found != ValueType::None) {
        world.report({Severity::Warning, std::move(where),
                      fmt::format("{}, but its type is {}", subject, to_string(found)),
                      "it gets the default; read and write a key as one type"});
        return;
    }
    const std::optional<std::string> nearest = nearest_name(key.name, keys());
    world.report({Severity::Warning, std::move(where), subject + ", but there is no such key",
                  nearest ? fmt::format("did you mean '{}'?", *nearest)
                          : "it gets the default; add the key to the blackboard, or ask whether it exists"});
}

std::vector<std::string> Board::keys() const
{
    std::vector<std::string> names;
    for (const auto& [name, slot] : plan_.layout.names(scope_)) {
        if (!name.starts_with('@') && peek_slot(slot).tag != 0) {
            names.push_back(name);
        }
    }
    if (agent_.has_spare_cells) {
        for (const auto& [hash, spare] : plan_.store->spare_cells(agent_)) {
            if (plan_.layout.find(scope_, spare.name).scope == spare.scope) {
                names.push_back(spare.name);
            }
        }
    }
    return names;
}

void Board::visit_state(StateVisitor& visitor) const
{
    for_each_value([&](const Key& key, const Cell& cell) {
        visitor.derived(key.name, hash_key(key));
        if (cell.string_id() != 0) {
            visitor.derived(key.name, cell.tag);
            visitor.derived(key.name, strings().text(cell.string_id()));
        } else {
            visitor.derived(key.name, cell);
        }
    });
}

std::vector<CarriedValue> Board::changed_values() const
{
    std::vector<CarriedValue> values;
    for_each_value([&](const Key& key, const Cell& cell) {
        const BoardLayout::Slot* slot = key.slot != none ? &plan_.layout.slot(key.slot) : nullptr;
        if (slot == nullptr || cell.unresolved() != slot->initial) {
            values.push_back(
                {key.scope, std::string(key.name), cell, slot != nullptr ? slot->initial.type() : ValueType::None});
        }
    });
    return values;
}

void Board::restore(const std::vector<CarriedValue>& values, const BoardLayout& old) const
{
    for (const CarriedValue& value : values) {
        const std::uint32_t scope = plan_.layout.matching_scope(old, value.scope);
        if (scope == none) {
            continue;
        }
        const Key key = plan_.layout.find_or_add(scope, value.name, value.cell.type());
        const ValueType declared = key.slot != none ? plan_.layout.slot(key.slot).initial.type() : ValueType::None;
        if (declared == ValueType::None || declared == value.declared || declared == value.cell.type()) {
            store(key, value.cell);
        }
    }
}

} // namespace creator::ai
