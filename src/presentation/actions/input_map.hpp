#pragma once

#include "presentation/actions/binding.hpp"

#include <creator/module.hpp>
#include <creator/project.hpp>

namespace creator::presentation {

/// A method that an action calls.
struct ActionCall {
    /// `Held` is each frame after that of the press. `Value` is every frame, and passes the vector.
    enum class When : std::uint8_t { Pressed, Held, Released, Value };

    When when = When::Pressed;
    /// Empty is every script of the entity.
    std::string script;
    /// As a `MethodCall` names it.
    std::string method;
    SourceLocation where;
};

struct MappedAction {
    std::string name;
    std::vector<Binding> bindings;
    std::vector<ActionCall> calls;
};

struct InputMap {
    /// CreatorEngine's `mapName`, else the file's stem.
    std::string name;
    /// Whether it is one of CreatorEngine's.
    bool is_original = false;
    std::vector<MappedAction> actions;
};

// The two forms of file.
[[nodiscard]] InputMap read_own_map(const DataNode& root, const DataReader& reader);
[[nodiscard]] InputMap read_original_map(const DataNode& root, const DataReader& reader);

/// One binding, a list of them, or none.
[[nodiscard]] std::vector<Binding> read_bindings(const DataNode& node, const DataReader& reader);
[[nodiscard]] ActionCall make_call(ActionCall::When when, std::string script, std::string method, SourceLocation where);
[[nodiscard]] Diagnostic missing_method(const ActionCall& call);

/// Null after an error.
[[nodiscard]] std::shared_ptr<const InputMap> load_input_map(Project& project, const AssetFile& file,
                                                             Diagnostics& diagnostics);
/// By file or by `mapName`. A missing one is a warning, as CreatorEngine plays on without it.
[[nodiscard]] std::optional<AssetFile> find_input_map(Project& project, std::string_view reference,
                                                      const SourceLocation& from, Diagnostics& diagnostics);
[[nodiscard]] inline bool names_a_map(std::string_view reference)
{
    return !reference.empty() && reference != "None";
}

void check_player_inputs(const Prefab& prefab, const CheckScope& scope, Diagnostics& diagnostics);

} // namespace creator::presentation
