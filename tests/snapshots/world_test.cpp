// What a restore does to handles and hooks, and how a host's state takes part.

#include "fixture.hpp"

#include <creator/animator.hpp>
#include <creator/register_node.hpp>
#include <creator/trees.hpp>

namespace creator::testing {
namespace {

TEST(Restoring, RevivesTheHandlesOfItsMomentInANewScene)
{
    const Played game;
    const EntityRef early = game->create("Early");
    const EntityHandle in_scene = game->handle(early);
    const Snapshot snapshot = game.take();
    game->destroy(early);
    game.play(1);
    const EntityRef reused = game->create("Late");
    const EntityRef added = game->create("Later");
    ASSERT_EQ(reused.index, early.index);

    EXPECT_EQ(game.restore(snapshot), "");
    EXPECT_EQ(game->name(early), "Early");
    EXPECT_FALSE(game->is_alive(reused) || game->is_alive(added) || game->is_alive(in_scene));
    EXPECT_EQ(game->resolve(game->handle(early)), early);
    EXPECT_FALSE(game->find("Late"));
    EXPECT_EQ(game->take_changed_transforms().size(), 1U);
}

TEST(Restoring, TellsOnlyWhatHasWoken)
{
    const Played game(open_game());
    const auto drone = game->load_prefab("Drone");
    const EntityRef woken = game->instantiate(drone);
    const EntityRef waiting = game->instantiate(drone, {.wake = false});
    EXPECT_EQ(game.restore(game.save()), "");
    EXPECT_EQ(game->get<fuzz::Walker>(woken)->restores, 1);
    EXPECT_EQ(game->get<fuzz::Walker>(waiting)->restores, 0);
}

TEST(Restoring, IsRefusedInsideAFrameAndAfterTheEnd)
{
    const Played game;
    const Snapshot snapshot = game.take();
    Diagnostics diagnostics;
    int refusals = 0;
    game->add_system("Eager", Slot::AfterFrame, 0, [&](World& world, float) {
        EXPECT_THROW(static_cast<void>(Snapshot::take(world, diagnostics)), std::logic_error);
        EXPECT_THROW(snapshot.restore(world, diagnostics), std::logic_error);
        ++refusals;
    });
    game.play(1);
    EXPECT_EQ(refusals, 1);
    game->end();
    EXPECT_FALSE(snapshot.restore(*game, diagnostics));
    EXPECT_THAT(printed(diagnostics), HasSubstr("the world has ended"));
}

TEST(Restoring, KeepsWhatACursorHasNotTaken)
{
    struct Reader : System {
        TransformCursor cursor;

        explicit Reader(World& world) : cursor(world) {}
        void run(World& /*world*/, float /*dt*/) override {}
        void visit_state(StateVisitor& visitor) override { cursor.visit_state(visitor); }
    };
    const Played game;
    auto& reader =
        static_cast<Reader&>(game->add_system("Reader", Slot::AfterFrame, 0, std::make_unique<Reader>(*game)));
    game->create("Still");
    const EntityRef moved = game->create("Moved");
    ASSERT_EQ(reader.cursor.take_changed().size(), 2U);
    game->set_local_position(moved, Vec3(1));
    EXPECT_EQ(game.restore(game.save()), "");
    EXPECT_THAT(reader.cursor.take_changed(), ::testing::ElementsAre(moved));
}

struct Counting : Behaviour {
    float speed = 1;
    std::int32_t count = 0;
};

TEST(UndescribedState, FailsTheSaveOnceItHasChanged)
{
    const Played game;
    register_script<Counting>(*game, "Counting").field("speed", &Counting::speed);
    Counting* counting = game->add<Counting>(game->create("Clock"));
    EXPECT_GT(game.take().size(), 0U);
    counting->count = 3;
    EXPECT_THAT(game.refusal(), ::testing::AllOf(HasSubstr("Counting: on 'Clock'"), HasSubstr("after 'speed'"),
                                                 HasSubstr("not_saved")));
}

TEST(UndescribedState, StartsAgainIfItIsMarked)
{
    const Played game;
    register_script<Counting>(*game, "Counting").field("speed", &Counting::speed).not_saved(&Counting::count);
    const EntityRef clock = game->create("Clock");
    game->add<Counting>(clock)->count = 3;
    game->get<Counting>(clock)->speed = 2;
    EXPECT_EQ(game.restore(game.save()), "");
    EXPECT_EQ(game->get<Counting>(clock)->count, 0);
    EXPECT_EQ(game->get<Counting>(clock)->speed, 2);
}

TEST(UndescribedState, IsNotThePaddingOfAStruct)
{
    struct Padded {
        bool flag = false;
        double number = 0;
    };
    const Played game;
    register_component<Padded>(*game, "Padded").field("flag", &Padded::flag).field("number", &Padded::number);
    // Assigning a whole struct copies whatever its padding holds.
    reinterpret_cast<unsigned char*>(game->add<Padded>(game->create()))[3] = 0x55;
    EXPECT_GT(game.take().size(), 0U);
}

struct Volley {
    std::int32_t shots = 0;
    std::int32_t fired = 0;
    const World* cache = nullptr;
};

void describe(StructBuilder<Volley>& volley)
{
    volley.field("shots", &Volley::shots).not_saved(&Volley::cache);
}

/// It has padding, and its members cannot be counted.
class Barrage {
public:
    explicit Barrage() = default;

    bool is_armed = false;
    std::map<std::string, Volley> volleys;
};

void describe(StructBuilder<Barrage>& barrage)
{
    barrage.field("armed", &Barrage::is_armed).field("volleys", &Barrage::volleys);
}

TEST(UndescribedState, FailsTheSaveInAStructAtAnyDepth)
{
    struct Battery {
        std::vector<Barrage> barrages;
    };
    const Played game;
    register_component<Battery>(*game, "Battery").field("barrages", &Battery::barrages);
    std::vector<Barrage>& barrages = game->add<Battery>(game->create("Fort"))->barrages;
    barrages.resize(2);
    reinterpret_cast<unsigned char*>(barrages.data())[3] = 0x55;
    Volley& volley = barrages[1].volleys["dawn"] = {.shots = 4, .cache = &*game};
    EXPECT_GT(game.take().size(), 0U);
    volley.fired = 1;
    EXPECT_THAT(game.refusal(), HasSubstr("Battery: on 'Fort' it has state in a member that is not described, "
                                          "in 'barrages.volleys', at byte 4, after 'shots'"));
}

TEST(UndescribedState, FailsTheSaveInANodeOrAStateBehaviour)
{
    struct Pointing {
        const World* seen = nullptr;

        NodeStatus tick(NodeContext& context)
        {
            seen = &context.world();
            return NodeStatus::Running;
        }
    };
    struct Remembering : StateBehaviour {
        int entries = 0;
    };
    const Played game;
    register_action<Pointing>(*game, "Pointing");
    register_state_behaviour<Remembering>(*game, "Remembering");
    const EntityRef entity = game->create();
    Trees(*game).add(
        entity, std::make_shared<TreeDescription>(TreeDescription{"", {{"Main", 1, {{.id = 1, .type = "Pointing"}}}}}));
    auto controller = std::make_shared<AnimatorController>();
    controller->layers.emplace_back().states.push_back({.name = "Only", .behaviour = "Remembering"});
    Diagnostics diagnostics;
    add_animator(*game, entity, AnimatorCompiler().compile({.controller = controller}, diagnostics));
    EXPECT_EQ(game.restore(game.save()), "") << "what code has made is found in the world";
    game.play(1);
    EXPECT_THAT(game.refusal(),
                ::testing::AllOf(HasSubstr("the node Pointing"), HasSubstr("the state behaviour Remembering")));
}

struct Ledger {
    static constexpr std::string_view state_name = "Ledger";

    std::vector<std::vector<std::string>> pages;
    std::optional<float> first;
    std::optional<float> second;
    std::string solver = "1";
    std::string solved;
    std::int32_t page = 0;

    void visit_state(StateVisitor& visitor)
    {
        for (std::optional<float>* each : {&first, &second}) {
            visitor.value("sum", *each);
        }
        visitor.list("pages", pages, [&](std::vector<std::string>& lines) {
            visitor.list("lines", lines, [&](std::string& line) { visitor.text("line", line); });
        });
        if (const auto saved = visitor.opaque("solver", solver, std::as_bytes(std::span(solved)))) {
            solved.assign(reinterpret_cast<const char*>(saved->data()), saved->size());
        }
        visitor.value("page", page);
        visitor.require(page >= 0, "page");
    }
};

TEST(ResourceState, ComesBackWithOpaqueBytesOnlyForTheSameStamp)
{
    const Played game;
    auto& ledger = game->resource<Ledger>();
    const Ledger kept{{{"a", std::string(300, 'b')}, {}, {""}}, std::nullopt, 2.0F, "1", "bits"};
    ledger = kept;
    const Snapshot snapshot = game.save();
    ledger = {.first = 1.0F};
    EXPECT_EQ(game.restore(snapshot), "");
    EXPECT_EQ(std::tie(ledger.pages, ledger.first, ledger.second, ledger.solved),
              std::tie(kept.pages, kept.first, kept.second, kept.solved));
    ledger = {.solver = "2"};
    EXPECT_EQ(game.restore(snapshot), "");
    EXPECT_EQ(ledger.solved, "");
}

TEST(ResourceState, ThatWouldTakeFarMoreMemoryThanItsFileIsRefused)
{
    struct Shelf {
        std::vector<std::array<char, 1 << 20>> boxes;
        std::size_t claimed = 0;
    };
    struct Storeroom : System {
        Shelf shelf;

        void run(World& /*world*/, float /*dt*/) override {}
        void visit_state(StateVisitor& visitor) override
        {
            std::vector<char> names(shelf.claimed);
            visitor.restores() ? visitor.list("boxes", shelf.boxes, [](auto&) {})
                               : visitor.list("boxes", names, [](char) {});
        }
    };
    const Played game;
    Shelf& shelf =
        static_cast<Storeroom&>(game->add_system("Storeroom", Slot::AfterFrame, 0, std::make_unique<Storeroom>()))
            .shelf;
    shelf.claimed = 10'000;
    const Snapshot snapshot = game.save();
    shelf.claimed = 0;
    Diagnostics diagnostics;
    EXPECT_FALSE(snapshot.restore(*game, diagnostics));
    EXPECT_THAT(printed(diagnostics), HasSubstr("far more memory"));
    EXPECT_LE(shelf.boxes.capacity(), 64U);
}

TEST(ResourceState, ThatIsRefusedLateLeavesTheGameAsItWas)
{
    const std::shared_ptr<Project> project = open_game();
    const Played saved(project, 1);
    const Played game(project, 2);
    const Played twin(project, 2);
    for (const Played* each : {&saved, &game, &twin}) {
        each->world->resource<Ledger>().page = each == &saved ? -1 : 4;
        fuzz::start_saved_game(**each);
        each->play(60);
    }
    Diagnostics diagnostics;
    EXPECT_FALSE(saved.save().restore(*game, diagnostics));
    EXPECT_EQ(printed(diagnostics),
              "slot: error: the snapshot is refused: Ledger: its 'page' is damaged; load another save\n");
    game.play(40);
    twin.play(40);
    EXPECT_EQ(game->hash(), twin->hash());
    EXPECT_EQ(game.log->lines, twin.log->lines);
}

} // namespace
} // namespace creator::testing
