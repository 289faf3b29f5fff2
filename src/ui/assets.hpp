#pragma once

#include "ui/font.hpp"

#include <creator/diagnostics.hpp>

#include <map>
#include <optional>
#include <set>

namespace creator {
struct AssetKind;
}

namespace creator::ui {

/// The pictures and fonts of one world. What is missing or broken is null, after one warning.
class Assets {
public:
    struct Letter {
        /// Null if there is no font at all.
        const Font* font = nullptr;
        Font::Glyph glyph;
    };

    explicit Assets(World& world) : world_(&world) {}

    const UIPicture* picture(std::string_view name, const SourceLocation& from, Diagnostics& diagnostics);
    /// A sprite font stands for the font that it was made from: Sans_24pt.spritefont for Sans.ttf.
    Font* font(std::string_view name, const SourceLocation& from, Diagnostics& diagnostics);
    /// From the first that has it: `first`, the project's usual font, and the fallback fonts.
    Letter letter(Font* first, char32_t code);
    /// Has everything found afresh. What was given before is gone.
    void forget();

private:
    std::optional<std::filesystem::path> find(const AssetKind& kind, std::string_view name, const SourceLocation& from,
                                              Diagnostics& diagnostics);
    Font* open_font(const std::filesystem::path& file);
    void warn_once(Diagnostic diagnostic, Diagnostics& diagnostics);

    World* world_;
    std::map<std::string, std::optional<UIPicture>, std::less<>> pictures_;
    std::map<std::string, Font*, std::less<>> fonts_by_name_;
    std::map<std::filesystem::path, std::unique_ptr<Font>> fonts_;
    struct Fallback {
        std::filesystem::path file;
        std::optional<Font*> font;
    };
    std::optional<std::vector<Fallback>> fallbacks_;
    std::set<std::string> warned_;
};

/// The size of an em in a sprite font, whose name ends in its points. Nothing for other names.
[[nodiscard]] std::optional<float> sprite_font_size(std::string_view name);

} // namespace creator::ui
