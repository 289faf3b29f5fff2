#pragma once

#include "assets/scenes/outline.hpp"

#include <creator/prefab.hpp>

#include <unordered_set>

namespace creator::assets {

/// Makes records as CreatorEngine would write them into one document: in its spelling, with unused ids.
class RecordFactory {
public:
    RecordFactory(const Document& document, const Outline& outline);

    [[nodiscard]] std::uint64_t unused_id();
    [[nodiscard]] DataNode entity(std::string_view name);
    [[nodiscard]] DataNode component(std::string_view type, TypeKind kind);
    /// The entity's transform, which is added if it has none.
    DataNode& transform_of(DataNode& entity);
    /// Puts an entity record of another document into this one's spelling.
    void respell(DataNode& entity);

private:
    void note_id(std::uint64_t id);
    [[nodiscard]] DataNode record(std::string_view type, std::string_view name);

    const Outline* outline_;
    bool later_ = false;
    bool old_scripts_ = false;
    /// Those of the document, sorted, and those given since.
    std::vector<std::uint64_t> ids_;
    std::unordered_set<std::uint64_t> given_ids_;
    std::uint64_t seed_;
};

/// A number under a key, or 0.
[[nodiscard]] std::uint64_t id_under(const DataNode& record, std::string_view key);

} // namespace creator::assets
