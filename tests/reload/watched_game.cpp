#include "reload/watched_game.hpp"

#include "session/setup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fcntl.h>
#include <thread>
#include <utility>

namespace creator::testing {
namespace {

std::string take_joined(std::vector<std::string>& lines)
{
    std::string text;
    for (const std::string& line : std::exchange(lines, {})) {
        text += (text.empty() ? "" : "\n") + line;
    }
    return text;
}

struct SharedGame : ::testing::Environment {
    std::unique_ptr<TempFolder> folder;
    std::unique_ptr<WatchedGame> game;
    int names_used = 0;

    SharedGame& started()
    {
        if (!game) {
            folder = std::make_unique<TempFolder>();
            folder->write("Usings.cs", "global using CreatorEngine; global using System.Numerics;");
            game = std::make_unique<WatchedGame>(*folder);
        }
        return *this;
    }

    void TearDown() override
    {
        game.reset();
        folder.reset();
    }
};

auto* const shared_game = static_cast<SharedGame*>(::testing::AddGlobalTestEnvironment(new SharedGame));

std::string another_class()
{
    return fmt::format("\nclass Extra{} {{ }}", shared_game->names_used++);
}

} // namespace

void save_together(const TempFolder& folder, const std::map<std::string, std::string>& files)
{
    const std::filesystem::path next = folder.path() / ".next";
    std::filesystem::remove_all(next);
    for (const auto& [name, text] : files) {
        folder.write(".next/" + name, text);
    }
    if (renameat2(AT_FDCWD, next.c_str(), AT_FDCWD, (folder.path() / "Scripts").c_str(), RENAME_EXCHANGE) != 0) {
        throw std::system_error(errno, std::generic_category(), "renameat2");
    }
}

std::string ballast(std::uint32_t number)
{
    return fmt::format("namespace Ballast{};\n// {}\n", number, std::string(40'000, '-'));
}

WatchedGame::WatchedGame(const TempFolder& folder, bool always_swap, std::filesystem::path assembly)
    : is_optimised_(always_swap)
{
    Diagnostics diagnostics;
    world_ = session::make_world(session::open_project(folder.path(), diagnostics), {.log = log_},
                                 {.assembly = std::move(assembly), .watch = true, .always_swap = always_swap});
}

EntityRef WatchedGame::spawn(std::string_view script)
{
    ComponentType* type = world_->find_type(script, TypeKind::Script);
    if (type == nullptr) {
        throw std::runtime_error(fmt::format("there is no script {}:\n{}", script, take_reports()));
    }
    const EntityRef entity = world_->create(script);
    world_->add_component(entity, *type);
    return entity;
}

std::string WatchedGame::frame()
{
    world_->step(1.0 / 60);
    return take_lines();
}

void WatchedGame::play_until(const std::function<bool()>& done)
{
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(90);
    while (!done()) {
        if (std::chrono::steady_clock::now() > deadline) {
            throw std::runtime_error("timed out after:\n" + take_reports());
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
        // No game time passes, so a scenario does not depend on how long the compiler takes.
        world_->step(0);
    }
}

std::string WatchedGame::await_reload()
{
    const auto attempts = [&] { return host().reloads().generation + host().reloads().failed; };
    play_until([&, before = attempts()] { return attempts() != before; });
    return take_reports();
}

std::string WatchedGame::await_report(std::string_view text)
{
    const auto has_text = [&](const std::string& report) { return report.find(text) != std::string::npos; };
    play_until([&] { return std::ranges::any_of(log_->reports, has_text); });
    return *std::ranges::find_if(log_->reports, has_text);
}

std::string WatchedGame::take_reports()
{
    return take_joined(log_->reports);
}

std::string WatchedGame::take_lines()
{
    return take_joined(log_->lines);
}

WatchedGame& Reloading::game()
{
    return *shared_game->started().game;
}

const TempFolder& Reloading::folder()
{
    return *shared_game->started().folder;
}

std::string Reloading::play(std::string_view source)
{
    std::ranges::for_each(game().world().children({}), [](EntityRef entity) { game().world().destroy(entity); });
    game().frame();
    source_ = source;
    const std::string reports = swap();
    if (game().host().build_errors().has_errors()) {
        throw std::runtime_error(reports);
    }
    game().take_lines();
    game().spawn("Hero");
    return game().frame();
}

std::string Reloading::edit(std::initializer_list<std::pair<std::string_view, std::string_view>> changes)
{
    for (const auto& [from, to] : changes) {
        source_.replace(source_.find(from), from.size(), to);
    }
    return save();
}

std::string Reloading::swap()
{
    source_ += another_class();
    return save();
}

std::string Reloading::save()
{
    folder().write("Game.cs", source_);
    return game().await_reload();
}

std::string Reloading::next_frame()
{
    game().take_lines();
    return game().frame();
}

} // namespace creator::testing
