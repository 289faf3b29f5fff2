#pragma once

#include "physics/nodes.hpp"

#include <creator/script_bridge.hpp>

namespace creator::physics {

/// Turns each step's touches into events. It remembers which scripts heard each `Enter`, and gives each of them
/// one `Exit`: a script that is inactive at the time gets it once it is active again.
class Contacts final : CallQueue {
public:
    struct Side {
        EntityRef collider;
        EntityRef owner;
        std::uint32_t life = 0;

        friend bool operator==(const Side&, const Side&) = default;
    };

    /// The first side has the lower entity index, and `normal` points to it.
    struct Pair {
        std::array<Side, 2> sides;
        Vec3 point{0.0F};
        Vec3 normal{0.0F};
        float impulse = 0;
        std::uint32_t is_trigger = 0;
        /// Its range of the hearers.
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    /// Takes in the touches of step number `step`, and delivers the events.
    void update(World& world, const Nodes& nodes, const Solver& solver, std::uint64_t step,
                std::span<const Touch> touches);
    /// Ends the contacts of entities that are being destroyed, while scripts can still ask who they are.
    void end_marked(World& world);

    [[nodiscard]] std::span<const Pair> pairs() const { return now_.pairs; }
    void visit_state(StateVisitor& visitor);
    /// Forgets all contacts, without an exit.
    void clear();

private:
    /// A script that has heard a pair's `Enter`.
    struct Hearer {
        ComponentRef component;
        std::uint32_t side = 0;
    };
    struct Record {
        /// Sorted by their sides' entity indices.
        std::vector<Pair> pairs;
        std::vector<Hearer> hearers;
    };
    enum class Phase : std::uint8_t { Enter, Stay, Exit };
    struct Notice {
        std::uint32_t pair = 0;
        std::uint32_t hearer = 0;
        Phase phase = Phase::Enter;
    };
    struct OwedExit {
        ComponentRef component;
        Collision collision;
        std::uint32_t is_trigger = 0;
    };

    struct Receiver {
        ComponentRef script;
        HookMask contact_hooks = 0;

        [[nodiscard]] bool has(Contact::Kind kind) const
        {
            return (contact_hooks >> static_cast<unsigned>(kind) & 1U) != 0;
        }
    };
    struct Range {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };
    /// What a step needs to know of a collider's entity, found once for all of its pairs and before any hook runs.
    struct Party {
        /// Null if it has no node.
        Side side;
        bool is_marked = false;
        /// The solver does not look at two that are both at rest, so those still touch.
        bool rests = false;
        /// Its own scripts, and then its owner's.
        Range receivers;
    };
    struct Keyed {
        std::uint64_t key = 0;
        std::uint32_t touch = 0;
    };

    void sort_by_pair(std::span<const Touch> touches);
    /// Those of the touches, and of the last step's pairs.
    void find_parties(const Nodes& nodes, const Solver& solver, std::uint64_t step, std::span<const Touch> touches);
    [[nodiscard]] const Party& party(EntityRef collider) const;
    void add_receivers(EntityRef entity);
    /// Gives the newest pair its hearers: the receivers of its two sides.
    void go_on(const std::array<Range, 2>& receivers, const Pair* before);
    void end(const Pair& before, const std::vector<Hearer>& hearers);
    [[nodiscard]] bool is_marked(const Pair& pair) const;
    void deliver();
    bool next(ScriptCall& call) override;
    bool send(ComponentRef receiver, const Collision& collision, bool is_trigger, Phase phase, ScriptCall& call);

    World* world_ = nullptr;
    Record now_;
    Record before_;
    std::vector<Keyed> order_;
    std::vector<Keyed> spare_order_;
    std::vector<std::uint32_t> places_;
    /// By entity index. Only those with a bit in `involved_` are this step's.
    std::vector<Party> parties_;
    std::vector<std::uint64_t> involved_;
    std::vector<Receiver> receivers_;

    /// The exits come first in a delivery. Those that cannot be given stay.
    std::vector<OwedExit> exits_;
    std::size_t next_exit_ = 0;
    std::size_t kept_exits_ = 0;
    std::vector<Notice> notices_;
    std::size_t next_notice_ = 0;
    Contact sent_;
};

} // namespace creator::physics
