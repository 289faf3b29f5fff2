#pragma once

#include "assets/scenes/kept_outline.hpp"

#include <deque>

namespace creator::assets {

/// One edit of a scene's or a prefab's document. Changes of hierarchy go to the outline, and `commit` writes them back.
/// Whatever names no fitting record throws std::invalid_argument.
class SceneEditor {
public:
    explicit SceneEditor(Document& document);

    [[nodiscard]] const Outline& outline() const { return outline_; }
    [[nodiscard]] DataNode& node(std::uint32_t record) const;
    [[nodiscard]] std::uint32_t parent_at(const DataPath& path) const;

    /// A new record, which has no parent until `attach`. Its `m_rootIndex` is a record's number, not an index.
    std::uint32_t add(DataNode node);
    void detach(std::uint32_t record);
    void attach(std::uint32_t record, std::uint32_t parent, std::size_t position);
    /// Rewrites the flags of a subtree whose parent was active, or not, and now is as `now` says.
    /// `enabled` is a new flag for its top.
    void move_flags(std::uint32_t top, bool was, bool now, std::optional<bool> enabled = {}) const;

    /// Gives the new path of a record, and ends the edit.
    DataPath commit(std::uint32_t record);

private:
    [[nodiscard]] bool can_commit_in_place() const;
    void commit_in_place();
    void append_added(DataNode& list);
    void commit_nested(const std::vector<std::uint32_t>& order);
    void commit_linked(const std::vector<std::uint32_t>& order);
    void store_links(std::uint32_t record, const std::vector<std::int64_t>& indices) const;
    void store_list(DataNode& owner, std::string_view key, const std::vector<std::uint32_t>& records);

    Document* document_;
    KeptOutline::State* kept_;
    std::shared_ptr<Outline> shared_outline_;
    Outline& outline_;
    /// The records whose parent or children have changed, and those that now have no parent.
    std::vector<std::uint32_t> relinked_;
    std::vector<std::uint32_t> detached_;
    /// New records, and replaced lists whose records may not have moved yet.
    std::deque<DataNode> added_;
    /// The records that the document had.
    std::size_t old_count_;
};

/// Whether edits have left a scene with gaps among its indices, which CreatorEngine does not allow.
[[nodiscard]] bool awaits_numbering(const Document& document);
/// The outline of a document whose hierarchy reads without errors.
[[nodiscard]] Outline require_outline(const Document& document);
[[nodiscard]] std::uint32_t entity_at(const Outline& outline, const DataPath& path);
[[nodiscard]] bool own_flag_of(const DataNode& record, bool owner_is_active);
/// Whether the record and all its ancestors are enabled.
[[nodiscard]] bool is_active_in(const Outline& outline, std::uint32_t record);
/// The same for the owner of a component. An override that adds components counts as active.
[[nodiscard]] bool is_owner_active(const Outline& outline, const DataPath& owner);
/// The path of the entity, or override, that owns the component at `path`, or nothing if no component is there.
[[nodiscard]] std::optional<DataPath> owner_of_component(const Document& document, const DataPath& path);
void store_own_flag(DataNode& record, bool enabled, bool owner_is_active);

} // namespace creator::assets
