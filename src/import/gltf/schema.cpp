#include "import/gltf/schema.hpp"

#include "import/source_scene.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace creator::importing::gltf {
namespace {

using Json = nlohmann::json;

enum class Kind : std::uint8_t { Index, Count, Number, Numbers, Text, Flag, Object };

struct Rule {
    /// Members from the root. `*` is each item of a list and `+` each member of an object. `!` marks a required last.
    std::string_view path;
    Kind kind;
    /// The list that an Index refers to.
    const char* list = nullptr;
    /// How many Numbers.
    std::size_t length = 0;
};

/// Each list comes before the indices into it.
constexpr auto rules = std::to_array<Rule>({
    {"buffers/*/!byteLength", Kind::Count},
    {"buffers/*/uri", Kind::Text},
    {"bufferViews/*/!buffer", Kind::Index, "buffers"},
    {"bufferViews/*/!byteLength", Kind::Count},
    {"bufferViews/*/byteOffset", Kind::Count},
    {"bufferViews/*/byteStride", Kind::Count},
    {"accessors/*/bufferView", Kind::Index, "bufferViews"},
    {"accessors/*/byteOffset", Kind::Count},
    {"accessors/*/!componentType", Kind::Count},
    {"accessors/*/!count", Kind::Count},
    {"accessors/*/normalized", Kind::Flag},
    {"accessors/*/sparse/!count", Kind::Count},
    {"accessors/*/sparse/indices/!bufferView", Kind::Index, "bufferViews"},
    {"accessors/*/sparse/indices/!componentType", Kind::Count},
    {"accessors/*/sparse/indices/byteOffset", Kind::Count},
    {"accessors/*/sparse/values/!bufferView", Kind::Index, "bufferViews"},
    {"accessors/*/sparse/values/byteOffset", Kind::Count},
    {"images/*/bufferView", Kind::Index, "bufferViews"},
    {"images/*/uri", Kind::Text},
    {"textures/*/source", Kind::Index, "images"},
    {"materials/*/doubleSided", Kind::Flag},
    {"materials/*/emissiveFactor", Kind::Numbers, nullptr, 3},
    {"materials/*/normalTexture/!index", Kind::Index, "textures"},
    {"materials/*/normalTexture/texCoord", Kind::Count},
    {"materials/*/pbrMetallicRoughness/baseColorFactor", Kind::Numbers, nullptr, 4},
    {"materials/*/pbrMetallicRoughness/baseColorTexture/!index", Kind::Index, "textures"},
    {"materials/*/pbrMetallicRoughness/baseColorTexture/texCoord", Kind::Count},
    {"materials/*/extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture/!index", Kind::Index, "textures"},
    {"meshes/*/primitives/*/!attributes", Kind::Object},
    {"meshes/*/primitives/*/attributes/+", Kind::Index, "accessors"},
    {"meshes/*/primitives/*/indices", Kind::Index, "accessors"},
    {"meshes/*/primitives/*/material", Kind::Index, "materials"},
    {"meshes/*/primitives/*/mode", Kind::Count},
    {"meshes/*/primitives/*/targets/*/+", Kind::Index, "accessors"},
    {"meshes/*/weights/*", Kind::Number},
    {"skins/*/inverseBindMatrices", Kind::Index, "accessors"},
    {"nodes/*/children/*", Kind::Index, "nodes"},
    {"nodes/*/mesh", Kind::Index, "meshes"},
    {"nodes/*/skin", Kind::Index, "skins"},
    {"nodes/*/matrix", Kind::Numbers, nullptr, 16},
    {"nodes/*/translation", Kind::Numbers, nullptr, 3},
    {"nodes/*/rotation", Kind::Numbers, nullptr, 4},
    {"nodes/*/scale", Kind::Numbers, nullptr, 3},
    {"nodes/*/weights/*", Kind::Number},
    {"skins/*/joints/*", Kind::Index, "nodes"},
    {"scenes/*/nodes/*", Kind::Index, "nodes"},
    {"scene", Kind::Index, "scenes"},
    {"animations/*/samplers/*/!input", Kind::Index, "accessors"},
    {"animations/*/samplers/*/!output", Kind::Index, "accessors"},
    {"animations/*/samplers/*/interpolation", Kind::Text},
    {"animations/*/channels/*/!sampler", Kind::Count},
    {"animations/*/channels/*/!target", Kind::Object},
    {"animations/*/channels/*/target/!path", Kind::Text},
    {"animations/*/channels/*/target/node", Kind::Index, "nodes"},
});

/// Those that are read, and those that only concern lighting, which is the host's.
constexpr std::array<std::string_view, 6> supported_extensions{
    "KHR_mesh_quantization",           "KHR_texture_transform", "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_emissive_strength", "KHR_materials_unlit",   "KHR_lights_punctual"};

void expect(bool holds, const std::string& place, std::string_view kind)
{
    if (!holds) {
        refuse("{} is not {}", place, kind);
    }
}

void check_value(Json& value, const std::string& place, const Rule& rule, const Json& root)
{
    if (rule.kind == Kind::Index || rule.kind == Kind::Count) {
        const double number = value.is_number() ? value.get<double>() : -1;
        expect(number >= 0 && number <= std::numeric_limits<int>::max() && number == std::floor(number), place,
               "a whole number from 0 to 2147483647");
        value = static_cast<unsigned>(number); // The format allows 1.0 for 1.
        const std::size_t size = rule.list != nullptr && root.contains(rule.list) ? root[rule.list].size() : 0;
        if (rule.list != nullptr && value.get<std::size_t>() >= size) {
            refuse("{} is {}, but the file has {} {}", place, value.get<std::size_t>(), size, rule.list);
        }
    } else if (rule.kind == Kind::Numbers) {
        expect(value.is_array() && value.size() == rule.length && std::ranges::all_of(value, &Json::is_number), place,
               fmt::format("a list of {} numbers", rule.length));
    } else if (rule.kind == Kind::Number) {
        expect(value.is_number(), place, "a number");
    } else if (rule.kind == Kind::Text) {
        expect(value.is_string(), place, "text");
    } else if (rule.kind == Kind::Flag) {
        expect(value.is_boolean(), place, "true or false");
    } else {
        expect(value.is_object(), place, "an object");
    }
}

/// `path` is what remains of the rule's below `value`, which is at `place`.
void check_below(Json& value, const std::string& place, std::string_view path, const Rule& rule, const Json& root)
{
    if (path.empty()) {
        check_value(value, place, rule, root);
        return;
    }
    const std::string_view step = path.substr(0, path.find('/'));
    const std::string_view rest = path.substr(std::min(step.size() + 1, path.size()));
    if (step == "*") {
        expect(value.is_array(), place, "a list");
        for (std::size_t index = 0; index < value.size(); ++index) {
            check_below(value[index], fmt::format("{}[{}]", place, index), rest, rule, root);
        }
        return;
    }
    expect(value.is_object(), place, "an object");
    const std::string prefix = place.empty() ? "" : place + '.';
    const std::string name(step.substr(step.starts_with('!') ? 1 : 0));
    if (step == "+") {
        for (auto member = value.begin(); member != value.end(); ++member) {
            check_below(*member, prefix + member.key(), rest, rule, root);
        }
    } else if (value.contains(name)) {
        check_below(value[name], prefix + name, rest, rule, root);
    } else if (step.starts_with('!')) {
        refuse("{} lacks '{}'", place, name);
    }
}

/// Bounds tinygltf's stack and memory: it recurses through extensions, and an empty object costs it a kilobyte.
void prune(Json& value, int depth, bool in_materials, std::size_t& objects)
{
    if (depth > 32) {
        refuse("its JSON is nested more than 32 deep");
    }
    if (value.is_object()) {
        if (++objects > 500'000) {
            throw Refusal("its JSON has more than 500,000 objects", "split it");
        }
        value.erase("extras");
        if (!in_materials) {
            value.erase("extensions");
        }
    }
    for (auto item = value.begin(); value.is_structured() && item != value.end(); ++item) {
        prune(*item, depth + 1, in_materials || (depth == 0 && item.key() == "materials"), objects);
    }
}

void check_support(Json& root)
{
    const Json version = root["asset"].contains("version") ? root["asset"]["version"] : Json();
    if (!version.is_string()) {
        refuse("it lacks asset.version, so it is no glTF file");
    }
    const Json least = root["asset"].value("minVersion", Json("2.0"));
    if (!version.get<std::string>().starts_with("2.") || least != "2.0") {
        refuse("it needs glTF {}, and only 2.0 is supported", (least != "2.0" ? least : version).dump());
    }
    check_below(root, "", "extensionsRequired/*", {.kind = Kind::Text}, root);
    for (const Json& required : root.value("extensionsRequired", Json::array())) {
        if (std::ranges::count(supported_extensions, required.get<std::string>()) == 0) {
            throw Refusal(fmt::format("it requires the extension {}, which is not supported", required.dump()),
                          "export it without that extension");
        }
    }
}

} // namespace

void check_and_prune(Json& root)
{
    expect(root.is_object(), "its JSON", "an object");
    root.erase("cameras");
    std::size_t objects = 0;
    prune(root, 0, false, objects);
    check_support(root);
    if (root.contains("materials") && root["materials"].size() > 65'536) {
        throw Refusal("it has more than 65,536 materials", "merge them");
    }
    for (const Rule& rule : rules) {
        check_below(root, "", rule.path, rule, root);
    }
}

} // namespace creator::importing::gltf
