#include "scene/snapshots/state_writer.hpp"

#include <creator/frozen_state.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <stdexcept>

namespace creator::detail {
namespace {

/// A crowd that fails, each with its own name in the text, must not fill the log.
constexpr std::size_t most_save_failures = 20;
/// These outer groups get a long size from the start, so that closing them moves nothing.
constexpr std::size_t large_group_levels = 2;

} // namespace

StateWriter::StateWriter(SnapshotData& data, Diagnostics& failures, std::size_t expected_size)
    : StateVisitor(Purpose::Save), data_(&data), failures_(&failures)
{
    data.state.resize(expected_size + (expected_size / 32));
    data.names.resize(std::max<std::size_t>(data.names.size(), 1));
    for (std::uint32_t number = 0; number < data.names.size(); ++number) {
        numbers_[data.names[number]] = number;
    }
}

void StateWriter::finish()
{
    data_->state.resize(size_);
    if (data_->state.capacity() > size_ + (size_ / 8)) {
        data_->state.shrink_to_fit();
    }
}

void StateWriter::grow(std::size_t count)
{
    // The rest of a file is far smaller than the margin.
    constexpr std::size_t most = limits::snapshot_bytes - (limits::snapshot_bytes / 16);
    if (count > most || size_ > most - count) {
        throw std::length_error(fmt::format("a snapshot holds at most {} MB", most >> 20));
    }
    data_->state.resize(std::min(most, std::max(size_ + count, 2 * size_) + 4096));
}

void StateWriter::append(Bytes memory)
{
    if (!memory.empty()) {
        std::memcpy(extend(memory.size()), memory.data(), memory.size());
    }
}

void StateWriter::put_number(std::size_t number)
{
    *extend(1) = static_cast<char>(std::min<std::size_t>(number, long_number));
    if (number >= long_number) {
        const auto whole = static_cast<std::uint32_t>(number);
        append(std::as_bytes(std::span(&whole, 1)));
    }
}

void StateWriter::put_heading(std::string_view name, std::size_t size)
{
    std::uint32_t& number = guesses_[(reinterpret_cast<std::uintptr_t>(name.data()) * 0x9e3779b97f4a7c15U) >> 56U];
    if (!are_same_name(data_->names[number], name)) [[unlikely]] {
        number = number_of(name);
    }
    if (number < long_number && size < long_number) [[likely]] {
        const std::array heading{static_cast<char>(number), static_cast<char>(size)};
        std::memcpy(extend(heading.size()), heading.data(), heading.size());
    } else {
        put_number(number);
        put_number(size);
    }
}

std::uint32_t StateWriter::number_of(std::string_view name)
{
    if (const auto known = numbers_.find(name); known != numbers_.end()) {
        return known->second;
    }
    if (data_->names.size() == most_state_names) {
        throw std::length_error(fmt::format("a snapshot's values have at most {} names", most_state_names));
    }
    const auto number = static_cast<std::uint32_t>(data_->names.size());
    return numbers_[data_->names.emplace_back(name)] = number;
}

void StateWriter::put(std::string_view name, Bytes memory)
{
    put_heading(name, memory.size());
    append(memory);
}

std::optional<Bytes> StateWriter::block(std::string_view name, Bytes memory)
{
    put(name, memory);
    return std::nullopt;
}

bool StateWriter::open_group(std::string_view name)
{
    put_heading(name, open_groups_.size() < large_group_levels ? long_number : 0);
    open_groups_.push_back(size_);
    return true;
}

void StateWriter::close_group()
{
    const std::size_t start = open_groups_.back();
    open_groups_.pop_back();
    const auto size = static_cast<std::uint32_t>(size_ - start);
    if (open_groups_.size() < large_group_levels) {
        std::memcpy(&data_->state[start - sizeof size], &size, sizeof size);
        return;
    }
    data_->state[start - 1] = static_cast<char>(std::min(size, long_number));
    if (size >= long_number) {
        char* contents = extend(sizeof size) - size;
        std::memmove(contents + sizeof size, contents, size);
        std::memcpy(contents, &size, sizeof size);
    }
}

std::shared_ptr<const void> StateWriter::keep(std::string_view name, const std::type_info& type,
                                              const std::shared_ptr<const void>& object)
{
    auto index = static_cast<std::uint32_t>(data_->kept.size());
    std::vector<std::size_t> path;
    if (type == typeid(FrozenGroup)) {
        path = open_groups_;
        path.push_back(size_);
        std::adjacent_difference(path.begin(), path.end(), path.begin());
    }
    data_->kept.push_back({&type, object, std::move(path)});
    value(name, index);
    return nullptr;
}

void StateWriter::put_value(std::string_view name, const DataType& type, const Value& value, int depth)
{
    const auto tag = [this](auto code) { *extend(1) = static_cast<char>(code); };
    open_group(name);
    std::visit(
        [&]<class T>(const T& held) {
            if constexpr (std::is_same_v<T, Parts>) {
                tag(type.kind == FieldType::Struct ? ValueTag::Struct
                    : type.kind == FieldType::Map  ? ValueTag::Map
                                                   : ValueTag::List);
                put_parts(type, held, depth + 1);
            } else if constexpr (std::is_same_v<T, std::string>) {
                tag(value.index());
                append(bytes_of(held));
            } else if constexpr (std::is_same_v<T, std::monostate>) {
                tag(value.index());
            } else {
                if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
                    if (!type.choices.empty()) {
                        const auto number = static_cast<std::int64_t>(held);
                        tag(ValueTag::Choice);
                        append(std::as_bytes(std::span(&number, 1)));
                        return append(bytes_of(to_text(type, value)));
                    }
                }
                tag(value.index());
                append(std::as_bytes(std::span(&held, 1)));
            }
        },
        value);
    close_group();
}

void StateWriter::put_parts(const DataType& type, const Parts& parts, int depth)
{
    if (depth > deepest_saved_value) {
        return fail(fmt::format("a field is nested more than {} deep", deepest_saved_value), "keep it flatter");
    }
    for (std::size_t i = 0; i < parts.items.size(); ++i) {
        const Value& part = parts.items[i];
        if (type.kind == FieldType::Struct) {
            put_value(type.members->at(i).name, type.members->at(i).type, part, depth);
        } else if (type.kind == FieldType::Map) {
            put_value("", type.parts.at(0), std::get<Parts>(part).items.at(0), depth);
            put_value("", type.parts.at(1), std::get<Parts>(part).items.at(1), depth);
        } else {
            put_value("", type.parts.at(0), part, depth);
        }
    }
}

void StateWriter::fail(std::string_view cause, std::string_view remedy)
{
    std::string text = fmt::format("the game cannot be saved: {}{}{}", owner_, owner_.empty() ? "" : ": ", cause);
    if (said_.size() < most_save_failures && said_.insert(text).second) {
        failures_->error({}, std::move(text), std::string(remedy));
    }
}

} // namespace creator::detail
