#pragma once

// A guard whose actions take time, and are cut off when its inputs change. Each tick of an action adds its number to
// the key "action", and each abort adds `abort_mark`.

#include "ai/guard.hpp"

#include <array>

namespace creator::bench {

inline constexpr const char* busy_guard_tree = R"(
<root BTCPP_format="4">
  <BehaviorTree ID="Guard">
    <ReactiveFallback>
      <ReactiveSequence><IsDead/><Dying/></ReactiveSequence>
      <ReactiveSequence><IsHurt/><Fleeing/></ReactiveSequence>
      <ReactiveSequence>
        <CanSee/>
        <ReactiveFallback>
          <ReactiveSequence><InRange/><Attacking/></ReactiveSequence>
          <Chasing/>
        </ReactiveFallback>
      </ReactiveSequence>
      <Sequence><Waiting/><Patrolling/></Sequence>
    </ReactiveFallback>
  </BehaviorTree>
</root>)";

inline constexpr float abort_mark = 100;

struct BusyAction {
    const char* name;
    GuardAction number;
    int ticks;
};

inline constexpr std::array<BusyAction, 6> busy_actions{{{"Dying", Die, 30},
                                                         {"Fleeing", Flee, 20},
                                                         {"Attacking", Attack, 3},
                                                         {"Chasing", Chase, 12},
                                                         {"Waiting", Wait, 5},
                                                         {"Patrolling", Patrol, 20}}};

/// The baseline: the same logic as a state machine.
class PlainBusyGuards final : public GuardCrowd {
    struct Guard {
        GuardInputs inputs;
        float action = 0;
        /// 0 if none.
        int running = 0;
        int ticks = 0;

        /// True if the action ends.
        bool run(GuardAction wanted)
        {
            if (running != wanted) {
                action += running != 0 ? abort_mark : 0;
                ticks = 0;
            }
            action += static_cast<float>(wanted);
            running = ++ticks < busy_actions[wanted - 1].ticks ? wanted : 0;
            return running == 0;
        }
    };

    void tick() override
    {
        for (Guard& guard : guards_) {
            if (guard.inputs.health <= 0) {
                guard.run(Die);
            } else if (guard.inputs.health < 30) {
                guard.run(Flee);
            } else if (guard.inputs.distance < 20) {
                guard.run(guard.inputs.distance < 2 ? Attack : Chase);
            } else if (guard.running == Patrol || guard.run(Wait)) {
                guard.run(Patrol);
            }
        }
    }
    void set_inputs(std::uint32_t guard, GuardInputs inputs) override { guards_[guard].inputs = inputs; }
    [[nodiscard]] float action(std::uint32_t guard) const override { return guards_[guard].action; }

    std::vector<Guard> guards_{guard_count};
};

} // namespace creator::bench
