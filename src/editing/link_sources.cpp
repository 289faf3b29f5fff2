#include "editing/link_sources.hpp"

#include <algorithm>

namespace creator::studio {

FindSource LinkSources::finder(Documents* documents)
{
    documents_ = documents;
    if (documents == nullptr) {
        return nullptr;
    }
    return [this](std::string_view reference, const SourceLocation& from, Diagnostics& diagnostics) -> const Document* {
        const std::optional<AssetFile> file =
            documents_->project().find(AssetKind::Prefab, reference, from, diagnostics);
        const auto [entry, is_new] = uses_.try_emplace(std::string(reference));
        Use& use = entry->second;
        if (is_new && file) {
            std::error_code missing;
            const OpenAsset* asset = documents_->open(file->path);
            use = {file->path, asset, asset != nullptr ? asset->revision() : 0,
                   std::filesystem::last_write_time(file->path, missing)};
        }
        if (file && use.asset == nullptr) {
            diagnostics.error(from, "the prefab '" + file->stem + "' cannot be read", "mend the mistakes in its file");
        }
        return use.asset != nullptr ? &use.asset->document() : nullptr;
    };
}

bool LinkSources::have_changed() const
{
    return std::ranges::any_of(uses_, [this](const auto& entry) {
        const Use& use = entry.second;
        const std::vector<AssetFile> files = documents_->project().matches(AssetKind::Prefab, entry.first);
        if ((files.size() == 1 ? files[0].path : std::filesystem::path()) != use.file) {
            return true;
        }
        std::error_code missing;
        return use.asset != nullptr
                   ? use.asset->revision() != use.revision
                   : !use.file.empty() && std::filesystem::last_write_time(use.file, missing) != use.written;
    });
}

bool LinkSources::contains(const OpenAsset& asset) const
{
    return std::ranges::any_of(uses_, [&](const auto& entry) { return entry.second.asset == &asset; });
}

} // namespace creator::studio
