#pragma once

// The parts of the boundary that belong to other systems. Each is defined in the folder of its name.

namespace creator::scripting {

class Context;
class Exports;

// Called once in a process, before managed code starts.
void export_trees(Exports& exports);
void export_animation(Exports& exports);
void export_presentation(Exports& exports);

// Called when a world starts to use managed code, before its managed modules are made.
void attach_trees(Context& context);
void attach_animation(Context& context);
void attach_presentation(Context& context);

} // namespace creator::scripting
