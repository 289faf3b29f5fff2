#include "import/gltf/document.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <type_traits>

namespace creator::importing::gltf {
namespace {

/// `count` elements of `width` components each, in a buffer view.
struct Elements {
    int view;
    std::size_t offset;
    std::size_t count;
    std::size_t width;
    int component_type;
    bool normalized = false;
};

bool is_unsigned(int component_type)
{
    return component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ||
           component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
           component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

template <class Stored, class Number>
std::vector<Number> decode_as(Document& document, const Elements& elements, const std::string& label)
{
    const std::string_view bytes = document.view_bytes(elements.view);
    const std::size_t size = elements.width * sizeof(Stored);
    const std::size_t given_stride = document.model.bufferViews[elements.view].byteStride;
    const std::size_t stride = given_stride != 0 ? given_stride : size;
    if (stride < size) {
        refuse("{} has elements of {} bytes, but a stride of {}", label, size, stride);
    }
    if (elements.count != 0 && elements.offset + ((elements.count - 1) * stride) + size > bytes.size()) {
        refuse("{} runs past the end of bufferViews[{}]", label, elements.view);
    }
    document.budget.spend(elements.count, elements.width * sizeof(Number));
    std::vector<Number> numbers(elements.count * elements.width);
    for (std::size_t element = 0; element < elements.count; ++element) {
        std::array<Stored, 16> stored{};
        std::memcpy(stored.data(), bytes.data() + elements.offset + (element * stride), size);
        std::copy_n(stored.data(), elements.width, numbers.data() + (element * elements.width));
    }
    if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<Number>) {
        if (elements.normalized) {
            for (Number& number : numbers) {
                number = std::max(number / static_cast<float>(std::numeric_limits<Stored>::max()), -1.0F);
            }
        }
    }
    return numbers;
}

template <class Number>
std::vector<Number> decode(Document& document, const Elements& elements, const std::string& label)
{
    if (std::is_integral_v<Number> && !is_unsigned(elements.component_type)) {
        refuse("{} does not hold unsigned integers", label);
    }
    switch (elements.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return decode_as<std::int8_t, Number>(document, elements, label);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return decode_as<std::uint8_t, Number>(document, elements, label);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return decode_as<std::int16_t, Number>(document, elements, label);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return decode_as<std::uint16_t, Number>(document, elements, label);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return decode_as<std::uint32_t, Number>(document, elements, label);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return decode_as<float, Number>(document, elements, label);
    default:
        refuse("{} has the component type {}, which glTF lacks", label, elements.component_type);
    }
}

template <class Number>
std::vector<Number> read_accessor(Document& document, int index, int type, std::string_view use)
{
    const tinygltf::Accessor& accessor = document.model.accessors[index];
    const std::string label = fmt::format("accessors[{}], used as {},", index, use);
    const auto width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(type));
    if (accessor.type != type) {
        refuse("{} is of the wrong type: it needs {} numbers an element", label, width);
    }
    Elements elements{accessor.bufferView,    accessor.byteOffset, accessor.count, width,
                      accessor.componentType, accessor.normalized};
    std::vector<Number> numbers;
    if (accessor.bufferView >= 0) {
        numbers = decode<Number>(document, elements, label);
    } else {
        document.budget.spend(accessor.count, width * sizeof(Number));
        numbers.resize(accessor.count * width);
    }
    if (const auto& sparse = accessor.sparse; sparse.isSparse) {
        elements.view = sparse.values.bufferView;
        elements.offset = sparse.values.byteOffset;
        elements.count = sparse.count;
        const std::vector<Number> values = decode<Number>(document, elements, label);
        const Elements indices{sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                               elements.count, 1, sparse.indices.componentType};
        const Number* value = values.data();
        for (const std::size_t place : decode<std::uint32_t>(document, indices, label)) {
            if (place >= accessor.count) {
                refuse("{} replaces element {} of {}", label, place, accessor.count);
            }
            std::copy_n(value, width, numbers.data() + (place * width));
            value += width;
        }
    }
    return numbers;
}

} // namespace

std::vector<float> Document::floats(int accessor, int type, std::string_view use)
{
    std::vector<float> numbers = read_accessor<float>(*this, accessor, type, use);
    if (use == "NORMAL") { // Exporters write such normals for triangles without area.
        return numbers;
    }
    if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); })) {
        refuse("accessors[{}], used as {}, holds a number that is not finite", accessor, use);
    }
    return numbers;
}

std::vector<std::uint32_t> Document::integers(int accessor, int type, std::string_view use)
{
    return read_accessor<std::uint32_t>(*this, accessor, type, use);
}

} // namespace creator::importing::gltf
