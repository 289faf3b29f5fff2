#pragma once

#include "assets/scenes/outline.hpp"

#include <creator/prefab.hpp>

#include <map>
#include <unordered_set>

namespace creator::assets {

/// How a document spells its records, and the ids that it uses.
struct RecordSurvey {
    RecordSurvey(const Document& document, const Outline& outline);

    /// Takes in the ids of an entity's record that has come or changed since.
    void note_later(const DataNode& entity);

    bool is_later = false;
    bool has_old_scripts = false;
    /// No rule gives a type's UUID, so it can only come from another record.
    std::map<std::string, std::string, std::less<>> type_uuids;
    /// Those of the document, sorted, and those given since.
    std::vector<std::uint64_t> ids;
    std::unordered_set<std::uint64_t> later_ids;
    std::uint64_t seed = 0;
};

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
    [[nodiscard]] DataNode record(std::string_view type, std::string_view name);

    std::shared_ptr<RecordSurvey> survey_;
};

/// A number under a key, or 0.
[[nodiscard]] std::uint64_t id_under(const DataNode& record, std::string_view key);

} // namespace creator::assets
