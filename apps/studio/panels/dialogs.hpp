#pragma once

#include "studio/panels/shell.hpp"

namespace creator::studio {

/// The modal windows: the questions about unsaved work, the name of a new file, and the lines around a message.
class Dialogs {
public:
    explicit Dialogs(Shell& shell) : shell_(&shell) {}

    /// Gives whether one is open.
    bool draw();

private:
    void draw_question();
    void draw_missing();
    void draw_recovery();
    void restore();
    void draw_naming();
    void draw_source();

    Shell* shell_;
    std::vector<std::string> source_lines_;
    bool has_drawn_ = false;
};

} // namespace creator::studio
