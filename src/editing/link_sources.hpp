#pragma once

#include "editing/documents.hpp"

#include <creator/prefab_links.hpp>

#include <map>

namespace creator::studio {

/// The sources that one reading of a scene used. They are open documents, so their unsaved edits show in instances.
class LinkSources {
public:
    /// It notes what it finds here, so it must not outlive this. Without documents, links are not followed.
    [[nodiscard]] FindSource finder(Documents* documents);
    /// Whether reading again could give something else.
    [[nodiscard]] bool have_changed() const;
    [[nodiscard]] bool contains(const OpenAsset& asset) const;

private:
    struct Use {
        /// Empty unless the reference names one file.
        std::filesystem::path file;
        /// Null if that cannot be read, as of `written`.
        const OpenAsset* asset = nullptr;
        std::uint64_t revision = 0;
        std::filesystem::file_time_type written;
    };

    Documents* documents_ = nullptr;
    /// By reference.
    std::map<std::string, Use, std::less<>> uses_;
};

} // namespace creator::studio
