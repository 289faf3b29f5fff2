#pragma once

// The guard of the tree workloads, as every contender plays it.

#include "harness/harness.hpp"

#include <creator/random.hpp>

#include <atomic>
#include <cstdint>
#include <vector>

namespace creator::bench {

inline constexpr std::uint32_t guard_count = 10'000;

inline constexpr const char* guard_tree = R"(
<root BTCPP_format="4">
  <BehaviorTree ID="Guard">
    <ReactiveFallback>
      <Sequence><IsDead/><Die/></Sequence>
      <Sequence><IsHurt/><Flee/></Sequence>
      <Sequence>
        <CanSee/>
        <Fallback>
          <Sequence><InRange/><Attack/></Sequence>
          <Chase/>
        </Fallback>
      </Sequence>
      <Sequence><Wait/><Patrol/></Sequence>
    </ReactiveFallback>
  </BehaviorTree>
</root>)";

/// The same tree with a script for each leaf.
inline constexpr const char* scripted_guard_tree = R"(
<root BTCPP_format="4">
  <BehaviorTree ID="Guard">
    <ReactiveFallback>
      <Sequence><ScriptCondition code="health &lt;= 0"/><Script code="action := 1.0"/></Sequence>
      <Sequence><ScriptCondition code="health &lt; 30"/><Script code="action := 2.0"/></Sequence>
      <Sequence>
        <ScriptCondition code="distance &lt; 20"/>
        <Fallback>
          <Sequence><ScriptCondition code="distance &lt; 2"/><Script code="action := 3.0"/></Sequence>
          <Script code="action := 4.0"/>
        </Fallback>
      </Sequence>
      <Sequence><Script code="action := 5.0"/><Script code="action := 6.0"/></Sequence>
    </ReactiveFallback>
  </BehaviorTree>
</root>)";

/// What each action writes to the key "action".
enum GuardAction : std::uint8_t { Die = 1, Flee, Attack, Chase, Wait, Patrol };

struct GuardInputs {
    float health = 0;
    float distance = 0;
};

/// Deals the same inputs to every contender: 10% die, 15% flee, 20% attack, 25% chase and 30% patrol.
class GuardDealer {
public:
    template <class Set>
    void deal_all(const Set& set)
    {
        for (std::uint32_t guard = 0; guard < guard_count; ++guard) {
            set(guard, draw());
        }
    }

    template <class Set>
    void deal_sixteenth(const Set& set)
    {
        for (std::uint32_t i = 0; i < guard_count / 16; ++i) {
            const std::uint32_t guard = random_.below(guard_count);
            set(guard, draw());
        }
    }

private:
    GuardInputs draw()
    {
        const std::uint32_t percent = random_.below(100);
        const float health = percent < 10 ? 0 : percent < 25 ? random_.range(1, 29) : random_.range(30, 100);
        const float distance = percent < 45   ? random_.range(0, 1.9F)
                               : percent < 70 ? random_.range(2, 19)
                                              : random_.range(20, 100);
        return {health, distance};
    }

    Random random_{7};
};

/// Plays guards, and sums what they do in every frame.
class GuardCrowd {
public:
    virtual ~GuardCrowd() = default;

    /// Deals the first inputs. The crowd must stay in place.
    [[nodiscard]] Contender enter(std::string name)
    {
        const auto set = [this](std::uint32_t guard, GuardInputs inputs) { set_inputs(guard, inputs); };
        dealer_.deal_all(set);
        tick();
        return {std::move(name), [this] { tick(); },
                [this, set] {
                    add_to_checksum();
                    dealer_.deal_sixteenth(set);
                }};
    }

    [[nodiscard]] double checksum() const { return checksum_; }

protected:
    virtual void tick() = 0;
    virtual void set_inputs(std::uint32_t guard, GuardInputs inputs) = 0;
    [[nodiscard]] virtual float action(std::uint32_t guard) const = 0;

private:
    /// It samples the guards: reading all of them would warm the caches for the timed frame.
    void add_to_checksum()
    {
        for (std::uint32_t guard = frames_++ % 16; guard < guard_count; guard += 16) {
            checksum_ += static_cast<double>(action(guard)) * (guard + 1);
        }
    }

    GuardDealer dealer_;
    std::uint32_t frames_ = 0;
    double checksum_ = 0;
};

/// The baseline: the same logic as if and else, one agent at a time. Since every action writes the same float, an
/// optimiser would turn the loop into vector code without a branch. Without `one_by_one` it may, for a second figure.
template <bool one_by_one>
class PlainGuards final : public GuardCrowd {
    struct Guard {
        GuardInputs inputs;
        float action = 0;
    };

    void tick() override
    {
        for (Guard& guard : guards_) {
            if (guard.inputs.health <= 0) {
                guard.action = Die;
            } else if (guard.inputs.health < 30) {
                guard.action = Flee;
            } else if (guard.inputs.distance < 20) {
                guard.action = guard.inputs.distance < 2 ? Attack : Chase;
            } else {
                guard.action = Patrol;
            }
            if constexpr (one_by_one) {
                std::atomic_signal_fence(std::memory_order_seq_cst);
            }
        }
    }
    void set_inputs(std::uint32_t guard, GuardInputs inputs) override { guards_[guard].inputs = inputs; }
    [[nodiscard]] float action(std::uint32_t guard) const override { return guards_[guard].action; }

    std::vector<Guard> guards_{guard_count};
};

/// BehaviorTree.CPP's figures, checked against an unused baseline. None unless it was installed when the benchmarks
/// were configured.
[[nodiscard]] Figures measure_behaviortree_cpp(const char* tree, int rounds, GuardCrowd& baseline);

} // namespace creator::bench
