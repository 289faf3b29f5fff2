#include "import/gltf/document.hpp"

#include "import/gltf/schema.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <filesystem>

namespace creator::importing::gltf {
namespace {

struct Chunks {
    std::string_view json;
    std::string_view binary;
};

std::uint32_t word_at(std::string_view bytes, std::size_t offset)
{
    std::uint32_t word = 0;
    if (bytes.size() < offset + sizeof word) {
        refuse("the file is cut short");
    }
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

Chunks chunks_of(std::string_view bytes)
{
    if (!bytes.starts_with("glTF")) {
        return {bytes};
    }
    if (word_at(bytes, 4) != 2) {
        refuse("it is binary glTF {}, and only 2 is supported", word_at(bytes, 4));
    }
    if (word_at(bytes, 8) > bytes.size()) {
        refuse("the file is cut short: it has {} of its {} bytes", bytes.size(), word_at(bytes, 8));
    }
    bytes = bytes.substr(0, word_at(bytes, 8));
    Chunks chunks;
    for (std::size_t start = 12; start + 8 <= bytes.size(); start += std::size_t{8} + word_at(bytes, start)) {
        const std::string_view type = bytes.substr(start + 4, 4);
        const std::string_view content = bytes.substr(start + 8, word_at(bytes, start));
        if (content.size() < word_at(bytes, start)) {
            refuse("the chunk at byte {} runs past the end of the file", start);
        }
        chunks.json = type == "JSON" ? content : chunks.json;
        chunks.binary = type.starts_with("BIN") ? content : chunks.binary;
    }
    return chunks;
}

nlohmann::json parse_json(std::string_view text, bool has_lines)
{
    try {
        return nlohmann::json::parse(text);
    } catch (const nlohmann::json::parse_error& error) {
        if (text.substr(0, error.byte).find('{') == std::string_view::npos) {
            refuse("it holds neither binary glTF nor JSON");
        }
        const std::string_view cause = error.what();
        const std::string_view fault = cause.substr(cause.find(": ") + 2);
        const auto line = static_cast<std::uint32_t>(1 + std::ranges::count(text.substr(0, error.byte - 1), '\n'));
        throw Refusal(fmt::format("its JSON has a {}", fault.substr(0, fault.find("; last read"))),
                      "mend it, or export it again", has_lines ? line : 0);
    } catch (const nlohmann::json::out_of_range&) {
        refuse("its JSON has a number that is too large");
    }
}

/// Undoes %20 and the like. A plus stays one, as does a percent sign that escapes nothing.
std::string file_of(std::string_view uri)
{
    std::string file;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned char byte = 0;
        const char* digits = uri.data() + at + 1;
        const bool is_escape =
            uri[at] == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        file += is_escape && byte != 0 ? static_cast<char>(byte) : uri[at];
        at += is_escape && byte != 0 ? 2 : 0;
    }
    std::ranges::replace(file, '\\', '/');
    return file;
}

std::vector<unsigned char> data_of(const std::string& uri)
{
    const std::size_t start = uri.find(";base64,");
    std::vector<unsigned char> data;
    std::string type;
    // tinygltf decodes only the media types that it lists.
    if (start == std::string::npos ||
        !tinygltf::DecodeDataURI(&data, type, "data:application/octet-stream" + uri.substr(start), 0, false)) {
        refuse("it has a data URI that is not base64");
    }
    return data;
}

void note_losses(const nlohmann::json& root, std::vector<Loss>& losses)
{
    const nlohmann::json used = root.value("extensionsUsed", nlohmann::json::array());
    for (const char* name : {"EXT_mesh_gpu_instancing", "KHR_animation_pointer", "KHR_node_visibility"}) {
        if (std::find(used.begin(), used.end(), name) != used.end()) {
            losses.push_back({fmt::format("the extension {} is not supported, and is left out", name),
                              "export it without that extension"});
        }
    }
}

} // namespace

Document::Document(std::string_view bytes, const PartReader& read_part)
{
    budget.allow_for(bytes.size());
    const Chunks chunks = chunks_of(bytes);
    nlohmann::json root = parse_json(chunks.json, chunks.json.size() == bytes.size());
    check_and_prune(root);
    note_losses(root, losses);
    for (const nlohmann::json& buffer : root["buffers"]) {
        const auto size = buffer["byteLength"].get<std::size_t>();
        const std::string uri = buffer.value("uri", "");
        const std::string_view content = !uri.empty()       ? load_buffer(uri, size, read_part)
                                         : buffers_.empty() ? chunks.binary
                                                            : "";
        if (content.size() < size) {
            refuse("buffers[{}] has {} of its {} bytes", buffers_.size(), content.size(), size);
        }
        buffers_.push_back(content.substr(0, size));
    }
    for (const nlohmann::json& image : root["images"]) {
        images.push_back({image.value("uri", ""), image.value("bufferView", -1)});
    }
    root.erase("buffers");
    root.erase("images");

    const std::string text = root.dump();
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, text.data(),
                                                  static_cast<unsigned>(text.size()), "")) {
        throw Refusal(error.empty() ? "it is not valid glTF" : error);
    }
    for (const tinygltf::BufferView& view : model.bufferViews) {
        if (view.byteOffset + view.byteLength > buffers_[view.buffer].size()) {
            refuse("bufferViews[{}] runs past the end of its buffer", &view - model.bufferViews.data());
        }
    }
}

std::string_view Document::load_buffer(const std::string& uri, std::size_t size, const PartReader& read_part)
{
    if (uri.starts_with("data:")) {
        const std::vector<unsigned char> data = data_of(uri);
        return loaded_.emplace_back(data.begin(), data.end());
    }
    if (uri.find("://") != std::string::npos) {
        throw Refusal(fmt::format("it needs '{}', and only files beside it are read", uri), "export one .glb file");
    }
    const std::string file = std::filesystem::path(file_of(uri)).lexically_normal().generic_string();
    std::string_view& known = parts_[file];
    if (known.size() < size) {
        const std::string_view content = loaded_.emplace_back(read_part(file, size));
        budget.allow_for(content.size() - std::min(known.size(), content.size()));
        budget.spend(content.size(), 1);
        known = content;
    }
    return known;
}

std::string_view Document::view_bytes(int view) const
{
    const tinygltf::BufferView& range = model.bufferViews[view];
    return buffers_[range.buffer].substr(range.byteOffset, range.byteLength);
}

Texture Document::texture_of(const Image& image)
{
    if (image.view >= 0) {
        const std::string_view bytes = view_bytes(image.view);
        budget.spend(bytes.size(), 1);
        return {.encoded = {bytes.begin(), bytes.end()}};
    }
    return image.uri.starts_with("data:") ? Texture{.encoded = data_of(image.uri)} : Texture{file_of(image.uri)};
}

} // namespace creator::importing::gltf
