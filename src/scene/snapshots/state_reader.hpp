#pragma once

#include "scene/snapshots/snapshot_data.hpp"

#include <creator/state.hpp>

#include <map>

namespace creator::detail {

/// Gives back a snapshot's values by name. No bytes make it read out of bounds, and after a failure it finds nothing.
class StateReader final : public StateVisitor {
public:
    explicit StateReader(const SnapshotData& data);

    /// Whose state follows. The text must last.
    void set_owner(std::string_view owner) { owner_ = owner; }
    /// Calls `visit()` in the scope of a group that `block` gave. True if it asked for a value that was not there.
    template <class Visit>
    bool inside(Bytes group, Visit&& visit)
    {
        const std::size_t misses = misses_;
        scopes_.push_back({group});
        visit();
        close_group();
        return misses_ != misses;
    }
    /// Takes the scope's entries that nothing has asked for, each with its name.
    [[nodiscard]] std::multimap<std::string_view, Bytes> take_rest();
    /// The error, or else the losses.
    void report(Diagnostics& diagnostics) const;

    void bytes(std::string_view name, std::span<std::byte> memory) override;
    void text(std::string_view name, std::string& text) override;
    void field(const FieldInfo& field, Value& value) override { value = read_field(field, 0); }
    std::optional<Bytes> block(std::string_view name, Bytes /*memory*/) override { return take(name); }
    [[nodiscard]] bool has(std::string_view name) const override;
    void skip_rest() override { scopes_.back() = {}; }
    void lose(std::string_view what) override;
    void fail(std::string_view cause, std::string_view remedy = {}) override;
    [[nodiscard]] bool has_failed() const override { return failure_.has_value(); }

private:
    struct Entry {
        std::string_view name;
        Bytes bytes;
        Bytes rest;
    };
    struct Scope {
        Bytes unread;
        /// Once a name comes out of turn, all that is unread goes here.
        std::unique_ptr<std::multimap<std::string_view, Bytes>> by_name = nullptr;
    };

    bool open_group(std::string_view name) override;
    void close_group() override;
    bool make_room(std::size_t bytes) override;
    std::shared_ptr<const void> keep(std::string_view name, const std::type_info& type,
                                     const std::shared_ptr<const void>& object) override;

    [[nodiscard]] bool read_entry(Bytes from, Entry& entry) const;
    std::multimap<std::string_view, Bytes>& index_scope() const;
    [[nodiscard]] std::optional<Bytes> take(std::string_view name);
    [[nodiscard]] std::optional<Bytes> find(std::string_view name);

    // In saved_fields.cpp. Each gives an empty value for what has no match.
    [[nodiscard]] Value read_field(const FieldInfo& field, int depth);
    [[nodiscard]] Value read_value(std::string_view name, const DataType& type, Bytes saved, int depth);
    [[nodiscard]] Parts read_parts(std::string_view name, const DataType& type, int depth);

    const SnapshotData* data_;
    /// Those whose numbers take one byte.
    std::span<const std::string> short_names_;
    std::string_view owner_;
    mutable std::vector<Scope> scopes_;
    mutable std::optional<Diagnostic> failure_;
    std::size_t misses_ = 0;
    /// The bytes that items of lists may still take.
    std::size_t room_;
    /// Each with its count, and the order in which they came.
    std::map<std::string, std::size_t> losses_;
    std::vector<const std::pair<const std::string, std::size_t>*> loss_order_;
    std::size_t unlisted_losses_ = 0;
};

} // namespace creator::detail
