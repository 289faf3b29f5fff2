// Files whose checksums are right, and whose scripts' objects are not what any game wrote.

#include "fixture.hpp"
#include "fuzz/snapshot_target.hpp"

#include <cstring>

namespace creator::testing {
namespace {

/// Gives the losses, or the error.
std::string load_forged(const SagaWorld& game, const Snapshot& good, const std::function<void(std::string&)>& change)
{
    Diagnostics diagnostics;
    return game.restore(Snapshot::from_bytes(fuzz::forge(good, change), "slot", diagnostics).value());
}

auto renaming(std::string_view from, std::string_view to)
{
    return [=](std::string& state) {
        ASSERT_NE(state.find(from), std::string::npos);
        for (std::size_t at = state.find(from); at != std::string::npos; at = state.find(from, at)) {
            state.replace(at, from.size(), to);
        }
    };
}

/// Fails a restore after the scripts' objects have been read.
struct Saboteur final : System {
    void run(World& /*world*/, float /*dt*/) override {}
    void visit_state(StateVisitor& visitor) override { visitor.require(!std::exchange(fails, false), "luck"); }
    void before_restore(World& /*world*/) override { fails = std::exchange(is_armed, false); }

    bool is_armed = false;
    bool fails = false;
};

/// Takes the block that scripts write.
struct BlockReader final : StateVisitor {
    BlockReader() : StateVisitor(Purpose::Save) {}
    void bytes(std::string_view /*name*/, std::span<std::byte> /*memory*/) override {}
    void text(std::string_view /*name*/, std::string& /*text*/) override {}
    std::optional<std::span<const std::byte>> block(std::string_view /*name*/,
                                                    std::span<const std::byte> memory) override
    {
        kept.assign(reinterpret_cast<const char*>(memory.data()), memory.size());
        return std::nullopt;
    }

    std::string kept;
};

TEST(ForgedScriptSnapshot, CannotBindAMethodOfWhichTheGameMakesNoDelegate)
{
    const SagaWorld game;
    game.spawn("Bomb");
    EXPECT_THAT(game.play(), ElementsAre("whisper"));
    EXPECT_THAT(load_forged(game, game.take(), renaming("Whisper", "Explode")),
                HasSubstr("Bomb.act, as it held the method Bomb.Explode, of which the game's code makes no "
                          "delegate"));
    EXPECT_THAT(game.play(), ElementsAre("whisper")) << "it starts from its initializer";
}

TEST(ForgedScriptSnapshot, CannotMakeAnObjectOfTheFrameworkThatIsNoKnownCollection)
{
    const SagaWorld game;
    game.start_saga();
    game.play();
    EXPECT_THAT(
        load_forged(game, game.take(), renaming("System.Threading.SemaphoreSlim", "System.Threading.PeriodicTimer")),
        AllOf(HasSubstr("error"), HasSubstr("which no snapshot holds")));
}

TEST(ForgedScriptSnapshot, ThatFailsLateLeavesTheVeryObjectsThatRan)
{
    const SagaWorld game;
    const SagaWorld unbroken;
    auto& saboteur =
        static_cast<Saboteur&>(game.world->add_system("Saboteur", Slot::AfterFrame, 0, std::make_unique<Saboteur>()));
    for (const SagaWorld* each : {&game, &unbroken}) {
        each->start_saga();
        each->spawn("Excused");
        each->spawn("Outsider");
        each->play(5);
    }
    const Snapshot snapshot = game.save();
    game.spawn("Unsavable");
    unbroken.spawn("Unsavable");
    EXPECT_EQ(game.play(8), unbroken.play(8));
    saboteur.is_armed = true;
    EXPECT_THAT(game.restore(snapshot), HasSubstr("luck"));
    EXPECT_EQ(game.play(20), unbroken.play(20));
}

TEST(ForgedScriptSnapshot, WithRandomChangesIsRefusedOrPlays)
{
    const SagaWorld game;
    game.start_saga();
    game.play(12);
    const Snapshot good = game.take();
    BlockReader scripts;
    game.world->find_system("Scripts")->visit_state(scripts);
    const Lines story = game.play(2);
    // The block ends in the size of its table of types, which follows the objects.
    std::uint32_t table = 0;
    std::memcpy(&table, &scripts.kept[scripts.kept.size() - sizeof table], sizeof table);
    const auto size = static_cast<std::uint32_t>(scripts.kept.size());

    Random random(7);
    const char* asked = std::getenv("CREATOR_MUTATIONS");
    const int rounds = asked != nullptr ? std::stoi(asked) : 60;
    int refused = 0;
    for (int round = 0; round < rounds; ++round) {
        ASSERT_EQ(game.restore(good), "") << round;
        game.play(0);
        const std::string said = load_forged(game, good, [&](std::string& state) {
            const std::size_t start = state.find(scripts.kept);
            ASSERT_NE(start, std::string::npos);
            for (std::uint32_t left = 1 + random.below(3); left != 0; --left) {
                constexpr std::array<unsigned char, 6> edges{0, 1, 2, 0x7f, 0x80, 0xff};
                char& byte = state[start + random.below(round % 3 == 0 ? size : size - table)];
                byte = static_cast<char>(random.below(2) == 0 ? edges.at(random.below(edges.size())) : random.next());
            }
        });
        const Lines played = game.play(2);
        ASSERT_THAT(game.reports(), ::testing::Each(Not(HasSubstr("in the script runtime")))) << round;
        if (said.find("error") != std::string::npos) {
            ++refused;
            ASSERT_EQ(played, story) << round;
        }
    }
    EXPECT_GT(refused, rounds / 10);
    EXPECT_LT(refused, rounds * 9 / 10);
}

} // namespace
} // namespace creator::testing
