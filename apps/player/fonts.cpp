#include "fonts.hpp"

#include <array>
#include <filesystem>
#include <span>
#include <string>

namespace creator::player {
namespace {

struct FontFamily {
    const char* folder;
    const char* regular;
    const char* bold;
};

constexpr std::array<FontFamily, 7> korean_families = {{
    {"/usr/share/fonts/truetype/nanum", "NanumBarunGothic.ttf", "NanumBarunGothicBold.ttf"},
    {"/usr/share/fonts/opentype/noto", "NotoSansCJK-Regular.ttc", "NotoSansCJK-Bold.ttc"},
    {"/usr/share/fonts/noto-cjk", "NotoSansCJK-Regular.ttc", "NotoSansCJK-Bold.ttc"},
    {"/usr/share/fonts/google-noto-sans-cjk-fonts", "NotoSansCJK-Regular.ttc", "NotoSansCJK-Bold.ttc"},
    {"/usr/share/fonts/truetype/unfonts-core", "UnDotum.ttf", "UnDotumBold.ttf"},
    {"C:/Windows/Fonts", "malgun.ttf", "malgunbd.ttf"},
    {"/System/Library/Fonts", "AppleSDGothicNeo.ttc", "AppleSDGothicNeo.ttc"},
}};

constexpr std::array<FontFamily, 6> european_families = {{
    {"/usr/share/fonts/truetype/dejavu", "DejaVuSans.ttf", "DejaVuSans-Bold.ttf"},
    {"/usr/share/fonts/TTF", "DejaVuSans.ttf", "DejaVuSans-Bold.ttf"},
    {"/usr/share/fonts/dejavu-sans-fonts", "DejaVuSans.ttf", "DejaVuSans-Bold.ttf"},
    {"/usr/share/fonts/truetype/liberation", "LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf"},
    {"C:/Windows/Fonts", "segoeui.ttf", "segoeuib.ttf"},
    {"/System/Library/Fonts", "Helvetica.ttc", "Helvetica.ttc"},
}};

/// Empty if none is installed.
std::string find_font_file(std::span<const FontFamily> families, FontWeight weight)
{
    for (const FontFamily& family : families) {
        const auto file =
            std::filesystem::path(family.folder) / (weight == FontWeight::Bold ? family.bold : family.regular);
        if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored)) {
            return file.string();
        }
    }
    return {};
}

} // namespace

ImFont* add_system_font(ImFontAtlas& atlas, FontWeight weight, float pixel_height, const ImWchar* ranges)
{
    ImFontConfig config;
    config.SizePixels = pixel_height;
    // Oversampling would triple an atlas that holds eleven thousand Korean syllables.
    config.OversampleH = 1;
    config.PixelSnapH = true;
    ImFont* font = nullptr;
    // A glyph comes from the first file that has it.
    for (const std::string& file :
         {find_font_file(korean_families, weight), find_font_file(european_families, weight)}) {
        if (!file.empty()) {
            config.MergeMode = font != nullptr;
            font = atlas.AddFontFromFileTTF(file.c_str(), pixel_height, &config, ranges);
        }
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
