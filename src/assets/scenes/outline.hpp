#pragma once

#include <creator/document.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace creator::assets {

inline constexpr std::string_view prefab_list_key = "PrefabNode";
inline constexpr std::string_view old_scene_list_key = "m_SceneObjects";
inline constexpr std::string_view later_scene_list_key = "m_Entities";
inline constexpr std::string_view persistent_list_key = "DontDestroyOnLoadObjects";
inline constexpr std::string_view source_key = "m_prefab";
inline constexpr std::string_view overrides_key = "m_overrides";
/// On a child of an instance: the inherited entity that it lies below.
inline constexpr std::string_view below_key = "m_below";

/// The hierarchy of a document's entity records, whether they nest, as in a prefab, or link by index, as in a scene.
/// It points into the document.
struct Outline {
    struct Record {
        const DataNode* node = nullptr;
        std::uint32_t parent = 0;
        std::vector<std::uint32_t> children;
        /// Whether it stands in `DontDestroyOnLoadObjects`.
        bool persistent = false;
        /// These two are noted as a scene is read: whether it names a source, and its `m_below`.
        bool is_instance = false;
        const DataNode* below = nullptr;
    };

    /// Nothing after an error.
    [[nodiscard]] static std::optional<Outline> of(const Document& document, Diagnostics& diagnostics);

    /// A record and its descendants, each before its children.
    [[nodiscard]] std::vector<std::uint32_t> subtree(std::uint32_t record) const;
    /// Holds while the document's lists are as they were when the outline was made.
    [[nodiscard]] DataPath path_of(std::uint32_t record) const;

    /// For a scene's records whose keys, other than their links, have changed.
    void read_keys_again(std::vector<const DataNode*> nodes);

    const DataNode* root = nullptr;
    std::string_view list_key;
    /// The first stands for the top level. Its node is a scene's root record, and null if there is none.
    /// A scene's follow in file order.
    std::vector<Record> records;
    /// Whether each record of a scene's main list has its position as its index, and is listed as a child at most once.
    bool is_numbered = true;

    [[nodiscard]] bool is_scene() const { return list_key != prefab_list_key; }
};

/// Whether an entity's record names a source.
[[nodiscard]] bool is_instance(const DataNode& entity);
/// Whether a document holds an instance. Nothing if it is no scene or prefab.
[[nodiscard]] std::optional<bool> has_links(const DataNode& root);

/// The position of `child` among the children of `parent`.
[[nodiscard]] inline std::uint32_t position_in(const DataNode& parent, const DataNode& child)
{
    return static_cast<std::uint32_t>(&child - parent.children.data());
}

/// A component record's type, which is its first key. Empty for anything else.
[[nodiscard]] inline std::string_view record_type(const DataNode& record)
{
    return record.kind == DataNode::Kind::Map && !record.children.empty() ? std::string_view(record.children[0].key)
                                                                          : "";
}

/// The key that holds a record's own flag: CreatorEngine overwrites `m_isEnabled` below a disabled entity.
[[nodiscard]] constexpr std::string_view own_flag_key(bool owner_is_active)
{
    return owner_is_active ? "m_isEnabled" : "m_selfEnabled";
}

} // namespace creator::assets
