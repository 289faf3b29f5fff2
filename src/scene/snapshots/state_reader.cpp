#include "scene/snapshots/state_reader.hpp"

#include <creator/detail/prefetch.hpp>
#include <creator/frozen_state.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace creator::detail {
namespace {

constexpr std::size_t most_listed_losses = 200;
/// Indexing a scope takes far more memory than its entries do. This is for all open scopes together.
constexpr std::size_t most_indexed_entries = std::size_t{1} << 20;
/// An item of two bytes may stand for hundreds in memory. All items together get this much, and so much for each byte.
constexpr std::size_t least_room = std::size_t{64} << 20;
constexpr std::size_t room_for_a_byte = 16;
constexpr std::string_view usual_remedy = "load another save";

bool read_number(Bytes& from, std::uint32_t& number)
{
    if (from.empty()) {
        return false;
    }
    number = static_cast<std::uint32_t>(from.front());
    from = from.subspan(1);
    if (number == long_number) [[unlikely]] {
        if (from.size() < sizeof number) {
            return false;
        }
        std::memcpy(&number, from.data(), sizeof number);
        from = from.subspan(sizeof number);
    }
    return true;
}

/// Messages quote names from the file, which must not steer a terminal or flood it.
std::string tamed(std::string text)
{
    text.resize(std::min<std::size_t>(text.size(), 1000));
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, '?');
    return text;
}

} // namespace

StateReader::StateReader(const SnapshotData& data)
    : StateVisitor(Purpose::Restore),
      data_(&data),
      short_names_(data.names.data(), std::min<std::size_t>(data.names.size(), long_number)),
      room_(data.is_from_bytes ? least_room + (room_for_a_byte * data.state.size()) : SIZE_MAX)
{
    scopes_.push_back({bytes_of(data.state)});
}

bool StateReader::read_entry(Bytes from, Entry& entry) const
{
    std::uint32_t name = 0;
    std::uint32_t size = 0;
    if (failure_ || !read_number(from, name) || !read_number(from, size) || name >= data_->names.size() ||
        size > from.size()) {
        return false;
    }
    entry = {data_->names[name], from.first(size), from.subspan(size)};
    return true;
}

std::multimap<std::string_view, Bytes>& StateReader::index_scope() const
{
    Scope& scope = scopes_.back();
    if (!scope.by_name) {
        scope.by_name = std::make_unique<std::multimap<std::string_view, Bytes>>();
    }
    std::size_t indexed = 0;
    for (const Scope& open : scopes_) {
        indexed += open.by_name ? open.by_name->size() : 0;
    }
    for (Entry entry; indexed < most_indexed_entries && read_entry(scope.unread, entry); ++indexed) {
        scope.by_name->emplace(entry.name, entry.bytes);
        scope.unread = entry.rest;
    }
    if (!scope.unread.empty() && !failure_) {
        failure_ = {Severity::Error, {data_->file}, "the snapshot is damaged", std::string(usual_remedy)};
    }
    if (failure_) {
        scope.unread = {};
        scope.by_name->clear();
    }
    return *scope.by_name;
}

std::optional<Bytes> StateReader::take(std::string_view name)
{
    // Nearly every entry comes in its turn, and has a byte each for its name and its size.
    if (Bytes& unread = scopes_.back().unread; unread.size() >= 2 && !failure_) [[likely]] {
        prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(unread.data()) + 1024));
        const auto number = static_cast<std::size_t>(unread[0]);
        const auto size = static_cast<std::size_t>(unread[1]);
        if (number < short_names_.size() && size < long_number && size + 2 <= unread.size() &&
            are_same_name(short_names_[number], name)) [[likely]] {
            return std::exchange(unread, unread.subspan(size + 2)).subspan(2, size);
        }
    }
    return find(name);
}

std::optional<Bytes> StateReader::find(std::string_view name)
{
    Scope& scope = scopes_.back();
    if (Entry entry; read_entry(scope.unread, entry) && entry.name == name) {
        scope.unread = entry.rest;
        return entry.bytes;
    }
    if (!scope.unread.empty() || scope.by_name) {
        auto& entries = index_scope();
        if (const auto found = entries.lower_bound(name); found != entries.end() && found->first == name) {
            return entries.extract(found).mapped();
        }
    }
    ++misses_;
    return std::nullopt;
}

bool StateReader::has(std::string_view name) const
{
    const Scope& scope = scopes_.back();
    if (Entry entry; read_entry(scope.unread, entry) && entry.name == name) {
        return true;
    }
    return (!scope.unread.empty() || scope.by_name) && index_scope().contains(name);
}

std::multimap<std::string_view, Bytes> StateReader::take_rest()
{
    return std::exchange(index_scope(), {});
}

void StateReader::bytes(std::string_view name, std::span<std::byte> memory)
{
    const std::optional<Bytes> saved = take(name);
    if (saved && saved->size() != memory.size()) {
        lose(fmt::format("'{}' has changed its type", name));
    } else if (saved && !memory.empty()) {
        std::memcpy(memory.data(), saved->data(), memory.size());
    }
}

void StateReader::text(std::string_view name, std::string& text)
{
    if (const std::optional<Bytes> saved = take(name)) {
        text = chars_of(*saved);
    }
}

bool StateReader::open_group(std::string_view name)
{
    const std::optional<Bytes> saved = take(name);
    if (saved) {
        scopes_.push_back({*saved});
    }
    return saved.has_value();
}

void StateReader::close_group()
{
    if (const Scope& scope = scopes_.back(); !scope.unread.empty() || scope.by_name) [[unlikely]] {
        for (const auto& [name, unused] : index_scope()) {
            lose(fmt::format("'{}' is gone", name));
        }
    }
    scopes_.pop_back();
}

bool StateReader::make_room(std::size_t bytes)
{
    if (bytes > room_) {
        fail("it would take far more memory than a game's own");
    }
    room_ -= std::min(bytes, room_);
    return !failure_;
}

std::shared_ptr<const void> StateReader::keep(std::string_view name, const std::type_info& type,
                                              const std::shared_ptr<const void>& /*object*/)
{
    if (data_->is_from_bytes && type == typeid(FrozenGroup)) {
        return nullptr;
    }
    std::uint32_t index = UINT32_MAX;
    value(name, index);
    return index < data_->kept.size() && *data_->kept[index].type == type ? data_->kept[index].object : nullptr;
}

void StateReader::lose(std::string_view what)
{
    std::string text = tamed(fmt::format("{}{}{}", owner_, owner_.empty() ? "" : ": ", what));
    if (losses_.size() == most_listed_losses && !losses_.contains(text)) {
        ++unlisted_losses_;
    } else if (auto& loss = *losses_.try_emplace(std::move(text)).first; ++loss.second == 1) {
        loss_order_.push_back(&loss);
    }
}

void StateReader::fail(std::string_view cause, std::string_view remedy)
{
    if (!failure_) {
        failure_ = {Severity::Error,
                    {data_->file},
                    tamed(fmt::format("the snapshot is refused: {}{}{}", owner_, owner_.empty() ? "" : ": ", cause)),
                    std::string(remedy.empty() ? usual_remedy : remedy)};
    }
}

void StateReader::report(Diagnostics& diagnostics) const
{
    if (failure_) {
        return diagnostics.add(*failure_);
    }
    for (const auto* loss : loss_order_) {
        diagnostics.warning({data_->file},
                            fmt::format("not restored: {}{}", loss->first,
                                        loss->second > 1 ? fmt::format(" ({} times)", loss->second) : ""),
                            {});
    }
    if (unlisted_losses_ != 0) {
        diagnostics.warning({data_->file}, fmt::format("not restored: {} more", unlisted_losses_), {});
    }
}

} // namespace creator::detail
