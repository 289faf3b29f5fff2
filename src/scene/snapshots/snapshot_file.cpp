// A snapshot's file, in little-endian: a header; the frame, time, date, label, scene and game; the names; the state.
// A text is its size in 32 bits, then its bytes.

#include "scene/snapshots/snapshot_data.hpp"

#include <creator/files.hpp>
#include <creator/hasher.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <functional>
#include <stdexcept>

namespace creator {
namespace detail {
namespace {

constexpr std::array snapshot_signature{'C', 'R', 'S', 'N', 'A', 'P', '\r', '\n'};
constexpr std::uint32_t snapshot_version = 1;
constexpr std::size_t most_info_bytes = 1 << 16;
/// A larger state is checked in pieces of this size before it gets its memory.
constexpr std::size_t piece_size = std::size_t{1} << 24;

/// Every version starts with the first two.
struct SnapshotHeader {
    std::array<char, 8> signature = snapshot_signature;
    std::uint32_t version = snapshot_version;
    std::uint32_t info_size = 0;
    std::uint64_t names_size = 0;
    std::uint64_t state_size = 0;
    std::uint64_t names_checksum = 0;
    std::uint64_t state_checksum = 0;
    /// Of the header up to here, and the info.
    std::uint64_t checksum = 0;
};

std::uint64_t checksum_of(std::string_view bytes)
{
    Hasher hasher;
    hasher.add_bytes(bytes.data(), bytes.size());
    return hasher.value();
}

std::uint64_t checksum_of(const SnapshotHeader& header, std::string_view info)
{
    Hasher hasher;
    hasher.add_bytes(&header, offsetof(SnapshotHeader, checksum));
    hasher.add_text(info);
    return hasher.value();
}

template <class T>
void append_plain(std::string& to, const T& plain)
{
    to += chars_of(std::as_bytes(std::span(&plain, 1)));
}

void append_text(std::string& to, std::string_view text)
{
    append_plain(to, static_cast<std::uint32_t>(text.size()));
    to += text;
}

template <class T>
bool take_plain(std::string_view& from, T& plain)
{
    if (from.size() < sizeof plain) {
        return false;
    }
    std::memcpy(&plain, from.data(), sizeof plain); // NOLINT(bugprone-suspicious-stringview-data-usage)
    from.remove_prefix(sizeof plain);
    return true;
}

bool take_text(std::string_view& from, std::string& text)
{
    std::uint32_t size = 0;
    if (!take_plain(from, size) || size > from.size()) {
        return false;
    }
    text = from.substr(0, size);
    from.remove_prefix(size);
    return true;
}

/// All of the file that comes before the state.
std::string front_of(const SnapshotData& data)
{
    std::string info;
    append_plain(info, data.info.frame);
    append_plain(info, data.info.elapsed);
    append_plain(info, data.info.saved_at_milliseconds);
    for (const std::string* text : {&data.info.label, &data.info.scene, &data.game}) {
        append_text(info, text->substr(0, limits::snapshot_label));
    }
    std::string names;
    for (const std::string& name : data.names) {
        append_text(names, name);
    }
    SnapshotHeader header{.info_size = static_cast<std::uint32_t>(info.size()),
                          .names_size = names.size(),
                          .state_size = data.state.size(),
                          .names_checksum = checksum_of(names),
                          .state_checksum = checksum_of(data.state)};
    header.checksum = checksum_of(header, info);
    std::string front;
    append_plain(front, header);
    return front + info + names;
}

class SnapshotParser {
public:
    /// Fills a string, at its size, from an offset. False if it could not.
    using Read = std::function<bool(std::uint64_t offset, std::string& bytes)>;

    SnapshotParser(Read read, std::uint64_t size, std::string file, Diagnostics& diagnostics)
        : read_(std::move(read)), size_(size), diagnostics_(&diagnostics)
    {
        data_->file = std::move(file);
        data_->is_from_bytes = true;
    }

    /// Null after an error.
    std::shared_ptr<SnapshotData> parse(bool with_state)
    {
        return parse_header() && parse_info() && (!with_state || parse_body()) ? data_ : nullptr;
    }

private:
    bool refuse(std::string cause, std::string remedy = "load another save") const
    {
        diagnostics_->error({data_->file}, std::move(cause), std::move(remedy));
        return false;
    }
    bool refuse_damage() const { return refuse("the snapshot is damaged"); }

    bool parse_header()
    {
        std::string bytes(std::min<std::uint64_t>(size_, sizeof header_), '\0');
        if (!read_(0, bytes) ||
            !bytes.starts_with(std::string_view(snapshot_signature.data(), snapshot_signature.size()))) {
            return refuse("this is no snapshot", "give a file that a game has saved");
        }
        std::memcpy(static_cast<void*>(&header_), bytes.data(), bytes.size());
        if (header_.version != snapshot_version) {
            return refuse(fmt::format("the snapshot has format version {}, and this release reads version {}",
                                      header_.version, snapshot_version),
                          "load it with the release that saved it, or a later one");
        }
        if (size_ > limits::snapshot_bytes) {
            return refuse(
                fmt::format("the file has {} bytes, and a snapshot at most {}", size_, limits::snapshot_bytes));
        }
        return size_ >= sizeof header_ + std::uint64_t{header_.info_size} || refuse("the snapshot is cut short");
    }

    bool parse_info()
    {
        std::string bytes(std::min<std::size_t>(header_.info_size, most_info_bytes), '\0');
        if (!read_(sizeof header_, bytes) || header_.checksum != checksum_of(header_, bytes) ||
            bytes.size() != header_.info_size ||
            std::max(header_.names_size, header_.state_size) > limits::snapshot_bytes) {
            return refuse_damage();
        }
        if (const std::uint64_t whole = sizeof header_ + bytes.size() + header_.names_size + header_.state_size;
            size_ != whole) {
            return refuse(fmt::format("the snapshot is {}: it has {} bytes in place of {}",
                                      size_ < whole ? "cut short" : "damaged", size_, whole));
        }
        SnapshotInfo& info = data_->info;
        std::string_view rest = bytes;
        return (take_plain(rest, info.frame) && take_plain(rest, info.elapsed) &&
                take_plain(rest, info.saved_at_milliseconds) && take_text(rest, info.label) &&
                take_text(rest, info.scene) && take_text(rest, data_->game)) ||
               refuse_damage();
    }

    bool parse_body()
    {
        const std::uint64_t start = sizeof header_ + header_.info_size;
        std::string names;
        if (!read_checked(start, header_.names_size, header_.names_checksum, names) ||
            !read_checked(start + header_.names_size, header_.state_size, header_.state_checksum, data_->state)) {
            return refuse_damage();
        }
        for (std::string_view rest = names; !rest.empty();) {
            if (data_->names.size() == most_state_names || !take_text(rest, data_->names.emplace_back())) {
                return refuse_damage();
            }
        }
        return true;
    }

    bool read_checked(std::uint64_t offset, std::uint64_t size, std::uint64_t checksum, std::string& bytes) const
    {
        Hasher hasher;
        for (std::uint64_t done = 0; done < size; done += piece_size) {
            bytes.resize(std::min<std::uint64_t>(piece_size, size - done));
            if (!read_(offset + done, bytes)) {
                return false;
            }
            hasher.add_bytes(bytes.data(), bytes.size());
        }
        if (hasher.value() != checksum || size <= piece_size) {
            return hasher.value() == checksum;
        }
        bytes.resize(size);
        return read_(offset, bytes);
    }

    Read read_;
    std::uint64_t size_;
    Diagnostics* diagnostics_;
    SnapshotHeader header_;
    std::shared_ptr<SnapshotData> data_ = std::make_shared<SnapshotData>();
};

std::shared_ptr<SnapshotData> parse_snapshot_file(const std::filesystem::path& file, bool with_state,
                                                  Diagnostics& diagnostics)
{
    std::error_code error;
    // It fails for a pipe or a device, which might never end.
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    std::ifstream stream;
    if (!error) {
        stream.open(file, std::ios::binary);
        error = stream ? error : std::error_code(errno, std::generic_category());
    }
    if (error) {
        diagnostics.error({file.string()}, fmt::format("cannot read the snapshot: {}", error.message()),
                          "check the path");
        return nullptr;
    }
    const auto read = [&](std::uint64_t offset, std::string& bytes) {
        stream.seekg(static_cast<std::streamoff>(offset));
        return !stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size())).fail();
    };
    return SnapshotParser(read, size, file.string(), diagnostics).parse(with_state);
}

} // namespace

std::vector<std::byte> file_bytes_of(const SnapshotData& data)
{
    const std::string front = front_of(data);
    std::vector<std::byte> bytes(front.size() + data.state.size());
    std::ranges::copy(bytes_of(data.state), std::ranges::copy(bytes_of(front), bytes.begin()).out);
    return bytes;
}

std::shared_ptr<SnapshotData> parse_snapshot(Bytes bytes, const std::string& name, Diagnostics& diagnostics)
{
    const auto read = [&](std::uint64_t offset, std::string& part) {
        part = chars_of(bytes.subspan(offset, part.size()));
        return true;
    };
    return SnapshotParser(read, bytes.size(), name, diagnostics).parse(true);
}

} // namespace detail

std::vector<std::byte> Snapshot::to_bytes() const
{
    Diagnostics failures;
    const auto whole = detail::thawed(data_, failures);
    return whole ? detail::file_bytes_of(*whole) : throw std::length_error(failures[0].cause);
}

std::optional<Snapshot> Snapshot::from_bytes(std::span<const std::byte> bytes, const std::string& name,
                                             Diagnostics& diagnostics)
{
    const auto data = detail::parse_snapshot(bytes, name, diagnostics);
    return data ? std::optional(Snapshot(data)) : std::nullopt;
}

bool Snapshot::write(const std::filesystem::path& file, Diagnostics& diagnostics) const
{
    const auto whole = detail::thawed(data_, diagnostics);
    if (!whole) {
        return false;
    }
    OutputFile output(file);
    output.write(detail::front_of(*whole));
    output.write(whole->state);
    const std::error_code error = output.commit();
    if (error) {
        diagnostics.add(write_error(file, error));
    }
    return !error;
}

std::optional<Snapshot> Snapshot::read(const std::filesystem::path& file, Diagnostics& diagnostics)
{
    const auto data = detail::parse_snapshot_file(file, true, diagnostics);
    return data ? std::optional(Snapshot(data)) : std::nullopt;
}

std::optional<SnapshotInfo> Snapshot::read_info(const std::filesystem::path& file, Diagnostics& diagnostics)
{
    const auto data = detail::parse_snapshot_file(file, false, diagnostics);
    return data ? std::optional(data->info) : std::nullopt;
}

} // namespace creator
