#include "assets/project/names.hpp"
#include "assets/project/project_state.hpp"
#include "assets/scenes/prefab_reader.hpp"

#include <creator/prefab_links.hpp>

#include <creator/data_assets.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace creator {
namespace {

/// At first a broken record fails alone, when it is spawned. Later it must not replace one that plays.
class PrefabCompiler {
public:
    std::shared_ptr<const Prefab> operator()(AssetLoad& load)
    {
        const std::optional<Document> document = read_document(load.file().path, load.diagnostics());
        const FindSource sources =
            sources_in(load.project(), [&](const std::filesystem::path& file) { load.depend_on(file); });
        std::shared_ptr<const Prefab> prefab =
            document ? read_linked_prefab(*document, sources, load.diagnostics()) : nullptr;
        Diagnostics embedded;
        if (prefab && !load.diagnostics().has_errors() && std::exchange(has_good_version_, true)) {
            assets::check_records(*prefab, {load.project().modules()}, embedded);
        }
        if (embedded.has_errors()) {
            load.diagnostics().append(embedded);
        }
        return prefab;
    }

private:
    bool has_good_version_ = false;
};

Diagnostic ambiguity_of(std::string_view reference, const std::vector<AssetFile>& files,
                        const std::filesystem::path& root)
{
    std::string names;
    for (const AssetFile& file : files) {
        names += (names.empty() ? "" : &file == &files.back() ? " and " : ", ") + file.path.string();
    }
    const std::string example = files.back().path.lexically_relative(root).generic_string();
    return {.cause = fmt::format("the {} '{}' is ambiguous: it matches {}", files[0].kind.name, reference, names),
            .remedy = fmt::format("rename one, or give its path, such as './{}'", example)};
}

/// False for a script, or any other file that plainly is no asset, .meta file or folder.
bool may_change_index(const Project& project, const std::filesystem::path& path)
{
    std::error_code ignored;
    return project.kind_of(path) || lower_extension(path) == ".meta" ||
           !std::filesystem::is_regular_file(path, ignored);
}

} // namespace

Project::Project(std::unique_ptr<State> state) : state_(std::move(state)) {}

Project::~Project() = default;

std::shared_ptr<Project> Project::open(const std::filesystem::path& root, Diagnostics& diagnostics, Modules modules)
{
    std::error_code error;
    if (const std::filesystem::directory_iterator probe(root, error); error) {
        diagnostics.error({root.string()}, "the project cannot be opened: " + error.message(),
                          "name a folder of assets, or make one with 'creator new'");
        return nullptr;
    }
    const std::size_t errors = diagnostics.error_count();
    ProjectSettings settings = read_settings(settings_document(root, diagnostics), modules, diagnostics);
    if (diagnostics.error_count() != errors) {
        return nullptr;
    }
    Modules kept = modules;
    std::erase_if(kept, [&](const Module& module) { return settings.leaves_out(module.name); });
    auto state = std::make_unique<State>(root, std::move(kept));
    state->offered_modules = std::move(modules);
    state->settings = std::move(settings);
    state->index.scan({}, diagnostics);
    return std::shared_ptr<Project>(new Project(std::move(state)));
}

const std::filesystem::path& Project::root() const
{
    return state_->index.root();
}

std::span<const Module> Project::modules() const
{
    return state_->modules;
}

std::span<const Module> Project::offered_modules() const
{
    return state_->offered_modules;
}

ProjectSettings Project::settings() const
{
    const std::scoped_lock lock(state_->mutex);
    return state_->settings;
}

void Project::State::renew_settings(Diagnostics& diagnostics)
{
    const std::size_t errors = diagnostics.error_count();
    const Document document = settings_document(index.root(), diagnostics);
    ProjectSettings read = read_settings(document, offered_modules, diagnostics);
    if (diagnostics.error_count() != errors) {
        diagnostics.add({Severity::Note, {document.file}, "the last good settings stay in use"});
        return;
    }
    const bool changes_modules = std::ranges::any_of(offered_modules, [&](const Module& module) {
        return read.leaves_out(module.name) == (std::ranges::count(modules, module.name, &Module::name) != 0);
    });
    settings = std::move(read);
    diagnostics.add({Severity::Note,
                     {document.file},
                     changes_modules ? "the choice of modules takes effect when the project is next opened"
                                     : "these settings take effect in the next play"});
}

std::span<const AssetKind> Project::kinds() const
{
    return state_->index.kinds();
}

std::optional<AssetKind> Project::kind_of(const std::filesystem::path& file) const
{
    const std::scoped_lock lock(state_->mutex);
    const auto known = state_->index.files().find(file);
    const AssetKind* kind =
        known != state_->index.files().end() ? &known->second.kind : assets::kind_by_extension(kinds(), file);
    return kind != nullptr ? std::optional(*kind) : std::nullopt;
}

std::vector<AssetFile> Project::assets() const
{
    const std::scoped_lock lock(state_->mutex);
    std::vector<AssetFile> files;
    files.reserve(state_->index.files().size());
    for (const auto& [path, file] : state_->index.files()) {
        files.push_back(file);
    }
    return files;
}

std::vector<AssetFile> Project::assets(const AssetKind& kind) const
{
    std::vector<AssetFile> files = assets();
    std::erase_if(files, [&](const AssetFile& file) { return file.kind != kind; });
    return files;
}

std::vector<AssetFile> Project::matches(const AssetKind& kind, std::string_view reference) const
{
    const std::scoped_lock lock(state_->mutex);
    return state_->index.matches(kind, reference);
}

std::optional<AssetFile> Project::find(const AssetKind& kind, std::string_view reference, const SourceLocation& from,
                                       Diagnostics& diagnostics, Severity missing) const
{
    const std::scoped_lock lock(state_->mutex);
    std::vector<AssetFile> files = state_->index.matches(kind, reference);
    if (files.size() == 1) {
        return std::move(files[0]);
    }
    Diagnostic problem =
        files.empty() ? state_->index.explain_missing(kind, reference) : ambiguity_of(reference, files, root());
    problem.severity = files.empty() ? missing : Severity::Error;
    problem.where = from;
    diagnostics.add(std::move(problem));
    return std::nullopt;
}

std::optional<std::filesystem::path> Project::resolve(const std::filesystem::path& file, std::string_view relative,
                                                      const SourceLocation& from, Diagnostics& diagnostics) const
{
    std::string portable(relative);
    std::ranges::replace(portable, '\\', '/');
    std::filesystem::path path = (file.parent_path() / portable).lexically_normal();
    if (portable.find('\0') == std::string::npos && state_->index.encloses(path)) {
        return path;
    }
    diagnostics.error(from, fmt::format("'{}' lies outside the project", relative),
                      "copy the file into the project, and give a path that stays inside");
    return std::nullopt;
}

std::shared_ptr<const void> Project::load_erased(std::type_index type, const AssetFile& file, Diagnostics& diagnostics,
                                                 Compile compile)
{
    const std::scoped_lock lock(state_->mutex);
    return state_->cache.load(*this, type, file, diagnostics, std::move(compile));
}

std::shared_ptr<const Prefab> Project::State::load_named(Project& project, const AssetKind& kind, std::string_view name,
                                                         Diagnostics& diagnostics)
{
    const std::scoped_lock lock(mutex);
    PrefabNames& names = kind == AssetKind::Scene ? scenes : prefabs;
    // An asset that is compiling must go through the cache, which notes what it depends on.
    const auto known = cache.is_compiling() ? names.end() : names.find(name);
    if (known != names.end() && (known->second.revision == revision || index.matches(kind, name).empty())) {
        known->second.revision = revision;
        return known->second.prefab;
    }
    // A script that was saved together with a new prefab can be running before the saves have settled.
    if (watching && !cache.is_compiling() && index.matches(kind, name).empty()) {
        take_saves(project, Wait::No, diagnostics);
    }
    const std::optional<AssetFile> file = project.find(kind, name, {}, diagnostics);
    std::shared_ptr<const Prefab> prefab = file ? project.load<Prefab>(*file, diagnostics, PrefabCompiler()) : nullptr;
    if (prefab) {
        names[std::string(name)] = {revision, prefab};
    }
    return prefab;
}

void Project::State::take_saves(Project& project, Wait wait, Diagnostics& diagnostics)
{
    using namespace std::chrono_literals;
    const std::scoped_lock lock(mutex);
    const auto now = std::chrono::steady_clock::now();
    for (std::filesystem::path& path : watcher->take_changes()) {
        first_save = unsettled.empty() ? now : first_save;
        last_save = now;
        unsettled.push_back(std::move(path));
    }
    if (!unsettled.empty() && (wait == Wait::No || now - last_save >= 15ms || now - first_save >= 250ms)) {
        std::vector<std::filesystem::path> saved = std::exchange(unsettled, {});
        std::erase_if(saved, [&](const std::filesystem::path& path) {
            std::error_code gone;
            const auto known = refreshed.find(path.lexically_normal());
            return known != refreshed.end() && known->second == std::filesystem::last_write_time(path, gone);
        });
        project.refresh(saved, diagnostics);
        refreshed.clear();
    }
}

std::shared_ptr<const Prefab> Project::load_prefab(std::string_view name, Diagnostics& diagnostics)
{
    return state_->load_named(*this, AssetKind::Prefab, name, diagnostics);
}

std::shared_ptr<const Prefab> Project::load_scene(std::string_view name, Diagnostics& diagnostics)
{
    return state_->load_named(*this, AssetKind::Scene, name, diagnostics);
}

std::string Project::reference_to(const Prefab& prefab) const
{
    const std::filesystem::path below = std::filesystem::path(prefab.file).lexically_relative(root());
    return prefab.file.empty() || below.empty() ? prefab.name : "./" + below.generic_string();
}

void Project::check_reference(std::string_view kind, std::string_view reference, const SourceLocation& from,
                              Diagnostics& diagnostics) const
{
    const std::span<const AssetKind> all = kinds();
    if (const auto known = std::ranges::find(all, kind, &AssetKind::name);
        known != all.end() && is_reference(reference)) {
        // A game plays without its models and textures.
        static_cast<void>(
            find(*known, reference, from, diagnostics, known->is_text() ? Severity::Error : Severity::Warning));
    }
}

std::string Project::class_of(std::string_view kind, std::string_view reference)
{
    const std::vector<AssetFile> files =
        kind == data_asset_kind.name ? matches(data_asset_kind, reference) : std::vector<AssetFile>();
    return files.size() == 1 ? data_class_of(*this, files[0]) : std::string();
}

void Project::refresh(std::span<const std::filesystem::path> changed, Diagnostics& diagnostics)
{
    const std::scoped_lock lock(state_->mutex);
    assets::PathSet paths;
    for (const std::filesystem::path& path : changed) {
        paths.add(path);
        std::error_code gone;
        if (const auto written = std::filesystem::last_write_time(path, gone); state_->watching && !gone) {
            state_->refreshed[path.lexically_normal()] = written;
        }
    }
    const auto known = state_->index.files();
    std::vector<AssetFile> touched;
    if (std::ranges::any_of(changed, [this](const auto& path) { return may_change_index(*this, path); })) {
        touched = state_->index.scan(paths, diagnostics);
    }
    if (std::ranges::count(touched, settings_kind, &AssetFile::kind) != 0) {
        state_->renew_settings(diagnostics);
    }
    const bool names_changed = std::ranges::any_of(touched, [&](const AssetFile& file) {
        const auto old = known.find(file.path);
        return old == known.end() || old->second.guid != file.guid || !state_->index.files().contains(file.path);
    });
    const assets::AssetCache::Outcome outcome =
        state_->cache.renew(*this, state_->index, paths, names_changed, diagnostics);
    std::erase_if(touched, [&](const AssetFile& file) { return outcome.broken.contains(file.path); });
    touched.insert(touched.end(), outcome.renewed.begin(), outcome.renewed.end());
    for (const AssetFile& file : touched) {
        state_->changes[file.path] = {state_->revision + 1, file};
    }
    state_->revision += touched.empty() ? 0 : 1;
}

void Project::watch()
{
    const std::scoped_lock lock(state_->mutex);
    if (!state_->watcher) {
        state_->watcher = std::make_unique<platform::FolderWatcher>(root());
        state_->watching = true;
    }
}

} // namespace creator
