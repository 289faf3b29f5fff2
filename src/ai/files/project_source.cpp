#include "ai/files/project_source.hpp"

#include "ai/files/tree_reading.hpp"

#include <creator/trees.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace creator::ai {
namespace {

std::shared_ptr<const TreeDescription> compile_tree_file(AssetLoad& load, TreeIndex& index)
{
    TreeReading reading(&load.project(), load.diagnostics());
    reading.read_file(load.file().path);
    reading.find_subtrees(&index);
    for (const std::filesystem::path& file : reading.included_files()) {
        load.depend_on(file);
    }
    return std::make_shared<TreeDescription>(std::move(reading.description()));
}

std::shared_ptr<const BlackboardDescription> compile_blackboard_file(AssetLoad& load)
{
    const std::optional<Document> document = read_document(load.file().path, load.diagnostics());
    return document ? std::make_shared<BlackboardDescription>(read_blackboard(*document, load.diagnostics())) : nullptr;
}

class ProjectTreeSource final : public TreeSource {
public:
    explicit ProjectTreeSource(std::shared_ptr<Project> project) : project_(std::move(project)) {}

    std::shared_ptr<const TreeDescription> load_tree(const TreeReference& tree, Diagnostics& diagnostics) override
    {
        const std::optional<AssetFile> file = find(tree_kind, tree, diagnostics);
        // The project keeps this function, and calls it for one thread at a time.
        const auto compile = [index = index_](AssetLoad& load) { return compile_tree_file(load, *index); };
        auto loaded = file ? project_->load<TreeDescription>(*file, diagnostics, compile) : nullptr;
        if (loaded != nullptr && has_gained_subtree(*loaded)) {
            Diagnostics notes;
            project_->refresh({&file->path, 1}, notes);
            loaded = project_->load<TreeDescription>(*file, diagnostics, compile);
        }
        return loaded;
    }

    std::shared_ptr<const BlackboardDescription> load_blackboard(const TreeReference& blackboard,
                                                                 Diagnostics& diagnostics) override
    {
        const std::optional<AssetFile> file = find(blackboard_kind, blackboard, diagnostics);
        return file ? project_->load<BlackboardDescription>(*file, diagnostics, compile_blackboard_file) : nullptr;
    }

private:
    /// A subtree that was missing may appear in any file, so the cache cannot know what to watch for it.
    [[nodiscard]] bool has_gained_subtree(const TreeDescription& description) const
    {
        const std::size_t missing = missing_subtrees(description).size();
        Diagnostics found;
        return missing != 0 &&
               read_tree(description.file, project_.get(), found).trees.size() > description.trees.size() &&
               !found.has_errors();
    }

    /// The GUID decides, as in CreatorEngine. The name serves where the GUID finds no single file.
    std::optional<AssetFile> find(const AssetKind& kind, const TreeReference& reference, Diagnostics& diagnostics) const
    {
        const std::vector<AssetFile> by_guid =
            is_reference(reference.guid) ? project_->matches(kind, reference.guid) : std::vector<AssetFile>();
        const std::vector<AssetFile> by_name =
            is_reference(reference.name) ? project_->matches(kind, reference.name) : std::vector<AssetFile>();
        if (by_guid.size() != 1) {
            const bool use_name = is_reference(reference.name) && (by_guid.empty() || !by_name.empty());
            return project_->find(kind, use_name ? reference.name : reference.guid, reference.where, diagnostics);
        }
        if (!by_name.empty() && std::ranges::count(by_name, by_guid[0].path, &AssetFile::path) == 0) {
            diagnostics.warning(reference.where,
                                fmt::format("the {} is named '{}', but its GUID is that of {}, which plays", kind.name,
                                            reference.name, by_guid[0].path.filename().string()),
                                "remove the GUID to go by the name");
        }
        return by_guid[0];
    }

    std::shared_ptr<Project> project_;
    std::shared_ptr<TreeIndex> index_ = std::make_shared<TreeIndex>();
};

} // namespace

void attach_trees(World& world, const std::shared_ptr<Project>& project)
{
    Trees(world).set_source(std::make_shared<ProjectTreeSource>(project));
    on_assets_changed(world, [](World& changed_world, std::span<const AssetFile> files) {
        if (std::ranges::any_of(
                files, [](const AssetFile& file) { return file.kind == tree_kind || file.kind == blackboard_kind; })) {
            Trees(changed_world).reload();
        }
    });
}

} // namespace creator::ai
