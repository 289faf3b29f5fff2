#pragma once

// Shared data in .asset files: a map with `m_scriptType`, which names a class, and that class's fields.

#include <creator/describe.hpp>
#include <creator/project.hpp>

#include <functional>
#include <memory>
#include <typeinfo>

namespace creator {

extern const AssetKind data_asset_kind;

/// What the files of one class hold. Its values are `Parts`, one for each field, and empty where a file gives none.
struct DataClass {
    std::string name;
    std::vector<FieldInfo> fields;
    /// Its other fields, so that a key that is meant for one can be told what it lacks.
    std::vector<std::string> unserialized = {};
    /// The values of an object that was given these. Empty if none can be made.
    std::function<Value(const Value& given)> complete = {};

    // These are for a C++ class alone.
    const std::type_info* object_type = nullptr;
    std::shared_ptr<void> (*create)() = nullptr;
    /// Makes an object what a new one would be with these values.
    void (*fill)(void* object, const Value& given) = nullptr;
};

/// Replaces any class of its name.
void define_data_class(World& world, DataClass type);
void forget_data_class(World& world, std::string_view name);
/// A namespace before the name need not match. Null if there is none.
[[nodiscard]] const DataClass* find_data_class(World& world, std::string_view name);
/// By name.
[[nodiscard]] std::vector<const DataClass*> data_classes(World& world);

struct DataAssetContent {
    /// Null if the file cannot be read, or its class is unknown.
    const DataClass* type = nullptr;
    Value values;
};

/// A value that does not fit is an error at its own line, and counts as not given.
[[nodiscard]] DataAssetContent read_data_asset(World& world, const Document& document, Diagnostics& diagnostics);
/// The same for a file of the world's project.
[[nodiscard]] DataAssetContent read_data_asset(World& world, const AssetFile& file, Diagnostics& diagnostics);
/// Its `m_scriptType`. Empty if it cannot be read.
[[nodiscard]] std::string data_class_of(Project& project, const AssetFile& file);
/// For a new file.
[[nodiscard]] std::string new_data_asset_text(std::string_view type);

namespace detail {
std::shared_ptr<const void> load_native_data(World& world, std::string_view reference, const std::type_info& type);
}

/// Lets files hold a T, which is a described struct: see <creator/describe.hpp>.
template <detail::StructMember T>
void register_data_asset(World& world, std::string name)
{
    const auto fill = [](void* object, const Value& given) {
        T fresh{};
        detail::assign_value(fresh, given, false);
        *static_cast<T*>(object) = std::move(fresh);
    };
    const auto complete = [fill](const Value& given) {
        T object{};
        fill(&object, given);
        return detail::to_value(object);
    };
    define_data_class(world, {.name = std::move(name),
                              .fields = *detail::data_type_of<T>().members,
                              .complete = complete,
                              .object_type = &typeid(T),
                              .create = [] { return std::shared_ptr<void>(std::make_shared<T>()); },
                              .fill = fill});
}

/// The world's one object for a file, by name or GUID. It changes between frames when the project takes in a save.
/// Null after reporting why.
template <class T>
[[nodiscard]] std::shared_ptr<const T> load_data_asset(World& world, std::string_view reference)
{
    return std::static_pointer_cast<const T>(detail::load_native_data(world, reference, typeid(T)));
}

} // namespace creator
