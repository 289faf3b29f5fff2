#pragma once

#include "support/files.hpp"
#include "support/recording_log.hpp"

#include <creator/register_node.hpp>
#include <creator/tree_files.hpp>
#include <creator/trees.hpp>
#include <creator/world.hpp>

#include <gmock/gmock.h>

#include <map>
#include <utility>

namespace creator::testing {

using Lines = std::vector<std::string>;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A file whose first tree is `nodes`. `rest` follows that tree.
inline std::string xml_file(const std::string& nodes, const std::string& rest = {})
{
    return "<root BTCPP_format='4'><BehaviorTree ID='Main'>\n" + nodes + "</BehaviorTree>" + rest + "</root>";
}

inline TreeDescription parse_xml(const std::string& text, Diagnostics& diagnostics)
{
    return read_xml_tree({"test.xml", text, {}}, nullptr, diagnostics);
}

inline TreeDescription parse_bt(const std::string& text, Diagnostics& diagnostics)
{
    const std::optional<Document> document = parse_document({"test.bt", text, {}}, Syntax::Yaml, diagnostics);
    return document ? read_bt_tree(*document, nullptr, diagnostics) : TreeDescription();
}

inline std::shared_ptr<BlackboardDescription> board_of(const std::vector<std::pair<std::string, Value>>& values)
{
    auto board = std::make_shared<BlackboardDescription>(BlackboardDescription{"test.blackboard", {}});
    for (const auto& [key, value] : values) {
        board->entries.push_back({key, static_cast<ValueType>(value.index()), value, {}});
    }
    return board;
}

/// A world with three scripted nodes: the action Do, the condition If and the guard While. Each answers from the
/// cycle that `cycles` has for its label, and by default succeeds.
struct TreeWorld {
    explicit TreeWorld(std::uint64_t seed = 0) : world({.seed = seed, .max_entities = 20'000, .log = log}), trees(world)
    {
        const auto holds = [this](NodeContext& context) { return answer(context) == NodeStatus::Success; };
        register_action(world, "Do", Action{this});
        register_condition(world, "If", holds);
        register_guard(world, "While", holds);
    }

    TreeAgent add(TreeDescription description, const std::shared_ptr<const BlackboardDescription>& board = nullptr)
    {
        entity = world.create("Agent");
        return agent = trees.add(entity, std::make_shared<TreeDescription>(std::move(description)), board);
    }

    TreeAgent add_xml(const std::string& nodes, const std::shared_ptr<const BlackboardDescription>& board = nullptr,
                      const std::string& rest = {})
    {
        Diagnostics diagnostics;
        TreeDescription description = parse_xml(xml_file(nodes, rest), diagnostics);
        world.report(diagnostics);
        return add(std::move(description), board);
    }

    TreeAgent add_bt(const std::string& nodes)
    {
        Diagnostics diagnostics;
        TreeDescription description = parse_bt("NodeList:\n" + nodes, diagnostics);
        world.report(diagnostics);
        return add(std::move(description));
    }

    /// Plays a frame, and gives its calls and the status of the last agent added, as in "a:S b:R => R".
    std::string tick(double seconds = 0.1)
    {
        world.step(seconds);
        return std::exchange(calls, {}) + "=> " + (agent.status() ? letters[static_cast<int>(*agent.status())] : '-');
    }

    Lines ticks(int count, double seconds = 0.1)
    {
        Lines lines;
        while (count-- > 0) {
            lines.push_back(tick(seconds));
        }
        return lines;
    }

    /// The diagnostics since the last call.
    Lines reports() const { return std::exchange(log->reports, {}); }

    NodeStatus answer(const NodeContext& context)
    {
        const std::string& name = context.node().name;
        const std::string& cycle = cycles.try_emplace(name, "S").first->second;
        const char letter = cycle[turns[name]++ % cycle.size()];
        calls += name + ':' + letter + ' ';
        return static_cast<NodeStatus>(letters.find(letter));
    }

    struct Action {
        TreeWorld* owner = nullptr;

        NodeStatus tick(NodeContext& context) const { return owner->answer(context); }
        void on_abort(NodeContext& context) const { owner->calls += context.node().name + ":abort "; }
    };

    static constexpr std::string_view letters = "SFARK";

    std::map<std::string, std::string> cycles;
    std::map<std::string, std::size_t> turns;
    std::string calls;
    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    World world;
    Trees trees;
    EntityRef entity;
    TreeAgent agent;
};

/// Fails a test that leaves a diagnostic unread.
class TreeTest : public ::testing::Test, public TreeWorld {
protected:
    void TearDown() override
    {
        world.end();
        EXPECT_THAT(reports(), IsEmpty());
    }
};

} // namespace creator::testing
