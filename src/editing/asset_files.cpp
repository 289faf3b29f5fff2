#include "editing/asset_files.hpp"

#include "editing/asset_mentions.hpp"
#include "editing/edited_scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace creator::studio {
namespace {

namespace fs = std::filesystem;

fs::path trash_of(const Project& project)
{
    return project.root() / ".creator" / "trash";
}

fs::path unused_place_in_trash(const Project& project, const fs::path& file)
{
    std::error_code unknown;
    unsigned number = 1;
    while (fs::exists(trash_of(project) / std::to_string(number), unknown)) {
        ++number;
    }
    return trash_of(project) / std::to_string(number) / file.filename();
}

bool refuse_file(Workspace& workspace, const fs::path& file, std::string cause, std::string remedy)
{
    workspace.console().report({Severity::Error, {file.string()}, std::move(cause), std::move(remedy)});
    return false;
}

/// Takes the .meta file along, and the document if it is open. It replaces nothing.
bool move_file(Workspace& workspace, const fs::path& from, const fs::path& to)
{
    Project& project = workspace.project();
    const std::array<fs::path, 4> files{from, to, from.string() + ".meta", to.string() + ".meta"};
    std::error_code problem;
    const bool has_meta = fs::exists(files[2], problem);
    if (fs::exists(to, problem) || (has_meta && fs::exists(files[3], problem))) {
        return refuse_file(workspace, to, "there is a file of this name already", "move that one first");
    }
    OpenAsset* open = workspace.documents().find(from);
    fs::create_directories(to.parent_path(), problem);
    fs::rename(from, to, problem);
    if (!problem && has_meta) {
        fs::rename(files[2], files[3], problem);
        if (std::error_code ignored; problem) {
            fs::rename(to, from, ignored);
        }
    }
    if (problem) {
        return refuse_file(workspace, from, "the file cannot be moved: " + problem.message(),
                           "check that it is there, and that its folder can be written to");
    }
    workspace.console().expect_missing(from.string());
    if (open != nullptr) {
        workspace.documents().follow_move(*open, to);
        if (open == workspace.scene_asset() && is_in_trash(project, to)) {
            workspace.close_scene();
        }
    }
    Diagnostics diagnostics;
    project.refresh(files, diagnostics);
    workspace.documents().report(diagnostics);
    return true;
}

/// A second asset of the same stem would make references to the first ambiguous.
bool is_free_name(Workspace& workspace, const fs::path& file, const fs::path& replaced = {})
{
    const Project& project = workspace.project();
    if (std::error_code unknown; fs::exists(file, unknown)) {
        return refuse_file(workspace, file, "there is a file of this name already", "choose another name");
    }
    const std::optional<AssetKind> kind = project.kind_of(file);
    for (const AssetFile& other : kind ? project.matches(*kind, file.stem().string()) : std::vector<AssetFile>()) {
        if (other.path != replaced && other.stem == file.stem().string() && replaced.stem() != file.stem()) {
            return refuse_file(workspace, other.path,
                               fmt::format("this {} is called '{}' already, so references could mean either",
                                           other.kind.name, other.stem),
                               "choose another name");
        }
    }
    return true;
}

/// Has a file that was just made go to the trash when that is undone.
void record_creation(Workspace& workspace, std::string label, const fs::path& file)
{
    const auto trashed = std::make_shared<fs::path>();
    const auto undo = [&workspace, file, trashed] {
        *trashed = unused_place_in_trash(workspace.project(), file);
        move_file(workspace, file, *trashed);
    };
    workspace.documents().record_action(std::move(label), undo,
                                        [&workspace, file, trashed] { move_file(workspace, *trashed, file); });
    Diagnostics diagnostics;
    workspace.project().refresh({&file, 1}, diagnostics);
    workspace.documents().report(diagnostics);
    workspace.documents().follow_files();
}

/// A model names its buffers and textures by their way from it, and cannot be rewritten.
bool keeps_named_files(Workspace& workspace, const AssetFile& asset, const fs::path& target)
{
    for (const AssetFile& other : workspace.project().assets()) {
        Diagnostics ignored;
        const bool is_itself = other.path == asset.path;
        if (other.kind.named_files == nullptr || (is_itself && target.parent_path() == asset.path.parent_path())) {
            continue;
        }
        for (const fs::path& named : other.kind.named_files(other, workspace.scene().world(), ignored)) {
            if (std::error_code missing; is_itself != fs::equivalent(named, asset.path, missing)) {
                return refuse_file(
                    workspace, other.path,
                    fmt::format("this file names '{}' by its place, and would lose it", named.filename().string()),
                    "change that in the program that made it");
            }
        }
    }
    return true;
}

} // namespace

std::string shortest_reference(const Project& project, const AssetFile& asset)
{
    return project.matches(asset.kind, asset.stem).size() == 1
               ? asset.stem
               : "./" + asset.path.lexically_relative(project.root()).generic_string();
}

std::string new_script_text(std::string_view stem, bool is_data)
{
    std::string name(stem);
    std::erase_if(name, [](unsigned char byte) { return byte < 0x80 && byte != '_' && std::isalnum(byte) == 0; });
    // Keywords are in lower case, and no name starts with a digit.
    name.insert(0, name.empty() || (name[0] >= '0' && name[0] <= '9') ? "_" : "");
    name[0] = name[0] >= 'a' && name[0] <= 'z' ? static_cast<char>(name[0] - 'a' + 'A') : name[0];
    const char* body = is_data ? "    [SerializeField] public int Amount = 1;\n"
                               : "    public override void Start()\n    {\n    }\n\n"
                                 "    public override void Update(float dt)\n    {\n    }\n";
    return fmt::format("using CreatorEngine;\n\npublic class {} : {}\n{{\n{}}}\n", name,
                       is_data ? "DataAsset" : "Behaviour", body);
}

bool is_in_trash(const Project& project, const fs::path& file)
{
    return file.parent_path().parent_path() == trash_of(project);
}

bool create_file(Workspace& workspace, const fs::path& file, std::string_view text)
{
    if (!is_free_name(workspace, file)) {
        return false;
    }
    Diagnostics diagnostics;
    std::error_code reported_by_saving;
    fs::create_directories(file.parent_path(), reported_by_saving);
    const bool saved = save_text(file, text, {}, diagnostics);
    workspace.documents().report(diagnostics);
    if (saved) {
        record_creation(workspace, "Create " + file.filename().string(), file);
    }
    return saved;
}

bool duplicate_asset(Workspace& workspace, const AssetFile& asset, const fs::path& copy)
{
    if (!is_free_name(workspace, copy)) {
        return false;
    }
    std::error_code problem;
    fs::create_directories(copy.parent_path(), problem);
    if (!fs::copy_file(asset.path, copy, problem)) {
        return refuse_file(workspace, asset.path, "the file cannot be copied: " + problem.message(),
                           "check that it is there, and that the folder can be written to");
    }
    record_creation(workspace, "Duplicate " + asset.path.filename().string(), copy);
    return true;
}

bool delete_asset(Workspace& workspace, const AssetFile& asset, std::span<const std::string_view> naming_keys)
{
    if (const OpenAsset* open = workspace.documents().find(asset.path); open != nullptr && open->is_dirty()) {
        return refuse_file(workspace, asset.path, "the file has unsaved edits", "save or discard them first");
    }
    const AssetMentions mentions(workspace, asset, naming_keys);
    const fs::path trashed = unused_place_in_trash(workspace.project(), asset.path);
    if (!move_file(workspace, asset.path, trashed)) {
        return false;
    }
    mentions.warn_of_all();
    workspace.documents().record_action(
        "Delete " + asset.path.filename().string(),
        [&workspace, file = asset.path, trashed] { move_file(workspace, trashed, file); },
        [&workspace, file = asset.path, trashed] { move_file(workspace, file, trashed); });
    return true;
}

bool rename_asset(Workspace& workspace, const AssetFile& asset, const fs::path& target,
                  std::span<const std::string_view> naming_keys)
{
    if (!is_free_name(workspace, target, asset.path) || !keeps_named_files(workspace, asset, target)) {
        return false;
    }
    const AssetMentions mentions(workspace, asset, naming_keys);
    // Saving them would decide more than the user asked for.
    for (const fs::path& file : mentions.documents()) {
        if (const OpenAsset* open = workspace.documents().find(file);
            open != nullptr && (open->is_dirty() || open->has_conflict())) {
            return refuse_file(workspace, file, fmt::format("this file names '{}', and has unsaved edits", asset.stem),
                               "save it first");
        }
    }
    if (!move_file(workspace, asset.path, target)) {
        return false;
    }
    Documents& documents = workspace.documents();
    const auto rewritten = std::make_shared<std::vector<OpenAsset*>>();
    const auto save = [&documents, rewritten] {
        for (OpenAsset* each : *rewritten) {
            if (!each->has_conflict()) {
                documents.save(*each);
            }
        }
    };
    const auto back = [&workspace, old = asset.path, target, save] {
        move_file(workspace, target, old);
        save();
    };
    documents.group("Rename " + asset.path.filename().string(), [&] {
        documents.record_action({}, back,
                                [&workspace, old = asset.path, target] { move_file(workspace, old, target); });
        *rewritten = mentions.rewrite(target);
        documents.record_action({}, [] {}, save);
    });
    save();
    workspace.scene().follow();
    return true;
}

bool save_scene_as(Workspace& workspace, const fs::path& file)
{
    OpenAsset* old = workspace.scene_asset();
    if (old == nullptr || !create_file(workspace, file, write_document(old->document())) || !workspace.go_on_in(file)) {
        return false;
    }
    workspace.documents().join_last([&] {
        workspace.documents().discard(*old);
        workspace.documents().record_action(
            "Save as", [&workspace, old] { workspace.go_on_in(old->path()); },
            [&workspace, file] { workspace.go_on_in(file); });
    });
    return true;
}

} // namespace creator::studio
