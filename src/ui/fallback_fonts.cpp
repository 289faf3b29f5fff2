#include <creator/installation.hpp>
#include <creator/ui_drawing.hpp>

#include <array>

namespace creator {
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

/// Empty if there is none.
std::filesystem::path find_family(std::span<const FontFamily> families, bool bold)
{
    const std::filesystem::path release = executable_folder() / "lib";
    for (const bool is_brought : {true, false}) {
        for (const FontFamily& family : families) {
            std::filesystem::path file = (is_brought ? release : family.folder) / (bold ? family.bold : family.regular);
            if (std::error_code ignored; is_regular_file(file, ignored)) {
                return file;
            }
        }
    }
    return bold ? find_family(families, false) : std::filesystem::path();
}

} // namespace

std::vector<std::filesystem::path> fallback_fonts(bool bold)
{
    std::vector files{find_family(korean_families, bold), find_family(european_families, bold)};
    std::erase(files, std::filesystem::path());
    return files;
}

} // namespace creator
