#include "fonts.hpp"

#include <array>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <vector>

namespace creator::player {
namespace {

void add_first_font(std::vector<std::string>& files, std::initializer_list<const char*> candidates)
{
    for (const char* file : candidates) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(file, ignored)) {
            files.emplace_back(file);
            return;
        }
    }
}

/// A glyph comes from the first file that has it.
std::vector<std::string> find_font_files()
{
    std::vector<std::string> files;
    add_first_font(files, {"/usr/share/fonts/truetype/nanum/NanumBarunGothic.ttf",
                           "/usr/share/fonts/truetype/nanum/NanumGothic.ttf",
                           "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
                           "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
                           "/usr/share/fonts/google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",
                           "/usr/share/fonts/truetype/unfonts-core/UnDotum.ttf", "C:/Windows/Fonts/malgun.ttf",
                           "/System/Library/Fonts/AppleSDGothicNeo.ttc"});
    add_first_font(files, {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
                           "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
                           "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
                           "C:/Windows/Fonts/segoeui.ttf", "/System/Library/Fonts/Helvetica.ttc"});
    return files;
}

} // namespace

ImFont* add_system_font(ImFontAtlas& atlas, float pixel_height, const ImWchar* ranges)
{
    static const std::vector<std::string> files = find_font_files();
    ImFontConfig config;
    config.SizePixels = pixel_height;
    // Oversampling would triple an atlas that holds eleven thousand Korean syllables.
    config.OversampleH = 1;
    config.PixelSnapH = true;
    ImFont* font = nullptr;
    for (const std::string& file : files) {
        config.MergeMode = font != nullptr;
        font = atlas.AddFontFromFileTTF(file.c_str(), pixel_height, &config, ranges);
    }
    return font != nullptr ? font : atlas.AddFontDefault(&config);
}

const ImWchar* interface_glyphs()
{
    static constexpr std::array<ImWchar, 21> ranges = {
        0x0020, 0x017F, // Latin
        0x0370, 0x04FF, // Greek and Cyrillic
        0x2010, 0x205E, // punctuation
        0x2190, 0x22FF, // arrows and mathematics
        0x25A0, 0x26FF, // shapes and symbols
        0x2713, 0x2718, // ticks and crosses
        0x3000, 0x303F, // East Asian punctuation
        0x3131, 0x3163, // Korean letters
        0xAC00, 0xD7A3, // Korean syllables
        0xFFFD, 0xFFFD, // the replacement character
        0,
    };
    return ranges.data();
}

} // namespace creator::player
