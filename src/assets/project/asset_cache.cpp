#include "assets/project/asset_cache.hpp"

#include <fmt/format.h>

#include <exception>
#include <utility>

namespace creator::assets {

void AssetCache::build(Project& project, Entry& entry, Diagnostics& diagnostics)
{
    Diagnostics found;
    AssetLoad load(project, entry.file, found);
    std::shared_ptr<const void> value;
    Entry* const outer = std::exchange(current_, &entry);
    entry.compiling = true;
    try {
        value = entry.compile(load);
    } catch (const std::exception& failure) {
        found.error({entry.file.path.string()}, fmt::format("the file cannot be loaded: {}", failure.what()),
                    "make it smaller, or restore it from a good copy");
    }
    entry.compiling = false;
    entry.stale = false;
    current_ = outer;

    entry.sources.add(entry.file.path);
    for (const std::filesystem::path& source : load.dependencies()) {
        entry.sources.add(source);
    }
    entry.errors = {};
    for (const Diagnostic& diagnostic : found) {
        if (diagnostic.severity == Severity::Error) {
            entry.errors.add(diagnostic);
        }
    }
    if (value && !found.has_errors()) {
        entry.value = std::move(value);
    }
    diagnostics.append(found);
}

std::shared_ptr<const void> AssetCache::load(Project& project, std::type_index type, const AssetFile& file,
                                             Diagnostics& diagnostics, Compile compile)
{
    Entry& entry = entries_[{file.path, type}];
    if (entry.compiling) {
        diagnostics.error({file.path.string()}, "the asset needs itself in order to load",
                          "break the cycle of references");
        return nullptr;
    }
    if (!entry.compile) {
        entry.file = file;
        entry.compile = std::move(compile);
    }
    if (entry.stale) {
        build(project, entry, diagnostics);
    } else if (!entry.value) {
        diagnostics.append(entry.errors);
    }
    if (current_ != nullptr) {
        current_->sources.add(entry.sources);
    }
    return entry.value;
}

AssetCache::Outcome AssetCache::renew(Project& project, const AssetIndex& index, const PathSet& changed,
                                      bool names_changed, Diagnostics& diagnostics)
{
    std::vector<std::pair<Entry*, std::shared_ptr<const void>>> due;
    for (auto& [key, entry] : entries_) {
        const auto file = index.files().find(key.first);
        if (file != index.files().end()) {
            entry.file = file->second;
            entry.stale = changed.contains_any_of(entry.sources) || (names_changed && entry.errors.has_errors());
            if (entry.stale) {
                due.emplace_back(&entry, entry.value);
            }
        } else if (entry.value && changed.contains(key.first)) {
            diagnostics.warning({key.first.string()}, "the file is gone, and what was loaded from it stays in use",
                                "restore it before the next start");
        }
    }
    Outcome outcome;
    for (const auto& [entry, old] : due) {
        if (entry->stale) {
            build(project, *entry, diagnostics);
        }
        const SourceLocation where{entry->file.path.string()};
        if (entry->value != old) {
            outcome.renewed.push_back(entry->file);
            const AssetKind& kind = entry->file.kind;
            diagnostics.add({Severity::Note, where,
                             kind.reread_note.empty() ? fmt::format("reloaded this {}", kind.name)
                                                      : std::string(kind.reread_note)});
        } else if (outcome.broken.insert(entry->file.path).second && old) {
            diagnostics.add({Severity::Note, where, "the last good version stays in use"});
        }
    }
    return outcome;
}

} // namespace creator::assets
