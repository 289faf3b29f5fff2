// C#'s data assets. Managed code knows a file by its key: "./" and its way from the project's folder.

#include "scripting/context.hpp"
#include "scripting/core_exports.hpp"

#include <creator/data_assets.hpp>
#include <creator/packed_values.hpp>

namespace creator::scripting {
namespace {

struct ScriptDataClasses {
    std::map<std::string, DescribedStructs> structs;
};

std::string data_key_of(const Project& project, const AssetFile& file)
{
    return "./" + file.path.lexically_normal().lexically_relative(project.root().lexically_normal()).generic_string();
}

/// The parts are its name, fields and unserialized fields. False if a C++ class has the name.
bool define_data(Context* context, NativeText description)
{
    World& world = context->world();
    const Value unpacked = unpack(description);
    const std::span<const Value> parts = parts_of(unpacked);
    const auto& name = std::get<std::string>(parts[0]);
    if (const DataClass* taken = find_data_class(world, name);
        taken != nullptr && taken->name == name && taken->object_type != nullptr) {
        return false;
    }
    const auto complete = [context, name](const Value& given) {
        return context->ask(complete_data_operation, Parts{{name, given}});
    };
    define_data_class(world, {name, world.resource<ScriptDataClasses>().structs[name].read_fields(parts[1]),
                              texts_of(parts[2]), complete});
    return true;
}

/// Gives a file's key and its shortest reference, or why there is none.
NativeText find_data(Context* context, NativeText reference)
{
    const std::shared_ptr<Project> project = attached_project(context->world());
    if (!project) {
        return packed_answer(Parts{{std::string("the world has no project")}});
    }
    Diagnostics problems;
    const std::optional<AssetFile> file = project->find(data_asset_kind, reference.view(), {}, problems);
    if (!file) {
        return packed_answer(Parts{{problems[0].message()}});
    }
    const std::string key = data_key_of(*project, *file);
    const bool is_unique = project->matches(data_asset_kind, file->stem).size() == 1;
    return packed_answer(Parts{{key, is_unique ? file->stem : key}});
}

/// Gives a file's class, whether it has an error, and its values; nothing if it is gone or cannot be read.
NativeText read_data(Context* context, NativeText key)
{
    World& world = context->world();
    const std::vector<AssetFile> files = attached_project(world)->matches(data_asset_kind, key.view());
    Diagnostics diagnostics;
    const DataAssetContent content = files.empty() ? DataAssetContent() : read_data_asset(world, files[0], diagnostics);
    world.report(diagnostics);
    return packed_answer(
        content.type == nullptr ? Value() : Parts{{content.type->name, diagnostics.has_errors(), content.values}});
}

/// Gives the key and the class of each file.
NativeText list_data(Context* context)
{
    Parts all;
    if (const std::shared_ptr<Project> project = attached_project(context->world())) {
        for (const AssetFile& file : project->assets(data_asset_kind)) {
            if (const DataClass* type = find_data_class(context->world(), data_class_of(*project, file))) {
                all.items.emplace_back(Parts{{data_key_of(*project, file), type->name}});
            }
        }
    }
    return packed_answer(all);
}

} // namespace

NativeText packed_answer(const Value& value)
{
    thread_local std::vector<char> bytes;
    bytes.clear();
    pack(value, bytes);
    return {bytes.data(), bytes.size()};
}

void follow_data_assets(Context& context)
{
    on_assets_changed(context.world(), [&context](World& world, std::span<const AssetFile> changed) {
        Parts keys;
        for (const AssetFile& file : changed) {
            if (file.kind == data_asset_kind) {
                keys.items.emplace_back(data_key_of(*attached_project(world), file));
            }
        }
        if (!keys.items.empty()) {
            static_cast<void>(context.ask(reload_data_operation, keys));
        }
    });
}

void bind_data(HostBindings& bindings)
{
    bindings.direct("DataCalls.Define", define_data);
    bindings.direct("DataCalls.Forget",
                    [](Context* context, NativeText name) { forget_data_class(context->world(), name.view()); });
    bindings.direct("DataCalls.Find", find_data);
    bindings.direct("DataCalls.Read", read_data);
    bindings.direct("DataCalls.List", list_data);
    bindings.direct("DataCalls.IsDormant", [](Context* context) { return context->world().is_dormant(); });
}

} // namespace creator::scripting
