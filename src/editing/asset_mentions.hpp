#pragma once

#include "editing/workspace.hpp"

#include <set>

namespace creator::studio {

/// The places in a project that name one asset, found while it is still there.
class AssetMentions {
public:
    /// `naming_keys` is as for `rename_asset`, and must outlive this.
    AssetMentions(Workspace& workspace, AssetFile asset, std::span<const std::string_view> naming_keys);

    /// Those that `rewrite` would change.
    [[nodiscard]] const std::set<std::filesystem::path>& documents() const { return documents_; }
    /// Call it when the asset has moved. Each reference keeps its form: stem, file name, path or GUID.
    /// Gives the documents that changed, and warns of the other places.
    [[nodiscard]] std::vector<OpenAsset*> rewrite(const std::filesystem::path& target) const;
    void warn_of_all() const;

private:
    [[nodiscard]] bool names_it(const std::string& text);
    [[nodiscard]] bool is_certain(const DataNode& value, std::string_view kind) const;
    [[nodiscard]] std::string respelt(const std::string& text, const std::filesystem::path& target) const;
    void search_document(const AssetFile& file);
    void search_text(const std::filesystem::path& file);
    void warn(std::span<const SourceLocation> places, const std::string& fate) const;

    Workspace* workspace_;
    AssetFile asset_;
    std::span<const std::string_view> naming_keys_;
    /// The texts that name it.
    std::set<std::string> spellings_;
    std::set<std::filesystem::path> documents_;
    std::vector<SourceLocation> references_;
    /// Code, and text that is not known to be a reference.
    std::vector<SourceLocation> others_;
};

} // namespace creator::studio
