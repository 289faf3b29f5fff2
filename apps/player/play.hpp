#pragma once

namespace creator::session {
class Game;
}

namespace creator::player {

/// Plays a game in a window, in real time, until it ends or the window is closed. Every frame is the game's `dt`
/// long, as in a headless run. Problems are reported to the game's world.
void play_in_window(session::Game& game);

} // namespace creator::player
