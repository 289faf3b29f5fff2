// What a snapshot holds of a world's sound.

#include "audio/playback.hpp"

namespace creator::audio {

void Playback::visit_state(StateVisitor& /*visitor*/) {}

} // namespace creator::audio
