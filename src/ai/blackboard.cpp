#include "ai/board.hpp"

#include <cstring>

namespace creator {

const std::uint32_t* Blackboard::read_slowly(const char* key, std::size_t size, ValueType type) const
{
    thread_local ai::Cell result;
    const std::optional<ai::Board> board = ai::Board::of(*this);
    result = board ? board->read({key, size}, type) : ai::Cell{};
    return result.payload.data();
}

void Blackboard::write_slowly(const char* key, std::size_t size, ValueType type, const void* value) const
{
    if (const std::optional<ai::Board> board = ai::Board::of(*this)) {
        ai::Cell cell{static_cast<std::uint32_t>(type)};
        std::memcpy(cell.payload.data(), value, ai::payload_words(type) * sizeof(std::uint32_t));
        board->write({key, size}, cell);
    }
}

std::string_view Blackboard::get_string(Name key) const
{
    const std::optional<ai::Board> board = ai::Board::of(*this);
    return board ? board->strings().text(read<std::uint32_t>(key, ValueType::String)) : std::string_view();
}

EntityRef Blackboard::get_entity(Name key) const
{
    return detail::load_payload<EntityRef>(read_slowly(key.text.data(), key.text.size(), ValueType::Entity));
}

void Blackboard::set_string(Name key, std::string_view value) const
{
    if (const std::optional<ai::Board> board = ai::Board::of(*this)) {
        board->write(key.text, ai::Cell::of(ValueType::String, board->strings().intern(value)));
    }
}

void Blackboard::set_entity(Name key, EntityRef value) const
{
    set(key, value);
}

ValueType Blackboard::type_of(Name key) const
{
    const std::optional<ai::Board> board = ai::Board::of(*this);
    return board ? board->read(key.text, ValueType::None).type() : ValueType::None;
}

Value Blackboard::get(Name key) const
{
    const std::optional<ai::Board> board = ai::Board::of(*this);
    return board ? ai::to_value(board->read(key.text, ValueType::None), board->strings()) : Value();
}

void Blackboard::set(Name key, const Value& value) const
{
    if (const std::optional<ai::Board> board = ai::Board::of(*this)) {
        board->write(key.text, ai::to_cell(value, board->strings()));
    }
}

std::vector<std::string> Blackboard::keys() const
{
    const std::optional<ai::Board> board = ai::Board::of(*this);
    return board ? board->keys() : std::vector<std::string>();
}

} // namespace creator
