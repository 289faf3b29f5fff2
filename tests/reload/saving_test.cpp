#include "reload/watched_game.hpp"

#include "core/platform/files.hpp"
#include "support/process.hpp"

#include <fmt/format.h>

#include <fstream>

namespace creator::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

using Saving = Reloading;

constexpr std::string_view asks_for_words = R"(public class Hero : Behaviour {
    public override void Update(float dt) => Log((string?)Type.GetType("Words")?.GetMethod("Say")!.Invoke(null, null) ?? "none");
})";

std::string words_saying(std::string_view text)
{
    return fmt::format("static class Words {{ public static string Say() => \"{}\"; }}", text);
}

TEST_F(Saving, FilesMayBeAddedMovedAndDeleted)
{
    play(asks_for_words);
    folder().write("Deep/말 들/Words.CS", words_saying("added"));
    EXPECT_THAT(game().await_reload(), HasSubstr("Words.CS was added"));
    EXPECT_EQ(next_frame(), "added");

    fs::rename(folder().path() / "Deep", folder().path() / "Moved");
    game().await_reload();
    folder().write("Moved/말 들/Words.CS", words_saying("moved"));
    EXPECT_THAT(game().await_reload(), HasSubstr("by patch"));
    EXPECT_EQ(next_frame(), "moved");

    fs::remove_all(folder().path() / "Moved");
    EXPECT_THAT(game().await_reload(), HasSubstr("Words.CS was removed"));
    EXPECT_EQ(next_frame(), "none");
}

TEST_F(Saving, TheLastOfABurstWinsAndStrayFilesAreIgnored)
{
    play(asks_for_words);
    for (const char* stray : {"obj/Made.cs", "bin/Made.cs", ".hidden/Old.cs", ".#Words.cs", "Words.cs~"}) {
        folder().write(stray, "not C#");
    }
    for (int save = 1; save <= 50; ++save) {
        std::ofstream(folder().path() / "Words.cs") << words_saying(std::to_string(save));
    }
    while (next_frame() != "50") {
        game().await_reload();
    }
    EXPECT_TRUE(game().host().build_errors().empty());
    fs::remove(folder().path() / "Words.cs");
    game().await_reload();
}

TEST_F(Saving, EveryEncodingGivesTheSameText)
{
    play(asks_for_words);
    int round = 0;
    for (const auto& [mark, encoding] : {std::pair{"", "UTF-8"},
                                         {"\uFEFF", "UTF-8"},
                                         {"\uFEFF", "UTF-16LE"},
                                         {"\uFEFF", "UTF-16BE"},
                                         {"\uFEFF", "UTF-32LE"}}) {
        const std::string text = fmt::format("똠방각하 {}", ++round);
        std::string bytes;
        ASSERT_TRUE(platform::convert_encoding(mark + words_saying(text) + "\r\n", "UTF-8", encoding, bytes));
        folder().write("Words.cs", bytes);
        game().await_reload();
        EXPECT_EQ(next_frame(), text) << encoding;
    }
    folder().write("Words.cs", std::string("\xFF\xFE\n\0/\0/\0\0\xDC", 10));
    EXPECT_THAT(game().await_reload(),
                HasSubstr("Words.cs:2:3: error: this file is not the UTF-16 that its byte-order"));
    fs::remove(folder().path() / "Words.cs");
    game().await_reload();
}

TEST_F(Saving, OtherTextIsRefusedWithACommandThatConvertsItWhole)
{
    play(asks_for_words);
    const std::string name = "Hero's words.cs";
    const std::string long_comment = "// " + std::string(100'000, '.') + "\n";
    for (const auto& [encoding, place] : {std::pair{"CP949", ".cs:2:53: error: this file is not UTF-8; convert it"},
                                          {"UTF-16LE", ".cs:1:2: error: this file has zero bytes"}}) {
        const std::string text = fmt::format("똠방각하 {}", encoding);
        std::string bytes;
        ASSERT_TRUE(platform::convert_encoding(long_comment + words_saying(text), "UTF-8", encoding, bytes));
        folder().write(name, bytes);
        const std::string refusal = game().await_report("iconv");
        ASSERT_THAT(game().take_reports(), HasSubstr(place));
        ASSERT_EQ(Process({"sh", "-c", refusal.substr(refusal.find("iconv"))}).finish().status, 0) << refusal;
        game().await_reload();
        EXPECT_EQ(next_frame(), text);
    }
    fs::remove(folder().path() / name);
    game().await_reload();
}

TEST_F(Saving, AWarningIsShownOnceAndNoneForSerializedFields)
{
    play(R"(public class Hero : Behaviour { public override void Update(float dt) { Log("one"); } })");
    const std::string reports =
        edit({{"{ public", "{ [SerializeField] string title; public"}, {"Log(", "int idle; Log("}});
    EXPECT_THAT(reports, AllOf(HasSubstr("warning: CS0168"), Not(HasSubstr("'title'")), Not(HasSubstr("CS0169"))));
    EXPECT_THAT(swap(), Not(HasSubstr("warning")));
}

TEST_F(Saving, ANewSerializedFieldTakesTheValueThatItsFileHas)
{
    folder().write("Pair.prefab", R"(PrefabNode:
      - m_name: Top
        m_components: [{ScriptComponent: 0, m_scriptType: Hero, speed: 5, level: 2, friend: 7}]
        children: [{m_name: Below, m_instanceID: 7}])");
    play(R"(public class Hero : Behaviour {
        [SerializeField] int level; /*new*/
        public override void Awake() => level *= 10;
    })");
    game().world().instantiate(game().world().load_prefab("Pair"));
    game().world().instantiate(game().world().load_prefab("Pair"));
    edit("/*new*/", R"([SerializeField] int speed = 1; [SerializeField] Entity friend;
        public override void OnReloaded() => Log($"{level} {speed} {friend.IsAlive && friend.Parent == Entity}");)");
    EXPECT_EQ(game().take_lines(), "0 1 False\n20 5 True\n20 5 True");
}

TEST_F(Saving, HooksAndTheirOrderFollowTheEdit)
{
    play(R"(public class Hero : Behaviour { public override void Awake() => Entity.AddComponent<Squire>(); /*hook*/ }
        public class Squire : Behaviour { public override void Update(float dt) => Log("squire"); })");
    edit("/*hook*/", R"(public override void Update(float dt) => Log("hero");)");
    EXPECT_EQ(next_frame(), "hero\nsquire");
    edit("public class Hero", "[ExecutionOrder(1)] public class Hero");
    EXPECT_EQ(next_frame(), "squire\nhero");
    edit("override void Update", "void Unused");
    EXPECT_EQ(next_frame(), "squire");
}

TEST_F(Saving, TheFrameworksGeneratorsRun)
{
    EXPECT_EQ(play(R"(using System.Text.RegularExpressions;
        using System.Text.Json; using System.Text.Json.Serialization;
        public record Save(int Gold);
        [JsonSerializable(typeof(Save))] partial class Json : JsonSerializerContext;
        public partial class Hero : Behaviour {
            [System.Runtime.InteropServices.LibraryImport("libc")] private static partial int abs(int n);
            [GeneratedRegex("[0-9]+")] private static partial Regex Number();
            public override void Update(float dt) => 
                Log(Number().Match("level 12").Value + JsonSerializer.Serialize(new Save(abs(-3)), Json.Default.Save));
        })"),
              R"(12{"Gold":3})");
    EXPECT_THAT(edit("[0-9]+", "[a-z]+"), Not(HasSubstr("warning")));
    EXPECT_EQ(next_frame(), R"(level{"Gold":3})");
}

} // namespace
} // namespace creator::testing
