#pragma once

#include "studio/ai/tree_context.hpp"

namespace creator::studio::graphs {

/// The debugger's pane: the agent, a strip of its recent ticks, and what happened in the one that is shown.
class Timeline {
public:
    explicit Timeline(TreeServices& services) : services_(&services) {}

    /// `live` is null unless the selected agent plays `tree`.
    void draw(const TreeDefinition& tree, const LiveTree* live);

    /// The key whose changes are marked.
    std::string watched_key;

private:
    void draw_agent_choice(const TreeDefinition& tree, const LiveTree* live) const;
    void draw_controls(const LiveTree& live) const;
    void draw_strip(const LiveTree& live);
    void draw_notes(const LiveTree& live);
    /// True if it was clicked.
    bool draw_note(const LiveTree& live, const TickNote& note, const std::string& prefix);
    void scrub(const LiveTree& live, std::size_t tick) const;

    TreeServices* services_;
    /// The strip shows this many ticks, ending this many before the latest.
    float span_ = TreeDebugger::history_frames;
    float offset_ = 0;
};

} // namespace creator::studio::graphs
