#pragma once

#include "importing.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <limits>

namespace creator::testing {

using Json = nlohmann::json;

enum class Stored : std::uint16_t { I8 = 5120, U8 = 5121, I16 = 5122, U16 = 5123, U32 = 5125, F32 = 5126 };

/// Builds a glTF file with one buffer.
struct GltfFile {
    /// Adds an accessor with a view of its own. `gap` is the spare bytes before each element.
    int add(const std::string& type, const std::vector<float>& numbers, Stored stored = Stored::F32,
            bool normalized = false, std::size_t gap = 0)
    {
        const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
        const std::size_t start = buffer.size();
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            buffer.append(i % width == 0 ? gap : 0, '\xff');
            append(numbers[i], stored, normalized);
            buffer.append(gap != 0 && (i + 1) % width == 0 ? -buffer.size() % 4 : 0, '\xff');
        }
        const std::size_t count = numbers.size() / width;
        Json view{{"buffer", 0}, {"byteOffset", start}, {"byteLength", buffer.size() - start}};
        if (gap != 0) {
            view["byteStride"] = (buffer.size() - start) / count;
        }
        buffer.append(-buffer.size() % 4, '\0');
        json["accessors"].push_back({{"bufferView", json["bufferViews"].size()},
                                     {"byteOffset", gap},
                                     {"type", type},
                                     {"count", count},
                                     {"componentType", stored},
                                     {"normalized", normalized}});
        json["bufferViews"].push_back(view);
        return static_cast<int>(json["accessors"].size()) - 1;
    }

    /// Adds a channel to the first clip.
    void animate(int node, const std::string& path, const std::vector<float>& times, int values,
                 const std::string& interpolation = "LINEAR")
    {
        const int input = add("SCALAR", times);
        Json& clip = json["animations"][0];
        clip["channels"].push_back(
            {{"sampler", clip["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
        clip["samplers"].push_back({{"input", input}, {"output", values}, {"interpolation", interpolation}});
    }

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }

    [[nodiscard]] std::string glb() const
    {
        Json whole = json;
        whole["buffers"][0]["byteLength"] = buffer.size();
        std::string text = whole.dump();
        text.append(-text.size() % 4, ' ');
        const auto word = [](std::size_t size) { return std::string(bytes_of(static_cast<std::uint32_t>(size))); };
        return "glTF" + word(2) + word(28 + text.size() + buffer.size()) + word(text.size()) + "JSON" + text +
               word(buffer.size()) + std::string("BIN\0", 4) + buffer;
    }

    [[nodiscard]] std::filesystem::path write() const { return folder.write("model.glb", glb()); }
    [[nodiscard]] std::shared_ptr<const Model> model() const { return imported(write()); }

    Json json{{"asset", {{"version", "2.0"}}}};
    std::string buffer;
    TempFolder folder;

private:
    template <class T>
    void append_integer(float number, bool normalized)
    {
        const double unit = normalized ? std::numeric_limits<T>::max() : 1;
        buffer += bytes_of(static_cast<T>(std::lround(number * unit)));
    }

    void append(float number, Stored stored, bool normalized)
    {
        switch (stored) {
        case Stored::I8:
            append_integer<std::int8_t>(number, normalized);
            break;
        case Stored::U8:
            append_integer<std::uint8_t>(number, normalized);
            break;
        case Stored::I16:
            append_integer<std::int16_t>(number, normalized);
            break;
        case Stored::U16:
            append_integer<std::uint16_t>(number, normalized);
            break;
        case Stored::U32:
            append_integer<std::uint32_t>(number, normalized);
            break;
        case Stored::F32:
            buffer += bytes_of(number);
            break;
        }
    }
};

/// One node with a triangle that faces +Z. Its positions are accessor 0.
struct TriangleFile : GltfFile {
    TriangleFile()
    {
        primitive()["attributes"]["POSITION"] = add("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
        json["nodes"][0] = {{"name", "Tile"}, {"mesh", 0}};
    }
};

} // namespace creator::testing
