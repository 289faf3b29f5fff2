#include "yard.hpp"

namespace creator::testing {
namespace {

/// Counts its contact events by kind.
struct Picky final : ComponentType {
    Picky() : ComponentType({.name = "Picky", .hooks = hook_mask({Hook::OnEvent})}) {}

    Instance create(const NewComponent& /*component*/) override { return {}; }
    void release(std::uint32_t /*instance*/) override {}
    void receive(const Event& event, std::uint32_t /*instance*/) override
    {
        ++heard.at(static_cast<std::size_t>(event.as<Contact>()->kind));
    }
    void lack(Contact::Kind kind)
    {
        TypeInfo changed = info();
        changed.contact_hooks = ~(1U << static_cast<unsigned>(kind));
        redefine(changed);
    }

    std::array<int, 6> heard{};
};

TEST(Stays, GoOnlyToTypesThatHaveTheirHookAtTheTime)
{
    // More than one byte of an entity's index can count.
    constexpr int count = 300;
    Yard yard;
    auto made = std::make_unique<Picky>();
    Picky& picky = *made;
    yard.world.register_type(std::move(made));
    picky.lack(Contact::Kind::CollisionStay);
    yard.floor();
    yard.body("Zone", Vec3(0), {.type = BodyType::Static, .trigger = true}, {50, 2, 50});
    for (int i = 0; i < count; ++i) {
        const int row = i / 20;
        yard.world.add_component(yard.body("Box", Vec3(2 * (i % 20), 0.495F, 2 * row)), picky);
    }
    yard.play(3.0 / 60);
    const int steps = picky.heard[1] / count;
    ASSERT_GT(steps, 1);
    EXPECT_THAT(std::exchange(picky.heard, {}), ElementsAre(count, steps * count, 0, count, 0, 0));

    picky.lack(Contact::Kind::TriggerStay);
    yard.world.step(yard.world.time().fixed_step);
    EXPECT_THAT(picky.heard, ElementsAre(0, 0, 0, 0, count, 0));
}

} // namespace
} // namespace creator::testing
