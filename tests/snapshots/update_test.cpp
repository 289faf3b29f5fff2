// A save is loaded into a later version of the game.

#include "fixture.hpp"

#include <creator/animator.hpp>
#include <creator/trees.hpp>

namespace creator::testing {
namespace {

/// Two guards, saved in the middle of a swing.
class UpdatedGame : public ::testing::Test {
protected:
    UpdatedGame()
    {
        std::filesystem::copy(SAVED_GAME, folder.path());
        const Played game(open_game(folder.path()));
        guard = game->instantiate(game->load_prefab("Guard"));
        game->instantiate(game->load_prefab("Guard"));
        game.play(2);
        Animator& animator = *game->get<Animator>(guard);
        animator.set_float("Pace", 1.25F);
        animator.play("Swing");
        game.play(3);
        progress = animator.status().progress;
        Trees(*game).find(guard).blackboard().set_float("Stamina", 9);
        game->get<fuzz::Walker>(guard)->steps = 5;
        saved = game.save();
    }

    void edit(const std::string& file, const std::string& from, const std::string& to) const
    {
        std::string text = folder.read(file);
        ASSERT_THAT(text, HasSubstr(from));
        for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
            text.replace(at, from.size(), to);
        }
        folder.write(file, text);
    }

    /// Gives the losses.
    std::string load(Modules modules = default_modules())
    {
        later.emplace(open_game(folder.path(), std::move(modules)));
        return later->restore(saved.value());
    }
    [[nodiscard]] World& world() const { return **later; }

    TempFolder folder;
    EntityRef guard;
    float progress = 0;
    std::optional<Snapshot> saved;
    std::optional<Played> later;
};

TEST_F(UpdatedGame, FindsRecordsThatHaveMovedInAPrefabThatHasMoved)
{
    edit("Guard.prefab", "    m_components:\n", "    m_components:\n      - {LightComponent: 0}\n");
    edit("Guard.prefab", "      - m_name: Hand", "      - m_name: Hat\n      - m_name: Hand");
    edit("Guard.prefab", "m_name: Sword", "m_name: Axe");
    folder.write("people/Guard.prefab", folder.read("Guard.prefab"));
    std::filesystem::remove(folder.path() / "Guard.prefab");
    const auto gained = [](const std::string& what) {
        return "slot: warning: not restored: 'Guard' has gained " + what +
               " since the save, and only what is made from it now will have that\n";
    };
    EXPECT_EQ(load(),
              gained("the entity 'Hat'") + gained("the entity 'Axe'") + gained("the LightComponent of 'Guard'") +
                  "slot: warning: not restored: 'Guard' no longer has 'Sword', whose components have only their "
                  "saved values (2 times)\n");
    EXPECT_EQ(world().get<Animator>(guard)->status().progress, progress);
    EXPECT_EQ(world().origin(world().first_child(guard)).index, 2U);
    EXPECT_EQ(world().entity_count(), 6U);
}

TEST_F(UpdatedGame, KeepsTheValuesOfAPrefabThatIsGone)
{
    std::filesystem::remove(folder.path() / "Guard.prefab");
    EXPECT_THAT(load(), HasSubstr("the prefab or scene 'Guard' is gone"));
    EXPECT_EQ(world().get<fuzz::Walker>(guard)->steps, 5);
    EXPECT_EQ(Trees(world()).find(guard).blackboard().get_float("Stamina"), 9);
    later->play(5);
}

TEST_F(UpdatedGame, RefusesToLoadWhileAPrefabIsBroken)
{
    folder.write("Guard.prefab", "PrefabNode: [");
    const Played game(open_game(folder.path()));
    Diagnostics diagnostics;
    EXPECT_FALSE(saved->restore(*game, diagnostics));
    EXPECT_THAT(printed(diagnostics),
                ::testing::AllOf(HasSubstr("Guard.prefab:"), HasSubstr("'Guard' cannot be loaded")));
}

TEST_F(UpdatedGame, KeepsATreesPlaceWhenOnlyItsPortsChange)
{
    edit("Guard.xml", "msec=\"700\"", "msec=\"900\"");
    EXPECT_EQ(load(), "");
    EXPECT_TRUE(Trees(world()).find(guard).is_running(0));
}

TEST_F(UpdatedGame, StartsAChangedTreeAgainWithItsBlackboard)
{
    edit("Guard.xml", "<Say words=\"tired\"/>", "");
    edit("Guard.blackboard", "StringValue: calm}}",
         "StringValue: wary}}\n  - {key: Coins, value: {Type: 2, IntValue: 4}}");
    EXPECT_EQ(load(), "slot: warning: not restored: BehaviorTreeComponent: the tree 'Guard' has changed, so it starts "
                      "again with its blackboard (2 times)\n");
    const TreeAgent tree = Trees(world()).find(guard);
    EXPECT_FALSE(tree.is_running(0));
    EXPECT_EQ(tree.blackboard().get_float("Stamina"), 9);
    EXPECT_EQ(tree.blackboard().get_string("Mood"), "wary");
    EXPECT_EQ(tree.blackboard().get_int("Coins"), 4);
}

TEST_F(UpdatedGame, MatchesStatesAndParametersByName)
{
    edit("Guard.json", "\"StateVec\": [", "\"StateVec\": [{\"state_name\": \"Sleep\", \"clipName\": \"Walk\"},");
    edit("Guard.json", "\"Parameters\": [", "\"Parameters\": [{\"param_name\": \"Fear\", \"param_vType\": \"Int\"},");
    EXPECT_EQ(load(), "");
    const Animator& animator = *world().get<Animator>(guard);
    EXPECT_EQ(animator.current_state().text, "Swing");
    EXPECT_EQ(animator.status().progress, progress);
    EXPECT_EQ(animator.get_float("Pace"), 1.25F);
    later->play(1);
    EXPECT_THAT(later->log->lines, ::testing::Not(::testing::Contains(std::to_string(guard.index) + " swings")));
}

TEST_F(UpdatedGame, ExitsAStateThatIsGone)
{
    edit("Guard.json", "\"state_name\": \"Swing\"", "\"state_name\": \"Slash\"");
    edit("Guard.json", "\"nextStateName\": \"Swing\"", "\"nextStateName\": \"Slash\"");
    edit("Guard.json", "Pace", "Speed");
    EXPECT_THAT(load(), ::testing::AllOf(HasSubstr("Animator: the state 'Swing' is gone"),
                                         HasSubstr("Animator: the parameter 'Pace' is gone (2 times)")));
    EXPECT_EQ(world().get<Animator>(guard)->current_state().text, "Move");
    later->play(1);
    EXPECT_THAT(later->log->lines, ::testing::Contains(::testing::StartsWith("a swing ends after")));
}

TEST_F(UpdatedGame, KeepsTheRecordsOfAModuleThatIsGone)
{
    later.emplace();
    attach_project(world(), open_game(folder.path(), {}));
    EXPECT_THAT(later->restore(saved.value()),
                ::testing::AllOf(HasSubstr("the component type 'Animator' is gone (2 times)"),
                                 HasSubstr("the script class 'Walker' is gone"),
                                 HasSubstr("the game no longer has 'Overlay'")));
    EXPECT_EQ(world().source_of(world().first_component(guard))->type, "Animator");
    later->play(2);
}

TEST_F(UpdatedGame, IsToldFromAnotherGame)
{
    const TempFolder other;
    const Played game;
    attach_project(*game, open_game(other.path()));
    Diagnostics diagnostics;
    EXPECT_FALSE(saved->restore(*game, diagnostics));
    EXPECT_THAT(printed(diagnostics), HasSubstr("it is of another game"));

    std::filesystem::copy(SAVED_GAME, other.path());
    EXPECT_EQ(Played(open_game(other.path())).restore(saved.value()), "") << "a game may be renamed";
}

struct OldStats {
    std::int32_t health = 0;
    float armour = 0;
    float title = 0;
    bool cursed = false;
    fuzz::Element element{};
    fuzz::Element weakness{};
    std::vector<fuzz::Item> items;
};

struct NewItem {
    double count = 0;
    float weight = 2;
};

void describe(StructBuilder<NewItem>& item)
{
    item.field("count", &NewItem::count).field("weight", &NewItem::weight);
}

struct NewStats {
    enum class Kind : std::uint8_t { Ice, Earth };

    std::vector<NewItem> items;
    Kind element = Kind::Earth;
    Kind weakness = Kind::Earth;
    std::string title = "none";
    std::int32_t shield = 0;
    float health = 0;
    float luck = 7;
};

TEST(UpdatedFields, AreMatchedByName)
{
    const Played old;
    register_component<OldStats>(*old, "Stats")
        .field("health", &OldStats::health)
        .field("armour", &OldStats::armour)
        .field("title", &OldStats::title)
        .field("cursed", &OldStats::cursed)
        .field("element", &OldStats::element)
        .field("weakness", &OldStats::weakness)
        .field("items", &OldStats::items);
    const EntityRef hero = old->create();
    *old->add<OldStats>(hero) = {-40, 3, 1, true, fuzz::Element::Ice, fuzz::Element::Fire, {{"coin", 6}}};

    const Played game;
    register_component<NewStats>(*game, "Stats")
        .field("items", &NewStats::items)
        .choice("element", &NewStats::element, {"Ice", "Earth"})
        .choice("weakness", &NewStats::weakness, {"Ice", "Earth"})
        .field("title", &NewStats::title)
        .field("shield", &NewStats::shield)
        .formerly("armour")
        .field("health", &NewStats::health)
        .range(0, 100)
        .field("luck", &NewStats::luck);
    EXPECT_EQ(game.restore(old.save()),
              "slot: warning: not restored: Stats: 'name' is gone\n"
              "slot: warning: not restored: Stats: 'weakness' cannot hold its saved value any more\n"
              "slot: warning: not restored: Stats: 'title' cannot hold its saved value any more\n"
              "slot: warning: not restored: Stats: 'cursed' is gone\n");
    const NewStats& stats = *game->get<NewStats>(hero);
    EXPECT_EQ(std::tie(stats.health, stats.shield, stats.luck, stats.title), std::tuple(-40, 3, 7, "none"));
    EXPECT_EQ(std::tie(stats.element, stats.weakness), std::tuple(NewStats::Kind::Ice, NewStats::Kind::Earth));
    ASSERT_EQ(stats.items.size(), 1U);
    EXPECT_EQ(std::tie(stats.items[0].count, stats.items[0].weight), std::tuple(6, 2));
}

} // namespace
} // namespace creator::testing
