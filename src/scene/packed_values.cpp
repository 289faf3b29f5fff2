#include <creator/packed_values.hpp>

#include <creator/component_type.hpp>

#include <array>
#include <cstring>
#include <utility>

namespace creator {
namespace {

static_assert(std::variant_size_v<Value> == 13, "C#'s ValueTag lists the alternatives");

template <class T>
void put_packed(std::vector<char>& bytes, std::size_t tag, const T& content)
{
    std::array<char, 1 + sizeof content> packed{static_cast<char>(tag)};
    std::memcpy(packed.data() + 1, &content, sizeof content);
    bytes.insert(bytes.end(), packed.begin(), packed.end());
}

Value take_value(const char*& cursor);

template <class T>
T take_packed(const char*& cursor)
{
    T content{};
    if constexpr (std::is_same_v<T, std::string>) {
        const auto size = take_packed<std::uint32_t>(cursor);
        content.assign(std::exchange(cursor, cursor + size), size);
    } else if constexpr (std::is_same_v<T, Parts>) {
        content.items.resize(take_packed<std::uint32_t>(cursor));
        for (Value& part : content.items) {
            part = take_value(cursor);
        }
    } else if constexpr (!std::is_same_v<T, std::monostate>) {
        std::memcpy(&content, std::exchange(cursor, cursor + sizeof content), sizeof content);
    }
    return content;
}

template <class... Alternatives>
constexpr auto takers_of(std::type_identity<std::variant<Alternatives...>> /*value*/)
{
    return std::array{+[](const char*& cursor) { return Value(take_packed<Alternatives>(cursor)); }...};
}

Value take_value(const char*& cursor)
{
    static constexpr auto takers = takers_of(std::type_identity<Value>());
    const auto tag = static_cast<unsigned char>(*cursor++);
    return takers[tag](cursor);
}

} // namespace

void pack(const Value& value, std::vector<char>& bytes, std::span<const EntityRef> entities)
{
    std::visit(
        [&]<class T>(const T& held) {
            if constexpr (std::is_same_v<T, std::monostate>) {
                bytes.push_back(0);
            } else if constexpr (std::is_same_v<T, std::string>) {
                put_packed(bytes, value.index(), static_cast<std::uint32_t>(held.size()));
                bytes.insert(bytes.end(), held.begin(), held.end());
            } else if constexpr (std::is_same_v<T, Parts>) {
                put_packed(bytes, value.index(), static_cast<std::uint32_t>(held.items.size()));
                for (const Value& part : held.items) {
                    pack(part, bytes, entities);
                }
            } else if constexpr (std::is_same_v<T, EntityRef>) {
                put_packed(bytes, value.index(), ComponentRecipe::remap(held, entities));
            } else {
                put_packed(bytes, value.index(), held);
            }
        },
        value);
}

Value unpack(NativeText bytes)
{
    return take_value(bytes.data);
}

DataType DescribedStructs::read_type(const Value& description)
{
    const std::span<const Value> parts = parts_of(description);
    DataType type = static_cast<FieldType>(std::get<std::int32_t>(parts[0]));
    type.name = std::get<std::string>(parts[1]);
    type.least = std::get<double>(parts[2]);
    type.greatest = std::get<double>(parts[3]);
    type.is_flags = std::get<bool>(parts[4]);
    for (const Value& choice : parts_of(parts[5])) {
        type.choices.push_back(
            {std::get<std::string>(parts_of(choice)[0]), std::get<std::int64_t>(parts_of(choice)[1])});
    }
    for (const Value& part : parts_of(parts[6])) {
        type.parts.push_back(read_type(part));
    }
    if (type.kind == FieldType::Struct) {
        std::vector<FieldInfo>& members = structs_[type.name];
        // Only the first mention of a struct gives its fields.
        if (std::holds_alternative<Parts>(parts[7])) {
            members = read_fields(parts[7]);
        }
        type.members = &members;
    }
    return type;
}

std::vector<FieldInfo> DescribedStructs::read_fields(const Value& list)
{
    std::vector<FieldInfo> fields;
    for (const Value& field : parts_of(list)) {
        const std::span<const Value> parts = parts_of(field);
        fields.push_back({std::get<std::string>(parts[0]), read_type(parts[1]), texts_of(parts[2]),
                          std::get<std::string>(parts[3]), std::get<std::string>(parts[4])});
        if (const std::span<const Value> bounds = parts_of(parts[5]); !bounds.empty()) {
            fields.back().type.innermost().slider = Interval{std::get<double>(bounds[0]), std::get<double>(bounds[1])};
        }
    }
    return fields;
}

std::vector<std::string> texts_of(const Value& list)
{
    std::vector<std::string> texts;
    for (const Value& text : parts_of(list)) {
        texts.push_back(std::get<std::string>(text));
    }
    return texts;
}

} // namespace creator
