#include "ai/member_ports.hpp"

#include "ai/executor.hpp"

#include <cstring>

namespace creator::ai {
namespace {

std::size_t member_size(ValueType type)
{
    return type == ValueType::Entity ? sizeof(EntityRef) : payload_words(type) * sizeof(std::uint32_t);
}

void set_member(void* member, const Cell& cell, const StringPool& strings)
{
    if (cell.type() == ValueType::Bool) {
        *static_cast<bool*>(member) = cell.payload[0] != 0;
    } else if (cell.type() == ValueType::String) {
        *static_cast<std::string*>(member) = strings.text(cell.string_id());
    } else if (cell.tag != 0) {
        std::memcpy(member, cell.payload.data(), member_size(cell.type()));
    }
}

Cell member_cell(const void* member, ValueType type, StringPool& strings)
{
    Cell cell{static_cast<std::uint32_t>(type)};
    if (type == ValueType::Bool) {
        cell.payload[0] = *static_cast<const bool*>(member) ? 1 : 0;
    } else if (type == ValueType::String) {
        cell.payload[0] = strings.intern(*static_cast<const std::string*>(member));
    } else {
        std::memcpy(cell.payload.data(), member, member_size(type));
    }
    return cell;
}

} // namespace

MemberPorts::MemberPorts(Executor& executor, void* object)
    : executor_(executor), object_(static_cast<std::byte*>(object))
{
    const NodeDefinition& definition = executor.definition();
    const std::span<const BoundPort> ports = executor.ports();
    const Board board = executor.board();
    executor.port_values().resize(definition.port_members.size());
    for (std::size_t i = 0; i < definition.port_members.size(); ++i) {
        const PortDirection direction = definition.type.ports[i].direction;
        Cell cell = board.read_port(ports[i], direction == PortDirection::Input);
        set_member(object_ + definition.port_members[i], cell, board.strings());
        if (cell.type() == ValueType::Entity) {
            cell = Cell::of(ValueType::Entity, cell.as<EntityRef>());
        }
        executor.port_values()[i] = cell;
    }
}

MemberPorts::~MemberPorts()
{
    const NodeDefinition& definition = executor_.definition();
    const std::span<const BoundPort> ports = executor_.ports();
    const Board board = executor_.board();
    for (std::size_t i = 0; i < definition.port_members.size(); ++i) {
        if (definition.type.ports[i].direction != PortDirection::Input && ports[i].slot != none) {
            const Cell cell = member_cell(object_ + definition.port_members[i], ports[i].type, board.strings());
            if (cell != executor_.port_values()[i]) {
                board.write_port(ports[i], cell);
            }
        }
    }
}

Flow tick_with_member_ports(void* object, NodeContext& context)
{
    Executor& executor = Executor::of(context);
    const MemberPorts ports(executor, object);
    return executor.definition().functions.tick(object, context);
}

} // namespace creator::ai
