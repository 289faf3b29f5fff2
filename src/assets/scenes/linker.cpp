// Follows a file's links to their sources, and measures the whole before any of it is expanded.

#include "assets/scenes/expansion.hpp"
#include "assets/scenes/outline.hpp"

#include <creator/prefab_links.hpp>
#include <creator/project.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace creator {
namespace assets {

std::uint64_t count_values(const DataNode& node)
{
    std::uint64_t count = 1;
    for (const DataNode& child : node.children) {
        count += count_values(child);
    }
    return count;
}

namespace {

class Linker {
public:
    Linker(const FindSource& find, Diagnostics& diagnostics) : find_(&find), diagnostics_(&diagnostics) {}

    void link(const Document& document, OwnRecords& own)
    {
        File& top = files_[document.file];
        top.own = std::move(own);
        follow_links(top, document);
        if (!is_too_large_) {
            expand(top);
        }
        own = std::move(*top.own);
    }

private:
    struct File {
        /// Nothing if it cannot be read.
        std::optional<OwnRecords> own;
        /// For each instance. Null where it failed.
        std::vector<File*> sources;
        /// With the instances expanded.
        std::uint64_t entities = 0;
        std::uint64_t values = 0;
        std::size_t depth = 0;
        std::optional<FlatSource> flat;
    };

    void follow_links(File& file, const Document& document)
    {
        open_.push_back(&file);
        file.entities = file.own->prefab.entities.size();
        file.values = count_values(document.root);
        for (const OwnRecords::Instance& instance : file.own->instances) {
            const DataNode& reference = *instance.record->find(source_key);
            const SourceLocation where = reference.place(document.file);
            File* source = is_too_large_ ? nullptr : source_of(reference.text, where);
            file.sources.push_back(source);
            if (source != nullptr && !is_too_large_) {
                file.entities += source->entities - 1;
                file.values += source->values;
                file.depth = std::max(file.depth, source->depth + 1);
                check_size(file, where);
            }
        }
        expanded_entities_ += file.entities;
        expanded_values_ += file.values;
        open_.pop_back();
    }

    File* source_of(std::string_view reference, const SourceLocation& where)
    {
        const Document* document = (*find_)(reference, where, *diagnostics_);
        if (document == nullptr) {
            return nullptr;
        }
        const auto [entry, is_new] = files_.try_emplace(document->file);
        File& file = entry->second;
        if (const auto start = std::ranges::find(open_, &file); start != open_.end()) {
            std::string cycle;
            std::for_each(start, open_.end(), [&](const File* each) { cycle += each->own->prefab.name + " -> "; });
            diagnostics_->error(where, fmt::format("the prefabs form a cycle: {}{}", cycle, file.own->prefab.name),
                                "a prefab cannot hold itself, so remove one of these instances");
            return nullptr;
        }
        if (is_new && open_.size() > limits::links) {
            refuse_depth(where);
        } else if (is_new) {
            file.own = read_own_records(*document, false, *diagnostics_);
            if (file.own) {
                follow_links(file, *document);
            }
        }
        if (file.own && file.entities == 0) {
            diagnostics_->error(where, fmt::format("the prefab '{}' has no entity to make an instance of", reference),
                                "give it one, or remove the instance");
        }
        return file.entities != 0 ? &file : nullptr;
    }

    void refuse_depth(const SourceLocation& where)
    {
        is_too_large_ = true;
        diagnostics_->error(where, fmt::format("prefabs are nested deeper than the limit of {} levels", limits::links),
                            "unpack some of the instances");
    }

    /// Each source is held expanded too, so together they may take as much again.
    void check_size(const File& file, const SourceLocation& where)
    {
        const bool has_too_many =
            file.entities > limits::entities || file.entities + expanded_entities_ > 2 * limits::entities;
        if (file.depth > limits::links) {
            refuse_depth(where);
        } else if (has_too_many || file.values > limits::values ||
                   file.values + expanded_values_ > 2 * limits::values) {
            is_too_large_ = true;
            diagnostics_->error(where,
                                fmt::format("with this instance and its sources, the file is over the limit of {} {}",
                                            has_too_many ? limits::entities : limits::values,
                                            has_too_many ? "entities" : "values"),
                                "use fewer instances, or spawn them from a script");
        }
    }

    void expand(File& file)
    {
        std::vector<const FlatSource*> sources;
        sources.reserve(file.sources.size());
        for (File* source : file.sources) {
            if (source != nullptr && !source->flat) {
                expand(*source);
                source->flat.emplace(std::make_shared<const Prefab>(std::move(source->own->prefab)));
            }
            sources.push_back(source != nullptr ? &*source->flat : nullptr);
        }
        expand_instances(*file.own, sources, *diagnostics_);
    }

    const FindSource* find_;
    Diagnostics* diagnostics_;
    std::map<std::string, File> files_;
    /// The files whose links are being followed, outermost first.
    std::vector<const File*> open_;
    /// Sums over the files that are measured.
    std::uint64_t expanded_entities_ = 0;
    std::uint64_t expanded_values_ = 0;
    bool is_too_large_ = false;
};

} // namespace

void link_instances(const Document& document, OwnRecords& own, const FindSource& sources, Diagnostics& diagnostics)
{
    Linker(sources, diagnostics).link(document, own);
}

} // namespace assets

FindSource sources_in(Project& project, std::function<void(const std::filesystem::path&)> on_read)
{
    auto documents = std::make_shared<std::map<std::filesystem::path, std::optional<Document>>>();
    return [&project, documents, on_read = std::move(on_read)](std::string_view reference, const SourceLocation& from,
                                                               Diagnostics& diagnostics) -> const Document* {
        const std::optional<AssetFile> file = project.find(AssetKind::Prefab, reference, from, diagnostics);
        if (!file) {
            return nullptr;
        }
        const auto [entry, is_new] = documents->try_emplace(file->path);
        if (is_new) {
            if (on_read) {
                on_read(file->path);
            }
            entry->second = read_document(file->path, diagnostics);
        }
        return entry->second ? &*entry->second : nullptr;
    };
}

std::shared_ptr<const Prefab> read_linked_prefab(const Document& document, const FindSource& sources,
                                                 Diagnostics& diagnostics, std::vector<EntityNodes>* nodes)
{
    std::optional<assets::OwnRecords> own = assets::read_own_records(document, nodes != nullptr, diagnostics);
    if (own && sources && !own->instances.empty()) {
        assets::link_instances(document, *own, sources, diagnostics);
    }
    if (nodes != nullptr) {
        *nodes = own ? std::move(own->nodes) : std::vector<EntityNodes>();
    }
    return own ? std::make_shared<const Prefab>(std::move(own->prefab)) : nullptr;
}

std::shared_ptr<const Prefab> read_prefab(const Document& document, Diagnostics& diagnostics,
                                          std::vector<EntityNodes>* nodes)
{
    const auto no_sources = [](std::string_view reference, const SourceLocation& from, Diagnostics& found) {
        found.error(from, fmt::format("the prefab '{}' cannot be found without a project", reference),
                    "load the file through a Project, or with read_linked_prefab");
        return static_cast<const Document*>(nullptr);
    };
    const std::size_t errors = diagnostics.error_count();
    std::shared_ptr<const Prefab> prefab = read_linked_prefab(document, no_sources, diagnostics, nodes);
    return diagnostics.error_count() == errors ? prefab : nullptr;
}

} // namespace creator
