#pragma once

#include "support/files.hpp"
#include "support/recording_log.hpp"

#include <creator/scene_document.hpp>

#include <gmock/gmock.h>

#include <stdexcept>

namespace creator::testing {

/// One file of each format as its version 1 is written. Every later release must read them unchanged.
inline std::filesystem::path version1(const std::string& name = {})
{
    return source_folder() / "tests/assets/version1" / name;
}

/// The same for version 2, which only scenes and prefabs with links have.
inline std::filesystem::path version2(const std::string& name = {})
{
    return source_folder() / "tests/assets/version2" / name;
}

/// Throws unless the text parses.
inline Document parsed(const std::string& text, Syntax syntax = Syntax::Yaml)
{
    Diagnostics diagnostics;
    std::optional<Document> document = parse_document({"f", text}, syntax, diagnostics);
    if (!document) {
        throw std::runtime_error(printed(diagnostics) + text);
    }
    return std::move(*document);
}

/// What parsing a text reports.
inline std::string complaints(const std::string& text, Syntax syntax = Syntax::Yaml)
{
    Diagnostics diagnostics;
    const bool read = parse_document({"f", text}, syntax, diagnostics).has_value();
    EXPECT_NE(read, diagnostics.has_errors());
    return printed(diagnostics);
}

inline std::string rewritten(const std::string& text, Syntax syntax = Syntax::Yaml)
{
    return write_document(parsed(text, syntax));
}

inline Document sample(const std::string& name)
{
    return parsed(read_file(version1(name)));
}

/// Entities in creation order, as "Parent/Child", with "!" before a disabled one.
inline std::vector<std::string> entity_paths(const Prefab& prefab)
{
    std::vector<std::string> paths;
    paths.reserve(prefab.entities.size());
    for (const EntityTemplate& entity : prefab.entities) {
        paths.push_back((entity.parent < 0 ? "" : paths[entity.parent] + '/') + (entity.enabled ? "" : "!") +
                        entity.name);
    }
    return paths;
}

/// Throws unless the document reads without any diagnostic.
inline std::shared_ptr<const Prefab> built(const Document& document, std::vector<EntityNodes>* nodes = nullptr)
{
    Diagnostics diagnostics;
    std::shared_ptr<const Prefab> prefab = read_prefab(document, diagnostics, nodes);
    if (!diagnostics.empty()) {
        throw std::runtime_error(printed(diagnostics) + write_document(document));
    }
    return prefab;
}

} // namespace creator::testing
