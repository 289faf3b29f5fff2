#include "session/recording_file.hpp"

#include <creator/world.hpp>

namespace creator::session {

void RecordingFile::attach(World& world, std::filesystem::path file)
{
    constexpr int after_replay = 1;
    world.add_system("InputRecording", Slot::BeforeFrame, after_replay,
                     std::make_unique<RecordingFile>(Input::of(world), std::move(file)));
}

void RecordingFile::run(World& world, float /*dt*/)
{
    const bool is_first = !file_;
    if (is_first) {
        file_.emplace(path_);
    } else if (file_->error()) {
        return;
    }
    recorder_.record(*input_, input_->frame_number(world));
    file_->write(std::string_view(recorder_.text()).substr(written_));
    written_ = recorder_.text().size();
    if (const std::error_code error = is_first ? file_->commit() : file_->error()) {
        world.report(write_error(path_, error));
    }
}

} // namespace creator::session
