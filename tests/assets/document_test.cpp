#include "documents.hpp"

#include <bit>
#include <cmath>
#include <random>

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

std::string repeated(const std::string& part, std::size_t count)
{
    std::string text;
    while (count-- != 0) {
        text += part;
    }
    return text;
}

TEST(Yaml, LocatesValuesByLineAndCharacter)
{
    const Document document = parsed("a: 1\n이름: [x, 둘, z]\n");
    const DataNode& last = document.root.find("이름")->children[2];
    EXPECT_EQ(last.text, "z");
    EXPECT_EQ(last.line, 2U);
    EXPECT_EQ(last.column, 12U);
}

TEST(Yaml, KeepsSpellingsCommentsAndEmptyLines)
{
    for (const std::string text : {
             "a: ~\nb: null\nc:\nd: []\ne: {}\nf: \"\"\ng: -0\nh: 1.00000003e+32\ni: TRUE",
             "a: 'it''s'\n\"b\": \"\\uD55C\"\n'c d': C:\\art\\1P\ne: \"# no comment\"\nf: a#b\n",
             "%YAML 1.1\n---\n# 머리말\n\na: 한글 # beside\n\n# above\nb: # list\n  # first\n  - 1 # one\n  - x: {y: "
             "1} # flow\n"
             "    # inner\n    z: # empty\n# end\n",
             "a: &one {x: 1}\nb: *one\nc: &two\n  - !!str 5\n  - &three\n    k: v\nd: *two\ne: !custom\n  k: *three\n",
             "a: | # header\n  one\n    # two\n\nb: >-\n  folded\n  text\nc: plain\n  continued\nd:\n  - |\n    last\n",
             "- - a\n  - b\n- ~\n",
             "# only a comment above\n~\n",
         }) {
        EXPECT_EQ(rewritten(text), text);
    }
}

TEST(Yaml, TidiesLayoutWithoutLosingComments)
{
    EXPECT_EQ(rewritten("a:    1\nb:\n-   x\n\n\n\n-   {y:   2,z: 3}\n"), "a: 1\nb:\n  - x\n\n  - {y: 2, z: 3}\n");
    EXPECT_EQ(rewritten("a: [1, # one\n    2]\nb:\n  - # dash\n    k: v\n"),
              "a:\n  - 1 # one\n  - 2\nb:\n  # dash\n  - k: v\n");
    EXPECT_EQ(rewritten("{a: [\n  {b: 1},\n  {b: 2}]}\n"), "a:\n  - {b: 1}\n  - {b: 2}\n");
}

TEST(Yaml, WritesAnAliasOutOnceItDiffersFromItsAnchor)
{
    Document document = parsed("a: &v {x: 1}\nb: *v\n");
    document.root.entry("a").entry("x").set(2);
    EXPECT_EQ(write_document(document), "a: &v {x: 2}\nb: {x: 1}\n");
}

TEST(Yaml, NamesTheCauseAndTheLine)
{
    EXPECT_THAT(complaints("a:\n\tb: 1\n"), AllOf(HasSubstr("f:2:1: error"), HasSubstr("tabs")));
    EXPECT_THAT(complaints("a: 1\nb: \"open\n"), AllOf(HasSubstr("line 2"), HasSubstr("close the quotes")));
    EXPECT_THAT(complaints("a: 1\nb: \x01\n"), HasSubstr("f:2:4: error: the character U+0001"));
    EXPECT_THAT(complaints("a: 1\n---\nb: 2\n"), HasSubstr("f:2:1: error: a second YAML document"));
    EXPECT_THAT(complaints("a: &x [*x]\n"), HasSubstr("'*x'"));
    EXPECT_THAT(complaints("[a]: 1\n"), HasSubstr("used as a key"));
    EXPECT_THAT(complaints("a: 1\nb: 2\na: 3\n"), HasSubstr("f:3:4: warning: the key 'a' is repeated"));
    EXPECT_THAT(complaints("a: &x {k: 1}\nb: {<<: *x}\n"), HasSubstr("warning: YAML's merge key"));
}

TEST(SavedForms, PastedSignsAreNamed)
{
    EXPECT_THAT(complaints("a:\u00A01\nb: 2\n"), HasSubstr("line 1 holds a no-break space"));
    EXPECT_THAT(complaints("a:\n\u3000b: 2\n"), HasSubstr("holds an ideographic space"));
    EXPECT_THAT(complaints("```yaml\na: 1\n```\n"), HasSubstr("Markdown"));
    EXPECT_THAT(complaints("{\u201Ca\u201D: 1}", Syntax::Json), HasSubstr("a curly quote"));
}

TEST(Json, KeepsOrderSpellingsIndentationAndComments)
{
    for (const std::string text : {
             "{\n    \"z\": 1.0,\n    \"a\": [],\n    \"n\": null,\n    \"e\": 1E+2,\n    \"s\": \"\\uD55C\\/\",\n    "
             "\"t\": \"true\"\n}",
             "{\n\t\"big\": 123456789012345678901234567890,\n\t\"row\": [{\"a\": 1}, 2]\n}\n",
             "// head\n{\n  /* above */\n  \"a\": 1, // beside\n  \"b\": [ // open\n    2\n  ]\n}\n// end\n",
         }) {
        EXPECT_EQ(rewritten(text, Syntax::Json), text);
    }
    EXPECT_EQ(rewritten("{\"a\":[1]}", Syntax::Json), "{\n    \"a\": [\n        1\n    ]\n}");
}

TEST(Json, LocatesValuesAndMistakes)
{
    const Document document = parsed("{\n  \"한\": [1, true]\n}", Syntax::Json);
    EXPECT_EQ(document.root.children[0].children[1].line, 2U);
    EXPECT_EQ(document.root.children[0].children[1].column, 12U);
    EXPECT_THAT(complaints("{\n\"a\": 1,\n}", Syntax::Json), HasSubstr("f:3:1: error: malformed JSON"));
    EXPECT_THAT(complaints("{\"a\": [1", Syntax::Json), HasSubstr("ends too early"));
    EXPECT_THAT(complaints("", Syntax::Json), HasSubstr("f:1:1: error"));
}

TEST(Editing, AnyTypedTextComesBackTheSame)
{
    const std::vector<std::string> pieces{"~",       "null",   "true",
                                          "No",      "1",      "1e3",
                                          ": ",      ":",      " #",
                                          "#",       "\"",     "'",
                                          "\\",      "\n",     "\r",
                                          "\t",      " ",      "-",
                                          "- ",      "? ",     "[",
                                          "}",       ",",      "&a",
                                          "*a",      "!",      "|",
                                          ">",       "%",      "한글",
                                          "😀",      "\x7F",   "\u0085",
                                          "\u2028",  "\uFEFF", "---",
                                          "<<<<<<<", "x",      std::string(1, '\0')};
    std::mt19937 random(1);
    for (int round = 0; round < 1500; ++round) {
        std::string text;
        for (int count = round % 4; count > 0; --count) {
            text += pieces[random() % pieces.size()];
        }
        Document document{.syntax = round % 3 == 0 ? Syntax::Json : Syntax::Yaml};
        document.root.entry(text).set(text);
        document.root.entry("flow").set(DataNode::list(DataNode::Style::Flow));
        document.root.entry("flow").append(DataNode::of(text));
        Diagnostics diagnostics;
        const std::optional<TextFile> file = decode_text(write_document(document), "f", diagnostics);
        ASSERT_TRUE(file) << printed(diagnostics);
        ASSERT_TRUE(parsed(file->text, document.syntax).root.same_content(document.root)) << file->text;
    }
}

TEST(Editing, AnyFloatComesBackTheSame)
{
    std::mt19937 random(2);
    Diagnostics diagnostics;
    for (int round = 0; round < 5000; ++round) {
        // The first is the float that comes back wrong by way of a double.
        const float value = round == 0 ? 7.038531e-26F : std::bit_cast<float>(static_cast<std::uint32_t>(random()));
        float back = 0;
        ASSERT_TRUE(DataReader("f", diagnostics).read(DataNode::of(value), back));
        ASSERT_TRUE(back == value || !std::isfinite(value)) << value;
    }
}

TEST(Editing, ChangesOnlyWhatDiffers)
{
    Document document =
        parsed("p: {x: 0.100000001, y: -0, z: 1, w: 7} # place\nc: {r: 1, g: 1, b: 1, a: 1}\nf: 0\nt: 'a'\n");
    document.root.entry("p").set(Vec3(0.1F, 0, 2));
    document.root.entry("c").set(Vec4(1, 0.5F, 1, 1));
    document.root.entry("f").set(true);
    document.root.entry("t").set("12");
    EXPECT_EQ(write_document(document),
              "p: {x: 0.100000001, y: -0, z: 2, w: 7} # place\nc: {r: 1, g: 0.5, b: 1, a: 1}\nf: 1\nt: \"12\"\n");
}

TEST(Editing, LeavesCopiesAlone)
{
    const Document original = parsed("a: 'x' # note\n");
    Document copy = original;
    copy.root.entry("a").set(DataNode());
    EXPECT_EQ(write_document(copy), "a: ~ # note\n");
    EXPECT_EQ(write_document(original), "a: 'x' # note\n");
}

TEST(Versions, ANewerFileIsRefused)
{
    EXPECT_EQ(complaints("m_formatVersion: 1\n"), "");
    EXPECT_THAT(complaints("a: 1\nm_formatVersion: 2\n"),
                AllOf(HasSubstr("f:2:"), HasSubstr("newer"), HasSubstr("update")));
    EXPECT_THAT(complaints("{\"m_formatVersion\": 7}", Syntax::Json), HasSubstr("version 7"));
    EXPECT_THAT(complaints("m_formatVersion: soon\n"), HasSubstr("'soon'"));
}

TEST(Limits, Nesting)
{
    for (const Syntax syntax : {Syntax::Yaml, Syntax::Json}) {
        const std::string deepest = repeated("[", limits::nesting) + repeated("]", limits::nesting);
        EXPECT_TRUE(parsed(rewritten(deepest, syntax), syntax).root.same_content(parsed(deepest, syntax).root));
        EXPECT_THAT(complaints('[' + deepest + ']', syntax), HasSubstr("limit of 512"));
    }
    const std::string open = repeated("[", 300);
    const std::string close = repeated("]", 300);
    EXPECT_THAT(complaints("a: &a " + open + close + "\nb: " + open + "*a" + close), HasSubstr("limit of 512"));
}

TEST(Limits, AliasExpansion)
{
    std::string doubling = "a: &a [x, x]\n";
    doubling += repeated("a: &a [*a, *a]\n", 60);
    EXPECT_THAT(complaints(doubling), HasSubstr("aliases expand to over the limit"));
    EXPECT_THAT(complaints("a: &a " + std::string(100'000, 'x') + "\nb: [" + repeated("*a,", 1000) + "]"),
                HasSubstr("aliases expand"));
}

TEST(Limits, Items)
{
    EXPECT_THAT(complaints('[' + repeated("0,", limits::items) + "0]", Syntax::Json),
                HasSubstr("limit of 1000000 items"));
}

} // namespace
} // namespace creator::testing
