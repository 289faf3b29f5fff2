#pragma once

// Saving and restoring a whole running world. <creator/state.hpp> says how types, systems and resources take part.

#include <creator/diagnostics.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace creator {

class World;
namespace detail {
struct SnapshotData;
struct SlotWork;
} // namespace detail

namespace limits {
inline constexpr std::size_t snapshot_bytes = std::size_t{1} << 30;
/// Bytes of UTF-8.
inline constexpr std::size_t snapshot_label = 4096;
inline constexpr std::size_t slot_name = 64;
} // namespace limits

/// What a file tells without being loaded.
struct SnapshotInfo {
    std::string label;
    std::string scene;
    /// Of the wall clock, since 1970 in UTC.
    std::int64_t saved_at_milliseconds = 0;
    /// As in `Time`.
    std::uint64_t frame = 0;
    double elapsed = 0;
};

/// A world at one moment between frames. It never changes, so copies are cheap and any thread may hold one.
class Snapshot {
public:
    /// Nothing, with errors that name each type and field, if the world has state that cannot be held. It changes
    /// nothing. Like `restore`, it throws std::logic_error if called from a hook or a system.
    [[nodiscard]] static std::optional<Snapshot> take(World& world, Diagnostics& diagnostics, std::string label = {});
    /// Replaces all that plays in a world, which may be another that is set up alike, or a later version of the game.
    /// What has no match there is listed as warnings. False, with an error, leaves the world as it was.
    /// Pointers to components and `EntityHandle`s are void afterwards; the `EntityRef`s of that moment are valid.
    bool restore(World& world, Diagnostics& diagnostics) const;

    [[nodiscard]] const SnapshotInfo& info() const;
    /// The bytes that it holds alone. Its file has these, and the state that `save_frozen` lets snapshots share.
    [[nodiscard]] std::size_t size() const;

    /// The contents of a file: a format version, the info, the state and checksums.
    [[nodiscard]] std::vector<std::byte> to_bytes() const;
    /// Nothing, with an error at `name`, for bytes that are truncated, damaged, too many or no snapshot.
    [[nodiscard]] static std::optional<Snapshot> from_bytes(std::span<const std::byte> bytes, const std::string& name,
                                                            Diagnostics& diagnostics);
    /// On the calling thread. The old file is replaced only by a complete one.
    bool write(const std::filesystem::path& file, Diagnostics& diagnostics) const;
    [[nodiscard]] static std::optional<Snapshot> read(const std::filesystem::path& file, Diagnostics& diagnostics);
    /// Reads only the file's start.
    [[nodiscard]] static std::optional<SnapshotInfo> read_info(const std::filesystem::path& file,
                                                               Diagnostics& diagnostics);

private:
    explicit Snapshot(std::shared_ptr<const detail::SnapshotData> data) : data_(std::move(data)) {}

    std::shared_ptr<const detail::SnapshotData> data_;
};

struct SaveSlot {
    std::string name;
    SnapshotInfo info;
};

/// How a save or a load went.
struct SlotOutcome {
    std::string slot;
    bool is_load = false;
    /// The first error. Empty after a success.
    std::string error;
    /// What a load found no match for.
    std::vector<std::string> losses;
};

/// A view of a world's saved games, each a file in one folder. A slot's name is any text of 1 to `limits::slot_name`
/// bytes, and never a path.
///
/// Hooks may call all of these. Saves, loads and removals act in order when the frame has ended, but the questions
/// answer at once as if they had. Files are written on another thread, and are complete when the world ends. Failures
/// and losses are reported to the world.
class SaveSlots {
public:
    explicit SaveSlots(World& world);

    /// A script host sets it to `Application.SaveFolder`. It is made at the first save.
    void set_folder(std::filesystem::path folder);
    [[nodiscard]] const std::filesystem::path& folder() const;

    /// Each gives false, after an error, if it is clear already that it cannot be done.
    bool save(std::string_view slot, std::string label = {});
    bool load(std::string_view slot);
    /// False, without an error, if there is no such slot.
    bool remove(std::string_view slot);

    [[nodiscard]] bool exists(std::string_view slot) const;
    /// Nothing if there is no such slot, or its file is no snapshot.
    [[nodiscard]] std::optional<SnapshotInfo> info(std::string_view slot) const;
    /// The slots that have an info, newest first.
    [[nodiscard]] std::vector<SaveSlot> list() const;

    /// It is called between frames: after a load, and once a save has failed or its file is complete.
    void set_listener(std::function<void(const SlotOutcome&)> listener);
    /// How many saves and removals have been asked for.
    [[nodiscard]] std::uint64_t changes() const;
    /// For frames that are played again. While there is a list, it stands for the folder: saves and removals change
    /// it alone, in memory. A load of a slot that was not saved meanwhile reads its file, if there is one.
    void pretend(std::optional<std::vector<SaveSlot>> slots);
    /// Between frames: does now what was asked for, and waits until the files are written.
    void finish();

private:
    World* world_;
    detail::SlotWork* work_;
};

} // namespace creator
