#pragma once

#include "scene/snapshots/snapshot_data.hpp"

#include <creator/state.hpp>

#include <array>
#include <map>
#include <set>
#include <utility>

namespace creator::detail {

/// Appends what it is shown to a snapshot.
class StateWriter final : public StateVisitor {
public:
    StateWriter(SnapshotData& data, Diagnostics& failures, std::size_t expected_size);

    /// Whose state follows. The text must last.
    void set_owner(std::string_view owner) { owner_ = owner; }
    /// Cuts the state to its size.
    void finish();

    void bytes(std::string_view name, std::span<std::byte> memory) override { put(name, memory); }
    void text(std::string_view name, std::string& text) override { put(name, bytes_of(text)); }
    void field(const FieldInfo& field, Value& value) override { put_value(field.name, field.type, value, 0); }
    std::optional<Bytes> block(std::string_view name, Bytes memory) override;
    void fail(std::string_view cause, std::string_view remedy = {}) override;
    [[nodiscard]] bool has_failed() const override { return !said_.empty(); }

private:
    bool open_group(std::string_view name) override;
    void close_group() override;
    std::shared_ptr<const void> keep(std::string_view name, const std::type_info& type,
                                     const std::shared_ptr<const void>& object) override;

    void put(std::string_view name, Bytes memory);
    void put_value(std::string_view name, const DataType& type, const Value& value, int depth);
    void put_parts(const DataType& type, const Parts& parts, int depth);
    void put_number(std::size_t number);
    void append(Bytes memory);
    void put_heading(std::string_view name, std::size_t size);
    void grow(std::size_t count);
    [[nodiscard]] char* extend(std::size_t count)
    {
        if (count > data_->state.size() - size_) [[unlikely]] {
            grow(count);
        }
        return data_->state.data() + std::exchange(size_, size_ + count);
    }
    [[nodiscard]] std::uint32_t number_of(std::string_view name);

    SnapshotData* data_;
    Diagnostics* failures_;
    std::string_view owner_;
    std::set<std::string> said_;
    /// The part of the state that is in use.
    std::size_t size_ = 0;
    /// Where the bytes of each open group start.
    std::vector<std::size_t> open_groups_;
    std::map<std::string, std::uint32_t, std::less<>> numbers_;
    /// By the address of a name: the number that it probably has.
    std::array<std::uint32_t, 256> guesses_{};
};

} // namespace creator::detail
