// Writes out the groups that a snapshot in memory only points to.

#include "scene/snapshots/state_reader.hpp"
#include "scene/snapshots/state_writer.hpp"

#include <creator/frozen_state.hpp>

#include <algorithm>

namespace creator::detail {
namespace {

using FrozenGroups = std::span<const KeptObject* const>;

/// Copies a scope's entries. `frozen` has those below it, in order.
void thaw_scope(StateReader& reader, Bytes scope, FrozenGroups frozen, std::size_t depth, StateWriter& writer)
{
    std::map<std::size_t, std::pair<std::string_view, Bytes>> by_end;
    reader.inside(scope, [&] {
        for (const auto& [name, bytes] : reader.take_rest()) {
            by_end[static_cast<std::size_t>(bytes.data() - scope.data()) + bytes.size()] = {name, bytes};
        }
    });
    for (const auto& entry : by_end) {
        const auto is_later = [&](const KeptObject* kept) { return kept->path[depth] >= entry.first; };
        const FrozenGroups within(frozen.begin(), std::ranges::find_if(frozen, is_later));
        frozen = frozen.subspan(within.size());
        const std::string_view name = entry.second.first;
        if (within.empty()) {
            writer.block(name, entry.second.second);
        } else if (within[0]->path.size() == depth + 1) {
            writer.group(name, [&] { static_cast<const FrozenGroup*>(within[0]->object.get())->save(writer); });
        } else {
            writer.group(name, [&] { thaw_scope(reader, entry.second.second, within, depth + 1, writer); });
        }
    }
}

} // namespace

std::shared_ptr<const SnapshotData> thawed(const std::shared_ptr<const SnapshotData>& data, Diagnostics& failures)
{
    std::vector<const KeptObject*> frozen;
    for (const KeptObject& kept : data->kept) {
        if (!kept.path.empty()) {
            frozen.push_back(&kept);
        }
    }
    if (frozen.empty()) {
        return data;
    }
    auto whole = std::make_shared<SnapshotData>();
    whole->info = data->info;
    whole->game = data->game;
    whole->names = data->names;
    StateReader reader(*data);
    StateWriter writer(*whole, failures, data->state.size());
    try {
        thaw_scope(reader, bytes_of(data->state), frozen, 0, writer);
    } catch (const std::exception& error) {
        writer.fail(error.what());
    }
    writer.finish();
    return writer.has_failed() ? nullptr : whole;
}

} // namespace creator::detail
