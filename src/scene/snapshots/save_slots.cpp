#include "scene/snapshots/snapshot_data.hpp"
#include "scene/world_state.hpp"

#include <creator/files.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <deque>
#include <future>
#include <ranges>
#include <utility>

namespace creator {
namespace detail {

struct SlotWork {
    struct Request {
        enum Kind : std::uint8_t { Save, Load, Remove };

        Kind kind = Save;
        std::string slot;
        SnapshotInfo info = {};
    };
    /// A save or a removal that another thread does, after those before it.
    struct Job {
        Request request;
        std::shared_future<Diagnostics> result;
    };

    struct PretendedSlot {
        SnapshotInfo info;
        /// Empty for one that stands for a file.
        std::optional<Snapshot> snapshot = {};
    };

    std::filesystem::path folder;
    std::optional<std::map<std::string, PretendedSlot, std::less<>>> pretended;
    std::uint64_t changes = 0;
    std::vector<Request> requests;
    std::deque<Job> jobs;
    std::function<void(const SlotOutcome&)> listener;
};

namespace {

using SlotRequest = SlotWork::Request;

constexpr std::string_view slot_extension = ".save";
/// Each holds a snapshot, so a game that saves faster than its disk writes has to wait.
constexpr std::size_t most_slot_jobs = 4;

/// Leaves only what is harmless in a file's name on every system.
std::string file_name_of_slot(std::string_view slot)
{
    std::string name;
    for (const char letter : slot) {
        const bool is_plain = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                              (letter >= '0' && letter <= '9') || letter == '-' || letter == '_';
        name += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
    return name.append(slot_extension);
}

/// Empty if no slot has this file.
std::string slot_of_file_name(const std::string& name)
{
    std::string slot;
    for (std::size_t at = 0; at + slot_extension.size() < name.size(); ++at) {
        auto letter = static_cast<unsigned char>(name[at]);
        if (letter == '%') {
            std::from_chars(&name[at + 1], &name[at + 3], letter, 16);
            at += 2;
        }
        slot += static_cast<char>(letter);
    }
    return file_name_of_slot(slot) == name ? slot : "";
}

bool is_slot_name(std::string_view slot)
{
    return !slot.empty() && slot.size() <= limits::slot_name;
}

bool check_slot(World& world, const SlotWork& work, std::string_view slot)
{
    const auto refuse = [&](std::string cause, std::string remedy) {
        world.report({Severity::Error, {}, std::move(cause), std::move(remedy)});
        return false;
    };
    if (!is_slot_name(slot)) {
        return refuse(fmt::format("a slot's name cannot have {} bytes", slot.size()),
                      fmt::format("give it 1 to {}", limits::slot_name));
    }
    if (work.folder.empty()) {
        return refuse(fmt::format("there is no folder for the slot '{}'", slot), "call SaveSlots::set_folder");
    }
    return !WorldState::of(world).ended ||
           refuse(fmt::format("the slot '{}' cannot be used while the world ends", slot), "save before quitting");
}

/// The last save or removal of a slot that has not reached its file, or null.
const SlotRequest* pending_change(const SlotWork& work, std::string_view slot)
{
    for (const SlotRequest& request : std::views::reverse(work.requests)) {
        if (request.slot == slot && request.kind != SlotRequest::Load) {
            return &request;
        }
    }
    for (const SlotWork::Job& job : std::views::reverse(work.jobs)) {
        if (job.request.slot == slot) {
            return &job.request;
        }
    }
    return nullptr;
}

void conclude_request(World& world, const SlotWork& work, const SlotRequest& request, const Diagnostics& diagnostics)
{
    world.report(diagnostics);
    if (!work.listener || request.kind == SlotRequest::Remove) {
        return;
    }
    SlotOutcome outcome{request.slot, request.kind == SlotRequest::Load};
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity != Severity::Error) {
            outcome.losses.push_back(diagnostic.message());
        } else if (outcome.error.empty()) {
            outcome.error = diagnostic.message();
        }
    }
    work.listener(outcome);
}

/// Reports on the jobs that are done, after waiting until at most `unfinished` are not.
void collect_jobs(World& world, SlotWork& work, std::size_t unfinished)
{
    while (!work.jobs.empty() &&
           (work.jobs.size() > unfinished ||
            work.jobs.front().result.wait_for(std::chrono::seconds(0)) == std::future_status::ready)) {
        const SlotWork::Job job = std::move(work.jobs.front());
        work.jobs.pop_front();
        conclude_request(world, work, job.request, job.result.get());
    }
}

/// Without a snapshot, it removes the file.
void start_job(World& world, SlotWork& work, SlotRequest request, std::optional<Snapshot> snapshot)
{
    collect_jobs(world, work, most_slot_jobs - 1);
    auto change = [file = work.folder / file_name_of_slot(request.slot), snapshot = std::move(snapshot),
                   earlier =
                       work.jobs.empty() ? std::shared_future<Diagnostics>() : work.jobs.back().result]() mutable {
        if (earlier.valid()) {
            // Holding on to it would chain every job to the first.
            std::exchange(earlier, {}).wait();
        }
        Diagnostics diagnostics;
        std::error_code error;
        snapshot ? create_directories(file.parent_path(), error) : remove(file, error);
        if (error) {
            diagnostics.add(write_error(file, error));
        } else if (snapshot) {
            snapshot->write(file, diagnostics);
        }
        return diagnostics;
    };
    work.jobs.push_back({std::move(request), std::async(std::launch::async, std::move(change))});
}

void load_slot(World& world, SlotWork& work, const std::string& slot, Diagnostics& diagnostics)
{
    collect_jobs(world, work, 0);
    const std::filesystem::path file = work.folder / file_name_of_slot(slot);
    std::optional<Snapshot> saved;
    if (work.pretended && work.pretended->contains(slot)) {
        saved = work.pretended->at(slot).snapshot;
    }
    if (std::error_code missing; !saved && (!work.pretended || exists(file, missing))) {
        saved = Snapshot::read(file, diagnostics);
    }
    if (const bool quits = world.quit_requested(); saved && saved->restore(world, diagnostics) && quits) {
        world.request_quit();
    }
}

void perform_request(World& world, SlotWork& work, SlotRequest request)
{
    Diagnostics diagnostics;
    std::optional<Snapshot> taken;
    if (request.kind == SlotRequest::Load) {
        load_slot(world, work, request.slot, diagnostics);
    } else if (request.kind == SlotRequest::Save) {
        taken = Snapshot::take(world, diagnostics, request.info.label);
        request.info = taken ? taken->info() : request.info;
    }
    if (!work.pretended && (taken || request.kind == SlotRequest::Remove)) {
        return start_job(world, work, std::move(request), std::move(taken));
    }
    if (taken) {
        (*work.pretended)[request.slot] = {request.info, std::move(taken)};
    } else if (request.kind == SlotRequest::Remove) {
        work.pretended->erase(request.slot);
    }
    conclude_request(world, work, request, diagnostics);
}

void perform_requests(World& world, SlotWork& work, bool waits)
{
    // What `OnRestored` asks for waits for the next frame, so that loads cannot chase each other for ever.
    for (std::size_t count = work.requests.size(); count != 0 && !work.requests.empty(); --count) {
        SlotRequest request = std::move(work.requests.front());
        work.requests.erase(work.requests.begin());
        perform_request(world, work, std::move(request));
    }
    collect_jobs(world, work, waits ? 0 : most_slot_jobs);
}

void add_request(World& world, SlotWork& work, SlotRequest request)
{
    work.changes += request.kind != SlotRequest::Load ? 1 : 0;
    work.requests.push_back(std::move(request));
    if (WorldState& state = WorldState::of(world); !state.between_frames) {
        state.between_frames = [&world, &work](bool is_last) { perform_requests(world, work, is_last); };
    }
}

} // namespace
} // namespace detail

SaveSlots::SaveSlots(World& world) : world_(&world), work_(&world.resource<detail::SlotWork>()) {}

void SaveSlots::set_folder(std::filesystem::path folder)
{
    detail::collect_jobs(*world_, *work_, 0);
    work_->folder = std::move(folder);
}

const std::filesystem::path& SaveSlots::folder() const
{
    return work_->folder;
}

bool SaveSlots::save(std::string_view slot, std::string label)
{
    Diagnostics diagnostics;
    if (!detail::check_slot(*world_, *work_, slot) || !detail::check_label(label, diagnostics)) {
        world_->report(diagnostics);
        return false;
    }
    detail::add_request(*world_, *work_,
                        {detail::SlotRequest::Save, std::string(slot), detail::info_of(*world_, std::move(label))});
    return true;
}

bool SaveSlots::load(std::string_view slot)
{
    if (!detail::check_slot(*world_, *work_, slot)) {
        return false;
    }
    if (!exists(slot)) {
        world_->report({Severity::Error,
                        {(work_->folder / detail::file_name_of_slot(slot)).string()},
                        fmt::format("nothing is saved in the slot '{}'", slot),
                        "ask whether it exists first"});
        return false;
    }
    detail::add_request(*world_, *work_, {detail::SlotRequest::Load, std::string(slot)});
    return true;
}

bool SaveSlots::remove(std::string_view slot)
{
    if (!exists(slot) || !detail::check_slot(*world_, *work_, slot)) {
        return false;
    }
    detail::add_request(*world_, *work_, {detail::SlotRequest::Remove, std::string(slot)});
    return true;
}

bool SaveSlots::exists(std::string_view slot) const
{
    if (const detail::SlotRequest* change = detail::pending_change(*work_, slot)) {
        return change->kind == detail::SlotRequest::Save;
    }
    if (work_->pretended) {
        return work_->pretended->contains(slot);
    }
    std::error_code missing;
    return detail::is_slot_name(slot) && !work_->folder.empty() &&
           is_regular_file(work_->folder / detail::file_name_of_slot(slot), missing);
}

std::optional<SnapshotInfo> SaveSlots::info(std::string_view slot) const
{
    if (!exists(slot)) {
        return std::nullopt;
    }
    if (const detail::SlotRequest* change = detail::pending_change(*work_, slot)) {
        return change->info;
    }
    if (work_->pretended) {
        return work_->pretended->find(slot)->second.info;
    }
    Diagnostics unused;
    return Snapshot::read_info(work_->folder / detail::file_name_of_slot(slot), unused);
}

std::vector<SaveSlot> SaveSlots::list() const
{
    std::set<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(work_->folder, error), end; !error && entry != end;
         entry.increment(error)) {
        names.insert(detail::slot_of_file_name(entry->path().filename().string()));
    }
    for (const detail::SlotRequest& request : work_->requests) {
        names.insert(request.slot);
    }
    for (const detail::SlotWork::Job& job : work_->jobs) {
        names.insert(job.request.slot);
    }
    if (work_->pretended) {
        for (const auto& [name, slot] : *work_->pretended) {
            names.insert(name);
        }
    }
    std::vector<SaveSlot> slots;
    for (const std::string& name : names) {
        if (std::optional<SnapshotInfo> found = info(name)) {
            slots.push_back({name, std::move(*found)});
        }
    }
    std::ranges::stable_sort(slots, std::greater(), [](const SaveSlot& slot) {
        return std::pair(slot.info.saved_at_milliseconds, slot.info.frame);
    });
    return slots;
}

void SaveSlots::set_listener(std::function<void(const SlotOutcome&)> listener)
{
    work_->listener = std::move(listener);
}

std::uint64_t SaveSlots::changes() const
{
    return work_->changes;
}

void SaveSlots::pretend(std::optional<std::vector<SaveSlot>> slots)
{
    detail::collect_jobs(*world_, *work_, 0);
    work_->pretended.reset();
    if (slots) {
        work_->pretended.emplace();
        for (SaveSlot& slot : *slots) {
            (*work_->pretended)[slot.name] = {std::move(slot.info)};
        }
    }
}

void SaveSlots::finish()
{
    detail::perform_requests(*world_, *work_, true);
}

} // namespace creator
