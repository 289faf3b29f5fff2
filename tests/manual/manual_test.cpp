// The manual's pages, read as they are: their code must run, their names must exist and their links must lead
// somewhere.

#include "support/files.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cctype>

namespace creator::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::Contains;
using ::testing::HasSubstr;

/// Each piece of `text` between an `open` and the next `close`.
std::vector<std::string> between(const std::string& text, const std::string& open, const std::string& close)
{
    std::vector<std::string> pieces;
    for (std::size_t start = 0; (start = text.find(open, start)) != std::string::npos;) {
        start += open.size();
        const std::size_t end = std::min(text.find(close, start), text.size());
        pieces.push_back(text.substr(start, end - start));
        start = end + close.size();
    }
    return pieces;
}

std::string patched(std::string text, const std::string& diff)
{
    std::string before;
    std::string after;
    for (const std::string& line : lines_of(diff)) {
        before += line.starts_with('+') ? "" : line.substr(1) + "\n";
        after += line.starts_with('-') ? "" : line.substr(1) + "\n";
    }
    const std::size_t place = text.find(before);
    EXPECT_NE(place, std::string::npos) << "this does not apply:\n" << diff;
    return text.replace(std::min(place, text.size()), before.size(), after);
}

/// A block is a file, or a diff of one, if the line before it ends with that file's name and a colon.
void write_blocks(const std::string& page, const TempFolder& project)
{
    const std::string lead = "`:\n\n```";
    for (std::size_t at = 0; (at = page.find(lead, at)) != std::string::npos; at += lead.size()) {
        const std::size_t name_start = page.rfind('`', at - 1) + 1;
        const std::string name = page.substr(name_start, at - name_start);
        const std::string block = between(page.substr(at), lead, "```").front();
        const std::string text = block.substr(block.find('\n') + 1);
        project.write(name, block.starts_with("diff") ? patched(project.read(name), text) : text);
    }
}

TEST(Manual, TheTutorialsGamePlays)
{
    const std::string page = read_file(source_folder() / "docs/tutorial.md");
    const TempFolder project;
    const std::string folder = project.path().string();
    ASSERT_EQ(run_creator({"new", folder}).status, 0);
    write_blocks(page, project);
    fs::copy(source_folder() / "docs/files/Chime.wav", project.path());
    fs::copy(source_folder() / "tests/manual/TutorialClaims.cs", project.path());

    const Finished checked = run_creator({"check", folder});
    EXPECT_THAT(checked.out, HasSubstr(" 0 errors, 0 warnings")) << checked.err;

    const Finished tested = run_creator({"test", folder});
    EXPECT_EQ(tested.status, 0) << tested.out;
    EXPECT_THAT(tested.err, ::testing::Not(HasSubstr("warning")));
    for (const std::string& test : between(page, "ok    ", "\n")) {
        EXPECT_THAT(tested.out, HasSubstr("ok    " + test));
    }

    const std::string input = project.write("input.txt", "1 hold Up 70\n").string();
    const Finished played = run_creator({"run", folder, "--frames", "120", "--input", input, "--verify-replay"});
    EXPECT_EQ(played.status, 0) << played.err;
}

/// The C# name with which a code span starts. Files, keys and commands start with no capital, and give none.
std::string csharp_name(std::string code)
{
    if (code.starts_with('[')) {
        return code.substr(1, code.size() - 2) + "Attribute";
    }
    code = code.substr(code.starts_with("await ") ? 6 : 0);
    if (code == "IReceiver<T>") {
        return "IReceiver<int>";
    }
    return std::isupper(static_cast<unsigned char>(code[0])) != 0 ? code.substr(0, code.find_first_of("(<")) : "";
}

TEST(Manual, OurNamesOnTheUnityPageExist)
{
    std::string names;
    for (const std::string& line : lines_of(read_file(source_folder() / "docs/unity.md"))) {
        for (const std::string& code : between(line.substr(line.starts_with("| ") ? line.find(" | ") : 0), "`", "`")) {
            const std::string name = csharp_name(code);
            names += name.empty() ? "" : "nameof(" + name + "),\n";
        }
    }
    ASSERT_THAT(names, HasSubstr("nameof(Scope.Delay)"));
    const TempFolder project;
    project.write("Names.cs", "using System.Numerics; using CreatorEngine;\n"
                              "public class Names : Behaviour { public static string[] All => [\n" +
                                  names + "]; }");
    const Finished checked = run_creator({"check", project.path().string()});
    EXPECT_EQ(checked.status, 0) << checked.err;
}

std::vector<std::string> anchors_of(const fs::path& page)
{
    std::vector<std::string> anchors;
    for (const std::string& line : lines_of(read_file(page))) {
        if (line.starts_with('#')) {
            std::string& anchor = anchors.emplace_back();
            for (const unsigned char c : line.substr(line.find(' ') + 1)) {
                if (c == ' ' || c == '-' || std::isalnum(c) != 0) {
                    anchor += c == ' ' ? '-' : static_cast<char>(std::tolower(c));
                }
            }
        }
    }
    return anchors;
}

TEST(Manual, LinksLeadSomewhereAndTheReadmeListsEveryPage)
{
    const std::string readme = read_file(source_folder() / "README.md");
    std::vector<fs::path> pages{source_folder() / "README.md", source_folder() / "CHANGELOG.md"};
    for (const fs::path& file : fs::directory_iterator(source_folder() / "docs")) {
        if (file.extension() == ".md") {
            pages.push_back(file);
            EXPECT_TRUE(readme.find("(docs/" + file.filename().string()) != std::string::npos) << file;
        }
    }
    for (const fs::path& page : pages) {
        for (const std::string& link : between(read_file(page), "](", ")")) {
            // A lambda's parameters follow a bracket too.
            if (link.empty() || link.starts_with("http") || link.find(' ') != std::string::npos) {
                continue;
            }
            const std::size_t mark = link.find('#');
            const fs::path target = mark == 0 ? page : page.parent_path() / link.substr(0, mark);
            EXPECT_TRUE(fs::exists(target)) << page << " links to " << link;
            if (mark != std::string::npos && fs::exists(target)) {
                EXPECT_THAT(anchors_of(target), Contains(link.substr(mark + 1))) << page << " links to " << link;
            }
        }
    }
}

} // namespace
} // namespace creator::testing
