#include <creator/behaviour.hpp>
#include <creator/project.hpp>

struct Greeter : creator::Behaviour {
    std::string greeting;

    void start() override { world().print(greeting); }
};

int main(int argc, char** argv)
{
    creator::Diagnostics diagnostics;
    const auto project = creator::Project::open(argv[argc - 1], diagnostics);
    if (!project) {
        return 1;
    }
    creator::World world;
    creator::attach_project(world, project);
    creator::register_script<Greeter>(world, "Greeter").field("greeting", &Greeter::greeting);
    world.instantiate(world.load_prefab("Greeter"));
    world.step(1.0 / 60);
    return world.error_count() == 0 ? 0 : 1;
}
