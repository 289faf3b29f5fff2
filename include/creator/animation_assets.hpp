#pragma once

#include <creator/animator_program.hpp>
#include <creator/asset_kind.hpp>
#include <creator/import.hpp>

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace creator {

/// .json files that hold an animator controller.
extern const AssetKind controller_kind;
extern const AssetKind model_kind;

/// `import_model` is one.
using ModelImporter =
    std::function<std::shared_ptr<const Model>(const std::filesystem::path&, Diagnostics&, const ImportOptions&)>;

/// Lets a world read its project's model files. The project keeps copies, so it must not refer to the world.
void set_model_importer(World& world, ModelImporter importer);

/// Makes `name` stand for a model that the host made or loaded itself, ahead of any file. Call it before spawning
/// what names it.
void add_model(World& world, std::string name, std::shared_ptr<const Model> model);

/// The model that a GUID, file name or stem stands for, imported once for the project. Null, with a warning at
/// `from` if it is missing, or with an error if it is broken. An empty or nil reference gives null alone.
[[nodiscard]] std::shared_ptr<const Model> load_model(World& world, std::string_view reference,
                                                      const SourceLocation& from, Diagnostics& diagnostics);

/// Reads the root of a controller .json, or an "Animator" record that embeds its controller. Layers, states,
/// transitions, conditions and parameters keep their places in the file. Values that do not fit are errors;
/// `check_controller` finds the other mistakes.
[[nodiscard]] AnimatorController read_controller(const DataNode& node, const std::string& file,
                                                 Diagnostics& diagnostics);

/// Compiles an "Animator" record of `file`, with the controller and models that it names. Null after an error in the
/// record or its controller.
[[nodiscard]] std::shared_ptr<const AnimatorProgram> load_animator(World& world, const DataNode& record,
                                                                   const std::string& file, Diagnostics& diagnostics);

} // namespace creator
