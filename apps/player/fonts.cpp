#include "fonts.hpp"

#include <creator/ui_drawing.hpp>

#include <array>

namespace creator::player {

ImFont* add_system_font(ImFontAtlas& atlas, FontWeight weight, float pixel_height, const ImWchar* ranges)
{
    ImFontConfig config;
    config.SizePixels = pixel_height;
    // Oversampling would triple an atlas that holds eleven thousand Korean syllables.
    config.OversampleH = 1;
    config.PixelSnapH = true;
    ImFont* font = nullptr;
    // A glyph comes from the first file that has it.
    for (const std::filesystem::path& file : fallback_fonts(weight == FontWeight::Bold)) {
        config.MergeMode = font != nullptr;
        font = atlas.AddFontFromFileTTF(file.string().c_str(), pixel_height, &config, ranges);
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
