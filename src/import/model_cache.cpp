#include "import/model_cache.hpp"

#include "core/platform/files.hpp"

#include <assimp/version.h>
#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <type_traits>

namespace creator::importing {
namespace {

/// Raise this whenever the importer's output, or the order below, changes.
constexpr std::uint32_t cache_version = 4;

/// Lists a record's members for both directions.
template <class Archive, class Record>
void visit_members(Archive& archive, Record& r)
{
    using Plain = std::remove_const_t<Record>;
    if constexpr (std::is_same_v<Plain, Joint>) {
        archive(r.name, r.parent, r.rest);
    } else if constexpr (std::is_same_v<Plain, JointTrack>) {
        archive(r.joint, r.positions, r.rotations, r.scales);
    } else if constexpr (std::is_same_v<Plain, AnimationClip>) {
        archive(r.name, r.length, r.tracks);
    } else if constexpr (std::is_same_v<Plain, Mesh>) {
        archive(r.name, r.node, r.vertices, r.indices, r.material);
    } else if constexpr (std::is_same_v<Plain, Texture>) {
        archive(r.file, r.encoded, r.rgba, r.width, r.height);
    } else if constexpr (std::is_same_v<Plain, Material>) {
        archive(r.name, r.base_color, r.emissive, r.metallic, r.roughness, r.two_sided, r.base_color_texture,
                r.normal_texture);
    } else if constexpr (std::is_same_v<Plain, Loss>) {
        archive(r.cause, r.remedy);
    } else {
        archive(r.parts, r.joints, r.clips, r.bindings, r.meshes, r.materials, r.textures, r.metres_per_unit);
    }
}

template <class T>
concept Sequence = requires(T items) { items.resize(0); };

struct CacheWriter {
    std::string bytes;

    template <class... Values>
    void operator()(const Values&... values)
    {
        (put(values), ...);
    }

    template <class T>
    void put(const T& value)
    {
        if constexpr (std::is_trivially_copyable_v<T>) {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        } else if constexpr (Sequence<T>) {
            put(std::uint64_t{value.size()});
            if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
                bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof(value[0]));
            } else {
                std::ranges::for_each(value, [this](const auto& item) { this->put(item); });
            }
        } else {
            visit_members(*this, value);
        }
    }
};

struct CacheReader {
    std::string_view bytes;
    bool failed = false;

    template <class... Values>
    void operator()(Values&... values)
    {
        (take(values), ...);
    }

    void take_bytes(void* to, std::size_t size)
    {
        failed = failed || size > bytes.size();
        if (!failed && size != 0) {
            std::memcpy(to, bytes.data(), size);
            bytes.remove_prefix(size);
        }
    }

    template <class T>
    void take(T& value)
    {
        if constexpr (std::is_trivially_copyable_v<T>) {
            take_bytes(&value, sizeof value);
        } else if constexpr (Sequence<T>) {
            std::uint64_t count = 0;
            take(count);
            failed = failed || count > bytes.size();
            value.resize(failed ? 0 : count);
            if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
                take_bytes(value.data(), value.size() * sizeof(value[0]));
            } else {
                std::ranges::for_each(value, [this](auto& item) { this->take(item); });
            }
        } else {
            visit_members(*this, value);
        }
    }
};

std::uint64_t checksum_of(std::string_view bytes)
{
    return XXH3_64bits(bytes.data(), bytes.size());
}

/// Empty if it cannot be read.
std::string whole_file(const std::filesystem::path& file)
{
    std::string bytes;
    return platform::read_file_start(file, std::numeric_limits<std::int32_t>::max(), bytes) ? "" : bytes;
}

} // namespace

ModelCache::ModelCache(const std::filesystem::path& folder, std::filesystem::path model_file, std::string_view content)
    : model_file_(std::move(model_file))
{
    if (!folder.empty()) {
        // One entry for each file, wherever the project moves: saving a model replaces it.
        std::error_code ignored;
        const std::string way = std::filesystem::proximate(model_file_, folder, ignored).generic_string();
        entry_ = folder / fmt::format("{:016x}.model", checksum_of(way));
        content_ = checksum_of(content);
    }
}

std::uint64_t ModelCache::fingerprint(const Model& model) const
{
    CacheWriter sources;
    sources(aiGetVersionMajor(), aiGetVersionMinor(), aiGetVersionPatch(), content_);
    for (const std::string& part : model.parts) {
        sources(checksum_of(whole_file(model_file_.parent_path() / part)));
    }
    return checksum_of(sources.bytes);
}

std::optional<Import> ModelCache::read(const ModelFiles& files) const
{
    const std::string bytes = entry_.empty() ? "" : whole_file(entry_);
    CacheReader reader{bytes};
    std::uint32_t version = 0;
    std::uint64_t sources = 0;
    std::uint64_t checksum = 0;
    reader(version, sources, checksum);
    if (reader.failed || version != cache_version || checksum != checksum_of(reader.bytes)) {
        return std::nullopt;
    }
    Import imported;
    reader(imported.model, imported.losses);
    const auto is_admitted = [&](const std::string& part) { return files.admits_part(part); };
    if (reader.failed || !std::ranges::all_of(imported.model.parts, is_admitted) ||
        sources != fingerprint(imported.model)) {
        return std::nullopt;
    }
    return imported;
}

void ModelCache::write(const Import& imported) const
{
    if (entry_.empty()) {
        return;
    }
    CacheWriter body;
    body(imported.model, imported.losses);
    CacheWriter head;
    head(cache_version, fingerprint(imported.model), checksum_of(body.bytes));
    std::error_code ignored;
    std::filesystem::create_directories(entry_.parent_path(), ignored);
    ignored = platform::replace_file(entry_, head.bytes + body.bytes);
}

} // namespace creator::importing
