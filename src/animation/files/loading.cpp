#include "animation/files/loading.hpp"

#include "animation/files/controller_reader.hpp"
#include "animation/files/record_programs.hpp"

#include <creator/animation_assets.hpp>
#include <creator/project.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <map>

namespace creator {
namespace animation {
namespace {

struct AnimationSources {
    ModelImporter importer;
    std::map<std::string, std::shared_ptr<const Model>, std::less<>> host_models;
    AnimatorCompiler compiler;
};

std::shared_ptr<const Model> import_project_model(const ModelImporter& importer, AssetLoad& load)
{
    const std::filesystem::path& root = load.project().root();
    const std::filesystem::path& file = load.file().path;
    std::shared_ptr<const Model> model = importer(file, load.diagnostics(), {root / ".creator" / "models", root});
    if (model) {
        for (const std::string& part : model->parts) {
            load.depend_on((file.parent_path() / part).lexically_normal());
        }
    }
    return model;
}

std::shared_ptr<const ControllerFile> compile_controller_file(AssetLoad& load)
{
    const std::optional<Document> document = read_document(load.file().path, load.diagnostics());
    if (!document) {
        return nullptr;
    }
    auto file = std::make_shared<ControllerFile>(read_controller_file(*document, load.diagnostics()));
    // Its warnings come when an animator is compiled from it.
    Diagnostics mistakes;
    check_controller(file->controller, mistakes);
    if (mistakes.has_errors()) {
        load.diagnostics().append(mistakes);
    }
    return file;
}

std::shared_ptr<const ControllerFile> load_controller_file(World& world, const NamedFile& named,
                                                           Diagnostics& diagnostics)
{
    const std::shared_ptr<Project> project = attached_project(world);
    if (!project) {
        diagnostics.error(named.where,
                          fmt::format("controller '{}' cannot be found without a project", named.reference),
                          "call attach_project first");
        return nullptr;
    }
    const std::optional<AssetFile> file = project->find(controller_kind, named.reference, named.where, diagnostics);
    return file ? project->load<ControllerFile>(*file, diagnostics, compile_controller_file) : nullptr;
}

ClipSettings load_clip_source(World& world, ClipEntry clip, Diagnostics& diagnostics)
{
    if (is_reference(clip.source.reference)) {
        clip.settings.source = load_model(world, clip.source.reference, clip.source.where, diagnostics);
        if (!clip.settings.source) {
            // Otherwise the animator's own model would fill in with whatever clip has this index.
            clip.settings.source = std::make_shared<Model>(Model{.file = clip.source.reference});
        }
    }
    return std::move(clip.settings);
}

} // namespace

std::vector<std::filesystem::path> files_named_by_model(const AssetFile& file, World& world, Diagnostics& diagnostics)
{
    const ModelImporter& importer = world.resource<AnimationSources>().importer;
    if (!importer) {
        diagnostics.warning({file.path.string()}, "without an importer, the files that this model names are unknown",
                            "call set_model_importer, or include them in the release yourself");
        return {};
    }
    Diagnostics left_to_check;
    AssetLoad load(*attached_project(world), file, left_to_check);
    if (const std::shared_ptr<const Model> model = import_project_model(importer, load)) {
        for (const Texture& texture : model->textures) {
            load.depend_on(file.path.parent_path() / texture.file);
        }
    }
    return load.dependencies();
}

} // namespace animation

void set_model_importer(World& world, ModelImporter importer)
{
    world.resource<animation::AnimationSources>().importer = std::move(importer);
}

void add_model(World& world, std::string name, std::shared_ptr<const Model> model)
{
    world.resource<animation::AnimationSources>().host_models[std::move(name)] = std::move(model);
    world.resource<animation::RecordPrograms>().forget();
    forget_recipes(world);
}

std::shared_ptr<const Model> load_model(World& world, std::string_view reference, const SourceLocation& from,
                                        Diagnostics& diagnostics)
{
    const animation::AnimationSources& sources = world.resource<animation::AnimationSources>();
    if (const auto found = sources.host_models.find(reference); found != sources.host_models.end()) {
        return found->second;
    }
    if (!is_reference(reference)) {
        return nullptr;
    }
    const std::shared_ptr<Project> project = attached_project(world);
    if (!project) {
        diagnostics.warning(from, fmt::format("there is no model '{}'", reference), "call add_model or attach_project");
        return nullptr;
    }
    const std::optional<AssetFile> file = project->find(model_kind, reference, from, diagnostics, Severity::Warning);
    if (file && !sources.importer) {
        diagnostics.warning(from,
                            fmt::format("model '{}' is not read, as this program imports none", file->path.string()),
                            "build with CREATOR_IMPORT and call set_model_importer, or hand it in with add_model");
    }
    if (!file || !sources.importer) {
        return nullptr;
    }
    return project->load<Model>(*file, diagnostics, [importer = sources.importer](AssetLoad& load) {
        return animation::import_project_model(importer, load);
    });
}

std::shared_ptr<const AnimatorProgram> load_animator(World& world, const DataNode& record, const std::string& file,
                                                     Diagnostics& diagnostics)
{
    const std::size_t errors = diagnostics.error_count();
    animation::AnimatorRecord read = animation::read_animator_record(record, file, diagnostics);
    if (diagnostics.error_count() != errors) {
        return nullptr;
    }
    if (is_reference(read.controller.reference)) {
        const auto named = animation::load_controller_file(world, read.controller, diagnostics);
        if (!named) {
            return nullptr;
        }
        read.setup.controller = {named, &named->controller};
        if (read.clips.empty()) {
            read.clips = named->clips;
        }
    }
    read.setup.model = load_model(world, read.model.reference, read.model.where, diagnostics);
    for (animation::ClipEntry& clip : read.clips) {
        read.setup.clips.push_back(animation::load_clip_source(world, std::move(clip), diagnostics));
    }
    return world.resource<animation::AnimationSources>().compiler.compile(std::move(read.setup), diagnostics);
}

} // namespace creator
