#pragma once

#include "support/process.hpp"

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace creator::testing {

struct Pixel {
    int x = 0;
    int y = 0;
};

/// `creator studio` filling an X server of its own, driven by real input through xdotool. The studio takes events in
/// order however slow its frames are, so tests never sleep: they wait for a title, a line of output or the end.
class Desktop {
public:
    static constexpr Pixel size{1280, 720};

    /// Returns once the studio takes input. `arguments` follow the project's folder.
    explicit Desktop(const std::filesystem::path& project, const std::vector<std::string>& arguments = {},
                     const std::string& keyboard_layout = "us");
    ~Desktop();

    void click(Pixel at, int button = 1);
    void double_click(Pixel at);
    void drag(Pixel from, Pixel to);
    /// As xdotool names it, such as "ctrl+z" or "Return".
    void key(const std::string& chord);
    void type(const std::string& text);
    /// Stops the studio while `act` runs, so that all its input arrives within one frame, as on the slowest machine.
    void within_one_frame(const std::function<void()>& act);

    /// The title has a star while anything is unsaved. Throws if that does not come to be.
    void wait_until_dirty(bool dirty = true);
    /// The next line of the studio's output that holds `text`.
    std::string wait_for(std::string_view text) { return studio_->wait_for(text); }
    void send_signal(int number) const { studio_->send_signal(number); }
    /// Waits for the studio to end.
    Finished finish() { return studio_->finish(std::chrono::seconds(120)); }

private:
    std::string xdotool(std::vector<std::string> arguments) const;

    Process server_;
    std::string display_;
    std::unique_ptr<Process> studio_;
    std::string window_;
};

} // namespace creator::testing
