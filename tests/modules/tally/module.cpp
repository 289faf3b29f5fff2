// A whole module: counters add to their world's score, which C# hears of once a frame. A .tally file lists numbers.

#include <creator/behaviour.hpp>
#include <creator/bindings.hpp>
#include <creator/module.hpp>
#include <creator/script_bridge.hpp>
#include <creator/state.hpp>

#include <charconv>
#include <sstream>

namespace creator {
namespace {

struct TallyCounter {
    std::int32_t step = 1;
    std::string label;
};

/// Crosses to C# with the module's operation.
struct Round {
    std::int64_t total = 0;
    std::uint64_t counts = 0;
};

struct Score {
    static constexpr std::string_view state_name = "tally";

    Round round;
    /// 0 until the C# half has started.
    std::uint32_t operation = 0;

    void visit_state(StateVisitor& visitor) { visitor.value("round", round); }
};

void install_tally(World& world)
{
    register_component<TallyCounter>(world, "TallyCounter")
        .field("m_step", &TallyCounter::step)
        .range(1, 10)
        .field("m_label", &TallyCounter::label);
    world.add_system("Tally", Slot::AfterUpdate, 1, [&score = world.resource<Score>()](World& own, float) {
        if (score.operation != 0) {
            run_call(own, {.operation = score.operation, .event = {.data = &score.round}});
        }
    });
}

void bind_tally(HostBindings& bindings)
{
    bindings.function("TallyCounter.Count", [](World& world, EntityRef entity) {
        Round& round = world.resource<Score>().round;
        round.total += world.get<TallyCounter>(entity)->step;
        ++round.counts;
    });
    bindings.direct("Tally.ReadTotal", [](World* world) { return world->resource<Score>().round.total; });
    bindings.direct("TallyModule.Connect",
                    [](World* world, std::uint32_t operation) { world->resource<Score>().operation = operation; });
    bindings.record<Round>("Round");
}

std::optional<std::vector<int>> read_marks(const TextFile& text, Diagnostics& diagnostics)
{
    std::vector<int> marks;
    std::istringstream lines(text.text);
    std::uint32_t number = 1;
    for (std::string line, word; std::getline(lines, line); ++number) {
        for (std::istringstream words(line); words >> word;) {
            const char* end = word.data() + word.size();
            const auto [rest, error] = std::from_chars(word.data(), end, marks.emplace_back());
            if (error != std::errc() || rest != end) {
                diagnostics.error({text.file, number, 1}, "'" + word + "' is not a mark", "write a whole number");
                return std::nullopt;
            }
        }
    }
    return marks;
}

DataNode check_marks(const TextFile& text, const CheckScope& /*scope*/, Diagnostics& diagnostics)
{
    DataNode facts = DataNode::map();
    if (const auto marks = read_marks(text, diagnostics)) {
        facts.entry("marks").set(static_cast<std::uint32_t>(marks->size()));
    }
    return facts;
}

std::optional<std::string> format_marks(const TextFile& text, Diagnostics& diagnostics)
{
    const auto marks = read_marks(text, diagnostics);
    if (!marks) {
        return std::nullopt;
    }
    std::string lines;
    for (const int mark : *marks) {
        lines += std::to_string(mark) + '\n';
    }
    return lines;
}

} // namespace

Module tally_module()
{
    return {.name = "tally",
            .asset_kinds = {{.name = "tally", .extensions = ".tally", .check = check_marks, .format = format_marks}},
            .install = install_tally,
            .assembly = CREATOR_MODULE_ASSEMBLY,
            .bind = bind_tally};
}

} // namespace creator
