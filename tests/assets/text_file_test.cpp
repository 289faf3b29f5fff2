#include "core/platform/files.hpp"
#include "documents.hpp"
#include "support/process.hpp"

#include <creator/check.hpp>

#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

namespace creator::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

std::string encoded(const std::string& text, const char* encoding)
{
    std::string bytes;
    EXPECT_TRUE(platform::convert_encoding(text, "UTF-8", encoding, bytes));
    return bytes;
}

std::string with_line_ends(const std::string& text, const std::string& line_end)
{
    std::string result;
    for (const char c : text) {
        result += c == '\n' ? line_end : std::string(1, c);
    }
    return result;
}

std::string decoding_complaints(const std::string& bytes)
{
    Diagnostics diagnostics;
    EXPECT_FALSE(decode_text(bytes, "f", diagnostics));
    return printed(diagnostics);
}

std::string facts_of(const fs::path& file)
{
    Diagnostics diagnostics;
    const DataNode facts = check_file(file, diagnostics);
    EXPECT_FALSE(diagnostics.has_errors()) << printed(diagnostics);
    return write_document({.root = facts});
}

TEST(SavedForms, EveryFormatReadsTheSameInEveryForm)
{
    const TempFolder folder;
    for (const auto& entry : fs::directory_iterator(version1())) {
        const std::string text = read_file(entry.path());
        const std::string crlf = with_line_ends(text, "\r\n");
        std::string extension = entry.path().extension().string();
        std::ranges::transform(extension, extension.begin(), [](char c) { return c == '.' ? c : c - 'a' + 'A'; });
        for (const std::string& bytes : {crlf, with_line_ends(text, "\r"), "\uFEFF" + text, "\uFEFF\uFEFF" + crlf,
                                         encoded("\uFEFF" + crlf, "UTF-16LE"), encoded("\uFEFF" + text, "UTF-16BE"),
                                         encoded("\uFEFF" + text, "UTF-32LE"), encoded("\uFEFF" + text, "UTF-32BE")}) {
            const fs::path file = folder.write("내 폴더/" + entry.path().stem().string() + extension, bytes);
            Diagnostics diagnostics;
            EXPECT_EQ(read_text(file, diagnostics).value().text, text);
            EXPECT_EQ(facts_of(file), facts_of(entry.path())) << file;
        }
    }
}

/// Runs the command that the refusal of a file gives.
void convert_as_told(const fs::path& file)
{
    Diagnostics refusal;
    ASSERT_FALSE(read_text(file, refusal));
    const std::string& remedy = refusal[0].remedy;
    ASSERT_EQ(Process({"sh", "-c", remedy.substr(remedy.find("iconv"))}).finish().status, 0) << remedy;
}

TEST(SavedForms, AnAssetInACodePageOpensWholeOnceConvertedAsTold)
{
    const TempFolder folder;
    std::string text = "PrefabNode:\n";
    for (int i = 0; i < 5000; ++i) {
        text += "  - m_name: 가로등 똠 " + std::to_string(i) + '\n';
    }
    for (const char* encoding : {"CP949", "UTF-16LE"}) {
        const fs::path file = folder.write("Kim's $HOME lamps.prefab", encoded(text, encoding));
        convert_as_told(file);
        Diagnostics diagnostics;
        const auto prefab = built(read_document(file, diagnostics).value());
        ASSERT_EQ(prefab->entities.size(), 5000U);
        EXPECT_EQ(prefab->entities.back().name, "가로등 똠 4999");
    }
}

TEST(SavedForms, NoCodePageIsGuessed)
{
    EXPECT_THAT(decoding_complaints(encoded("a: 1\nb: 가로등\n", "CP949")), HasSubstr("f:2:4: error: byte 0xB0"));
    EXPECT_THAT(decoding_complaints(encoded("a: Hero’s\n", "CP1252")), HasSubstr("f:1:8: error: byte 0x92"));
}

TEST(SavedForms, XmlIsReadAsItDeclaresAndSavedAsUtf8)
{
    const TempFolder folder;
    const auto tree = [](const std::string& encoding, const std::string& id) {
        return "<?xml version=\"1.0\" encoding='" + encoding + "'?>\n<root>\n  <BehaviorTree ID=\"" + id +
               "\">\n    <AlwaysSuccess/>\n  </BehaviorTree>\n</root>\n";
    };
    for (const auto& [bytes, id] : {std::pair{encoded(tree("ISO-8859-1", "Größe"), "ISO-8859-1"), "Größe"},
                                    {encoded(tree("euc-kr", "순찰"), "EUC-KR"), "순찰"},
                                    {encoded("\uFEFF" + tree("UTF-16", "순찰"), "UTF-16BE"), "순찰"}}) {
        const fs::path file = folder.write("a.xml", bytes);
        Diagnostics diagnostics;
        EXPECT_EQ(format_file(file, diagnostics), true) << printed(diagnostics);
        EXPECT_EQ(read_file(file), tree("UTF-8", id));
    }
    EXPECT_THAT(decoding_complaints(tree("Klingon", "a")), HasSubstr("says that it is Klingon text"));
}

TEST(SavedForms, WhatIsNoTextIsNamed)
{
    EXPECT_THAT(decoding_complaints("a: 1\nb: caf\xE9\n"), HasSubstr("f:2:7: error: byte 0xE9"));
    EXPECT_THAT(decoding_complaints(std::string("\xFF\xFEg\0h", 5)), HasSubstr("UTF-16LE"));
    EXPECT_THAT(decoding_complaints(std::string("a: 1\n\0\0\0", 8)),
                HasSubstr("f:2:1: error: the file holds a zero byte"));
    EXPECT_THAT(decoding_complaints("a:\r\n<<<<<<< HEAD\r\n"),
                HasSubstr("f:2:1: error: the file holds a merge conflict"));
    EXPECT_THAT(decoding_complaints("version https://git-lfs.example/spec/v1\n"), HasSubstr("git lfs pull"));
}

TEST(SavedForms, FlagsInAnyCase)
{
    const Document document = parsed("[True, TRUE, yes, 1.0, False, FALSE, Off, 0]");
    Diagnostics diagnostics;
    for (std::size_t i = 0; i < 8; ++i) {
        bool flag = i >= 4;
        EXPECT_TRUE(DataReader("f", diagnostics).read(document.root.children[i], flag));
        EXPECT_EQ(flag, i < 4);
    }
}

TEST(Reading, RefusesAHugeFileAndAPipe)
{
    const TempFolder folder;
    fs::resize_file(folder.write("huge.prefab", ""), limits::file_bytes + 1);
    ASSERT_EQ(mkfifo((folder.path() / "pipe.prefab").c_str(), 0600), 0);
    Diagnostics diagnostics;
    EXPECT_FALSE(read_text(folder.path() / "huge.prefab", diagnostics));
    EXPECT_FALSE(read_text(folder.path() / "pipe.prefab", diagnostics));
    EXPECT_THAT(printed(diagnostics), HasSubstr("limit of 256 MiB"));
    EXPECT_THAT(printed(diagnostics), HasSubstr("no regular file"));
}

TEST(Saving, GivesUtf8WithTheSameLineEnds)
{
    const TempFolder folder;
    for (const auto& [encoding, mark] : {std::pair{"UTF-16LE", ""}, {"UTF-8", "\uFEFF"}}) {
        const fs::path file = folder.write("a.prefab", encoded("\uFEFFa:   가로등\r\nb: 1\r\n", encoding));
        Diagnostics diagnostics;
        EXPECT_EQ(format_file(file, diagnostics), true);
        EXPECT_EQ(read_file(file), mark + std::string("a: 가로등\r\nb: 1\r\n"));
    }
}

TEST(Saving, KeepsPermissionsAndLinks)
{
    const TempFolder folder;
    const fs::path file = folder.write("real.prefab", "old");
    fs::permissions(file, fs::perms::owner_all);
    fs::create_symlink(file, folder.path() / "link.prefab");
    Diagnostics diagnostics;
    EXPECT_TRUE(save_text(folder.path() / "link.prefab", "new", {}, diagnostics));
    EXPECT_EQ(read_file(file), "new");
    EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_all);

    fs::permissions(file, fs::perms::owner_read);
    EXPECT_FALSE(save_text(file, "newer", {}, diagnostics));
    EXPECT_EQ(read_file(file), "new");
}

/// Saves with room for a few bytes only. Unless the signal is ignored, running out of room kills the process.
void save_without_room(const fs::path& file, bool survive)
{
    const rlimit none{0, 0};
    const rlimit few{10, 10};
    setrlimit(RLIMIT_CORE, &none);
    setrlimit(RLIMIT_FSIZE, &few);
    std::signal(SIGXFSZ, survive ? SIG_IGN : SIG_DFL);
    Diagnostics diagnostics;
    const bool saved = save_text(file, std::string(1000, 'x'), {}, diagnostics);
    std::_Exit(!saved && diagnostics.has_errors() ? 3 : 0);
}

TEST(SavingDeathTest, AFullDiskOrAKillLeavesTheOldFileWhole)
{
    const TempFolder folder;
    const fs::path file = folder.write("a.prefab", "the old text, whole");
    EXPECT_EXIT(save_without_room(file, true), ::testing::ExitedWithCode(3), "");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
    EXPECT_EXIT(save_without_room(file, false), ::testing::KilledBySignal(SIGXFSZ), "");
    EXPECT_EQ(read_file(file), "the old text, whole");
}

TEST(Saving, RefusesWhatWouldNotReadBack)
{
    const TempFolder folder;
    const fs::path file = folder.write("a.prefab", "a: 1\n");
    Document document = parsed("a: 1\n");
    document.root.entry("a").set("caf\xE9");
    Diagnostics diagnostics;
    EXPECT_FALSE(save_document(file, document, diagnostics));
    EXPECT_THAT(printed(diagnostics), HasSubstr("not UTF-8"));
    EXPECT_EQ(read_file(file), "a: 1\n");
}

TEST(Saving, GivesEveryRealFileBackByteForByte)
{
    CREATOR_NEEDS_CORPUS();
    int files = 0;
    for (const auto& entry : fs::recursive_directory_iterator(corpus_folder() / "game")) {
        if (Diagnostics diagnostics; entry.is_regular_file()) {
            ++files;
            ASSERT_TRUE(write_document(read_document(entry.path(), diagnostics).value()) == read_file(entry.path()))
                << entry.path();
        }
    }
    EXPECT_GT(files, 200);
}

} // namespace
} // namespace creator::testing
