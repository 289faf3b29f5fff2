#include "editing/recovery.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iomanip>
#include <random>
#include <sstream>
#include <utility>

namespace creator::studio {
namespace {

// A copy is a line of heading, its file's fingerprint, its text's size and its quoted path, and then the text.
constexpr std::string_view copy_heading = "creator-recovery-1";
constexpr const char* copy_extension = ".unsaved";
constexpr const char* recovery_lock_name = "lock";

constexpr double shortest_rest_seconds = 0.25;
constexpr double longest_rest_seconds = 5;
constexpr double rest_per_writing_time = 10;

/// Sorted, and empty if the folder cannot be read.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder)
{
    std::vector<std::filesystem::path> found;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        found.push_back(entry->path());
    }
    std::ranges::sort(found);
    return found;
}

bool holds_copies(const std::filesystem::path& folder)
{
    return std::ranges::any_of(entries_of(folder), [](const auto& file) { return file.extension() == copy_extension; });
}

/// Names sort by age.
std::string new_recovery_name()
{
    const std::chrono::nanoseconds now = std::chrono::system_clock::now().time_since_epoch();
    return fmt::format("{:020}-{:08x}", now.count(), std::random_device()());
}

} // namespace

Recovery::Recovery(std::filesystem::path project_root, Documents& documents)
    : root_(std::move(project_root)),
      folder_(root_ / ".creator" / "recovery" / new_recovery_name()),
      documents_(&documents),
      others_(entries_of(folder_.parent_path()))
{
    std::ranges::reverse(others_);
    offer_next();
}

Recovery::~Recovery()
{
    write();
}

void Recovery::update(double seconds)
{
    seconds_to_rest_ -= seconds;
    if (seconds_to_rest_ > 0) {
        drop_saved_copies();
    } else {
        write();
    }
}

bool Recovery::write()
{
    const auto start = std::chrono::steady_clock::now();
    drop_saved_copies();
    bool is_complete = true;
    for (const OpenAsset* asset : documents_->dirty()) {
        try {
            if (const Written& last = written_[asset];
                last.revision != asset->revision() || !std::filesystem::exists(last.file)) {
                write_copy(*asset);
                const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
                seconds_to_rest_ =
                    std::clamp(taken.count() * rest_per_writing_time, shortest_rest_seconds, longest_rest_seconds);
            }
        } catch (const std::exception& problem) {
            is_complete = false;
            if (!std::exchange(has_warned_, true)) {
                Diagnostics warning;
                warning.warning({asset->path().string()},
                                fmt::format("no recovery copy of its edits can be kept: {}", problem.what()),
                                "save often, or make the project's .creator folder writable");
                documents_->report(warning);
            }
        }
    }
    if (!is_complete) {
        seconds_to_rest_ = longest_rest_seconds;
    }
    has_warned_ = !is_complete;
    return is_complete;
}

void Recovery::drop_saved_copies()
{
    std::error_code ignored;
    std::erase_if(written_, [&](const auto& copy) {
        const bool is_saved = !copy.first->is_dirty();
        if (is_saved) {
            std::filesystem::remove(copy.second.file, ignored);
        }
        return is_saved;
    });
    if (written_.empty() && lock_) {
        std::filesystem::remove_all(folder_, ignored);
        lock_.reset();
    }
}

void Recovery::write_copy(const OpenAsset& asset)
{
    if (std::filesystem::create_directories(folder_) || !lock_) {
        lock_.emplace(folder_ / recovery_lock_name);
    }
    Written& written = written_[&asset];
    if (written.file.empty()) {
        written.file = folder_ / fmt::format("{:04}{}", ++copies_made_, copy_extension);
    }
    const UnsavedEdits edits = asset.unsaved_edits();
    const auto plain = [](const std::filesystem::path& path) { return absolute(path).lexically_normal(); };
    std::ostringstream heading;
    heading << copy_heading << ' ' << std::to_string(edits.fingerprint) << ' ' << std::to_string(edits.text.size())
            << ' ' << std::quoted(plain(edits.path).lexically_proximate(plain(root_)).generic_string()) << '\n';
    OutputFile output(written.file);
    output.write(heading.str());
    output.write(edits.text);
    if (const std::error_code error = output.commit()) {
        throw std::system_error(error, written.file.string());
    }
    written.revision = asset.revision();
}

void Recovery::offer_next()
{
    offer_.clear();
    while (true) {
        if (offered_lock_ && !offered_lock_->is_taken() && !holds_copies(offered_folder_)) {
            std::error_code ignored;
            std::filesystem::remove_all(offered_folder_, ignored);
        }
        offered_lock_.reset();
        if (others_.empty()) {
            return;
        }
        offered_folder_ = std::move(others_.back());
        others_.pop_back();
        // A studio that has just made its folder has not locked it yet.
        if (!holds_copies(offered_folder_) || offered_lock_.emplace(offered_folder_ / recovery_lock_name).is_taken()) {
            continue;
        }
        for (const std::filesystem::path& file : entries_of(offered_folder_)) {
            if (file.extension() == copy_extension) {
                read_copy(file);
            }
        }
        if (!offer_.empty()) {
            return;
        }
    }
}

void Recovery::read_copy(const std::filesystem::path& file)
{
    Copy copy{.stored_at = file};
    std::ifstream stream(file, std::ios::binary);
    std::string heading;
    std::string path;
    std::size_t size = 0;
    stream >> heading >> copy.edits.fingerprint >> size >> std::quoted(path);
    copy.edits.text.resize(std::min(size, limits::file_bytes));
    stream.ignore().read(copy.edits.text.data(), static_cast<std::streamsize>(copy.edits.text.size()));
    Diagnostics diagnostics;
    if (!stream || heading != copy_heading || size != copy.edits.text.size()) {
        diagnostics.warning({file.string()}, "this recovery copy is damaged, or from a later release",
                            "take what you need from it with a text editor, then delete it");
        documents_->report(diagnostics);
        return;
    }
    copy.edits.path = root_ / path;
    std::error_code ignored;
    if (const auto saved = read_text(copy.edits.path, diagnostics); saved && saved->text == copy.edits.text) {
        std::filesystem::remove(file, ignored);
        return;
    }
    copy.file = !std::filesystem::exists(copy.edits.path, ignored)          ? Copy::File::Missing
                : fingerprint_of(copy.edits.path) == copy.edits.fingerprint ? Copy::File::Unchanged
                                                                            : Copy::File::Changed;
    offer_.push_back(std::move(copy));
}

std::vector<OpenAsset*> Recovery::answer_restore()
{
    std::vector<OpenAsset*> restored;
    for (const Copy& copy : offer_) {
        if (OpenAsset* asset = documents_->restore(copy.edits, copy.stored_at.string())) {
            restored.push_back(asset);
            // The old copy goes only once ours is there.
            if (std::error_code ignored; write()) {
                std::filesystem::remove(copy.stored_at, ignored);
            }
        }
    }
    offer_next();
    return restored;
}

void Recovery::answer_discard()
{
    for (const Copy& copy : offer_) {
        std::error_code ignored;
        std::filesystem::remove(copy.stored_at, ignored);
    }
    offer_next();
}

void Recovery::answer_later()
{
    others_.clear();
    offer_next();
}

} // namespace creator::studio
