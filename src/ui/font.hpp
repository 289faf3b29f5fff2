#pragma once

#include <creator/ui_drawing.hpp>

#include <memory>
#include <unordered_map>

struct FT_FaceRec_;
struct FT_LibraryRec_;

namespace creator::ui {

/// A TrueType or OpenType file. Lengths are in ems.
class Font final : public UIFont {
public:
    struct Glyph {
        /// 0 if the font lacks it.
        std::uint32_t index = 0;
        float advance = 0;
    };

    /// Null if the file is no such font.
    [[nodiscard]] static std::unique_ptr<Font> open(const std::filesystem::path& file, std::uint64_t key);

    [[nodiscard]] Glyph find(char32_t code);
    [[nodiscard]] float kerning(std::uint32_t left, std::uint32_t right) const;
    [[nodiscard]] std::uint64_t key() const override { return key_; }
    [[nodiscard]] UIGlyphBitmap render(std::uint32_t glyph, float em, float shift, bool is_bold) const override;

private:
    struct CloseLibrary {
        void operator()(FT_LibraryRec_* library) const;
    };

    /// Not mapped, since an editor may write the file while the game plays.
    std::vector<char> bytes_;
    std::unique_ptr<FT_LibraryRec_, CloseLibrary> library_;
    /// The library owns it.
    FT_FaceRec_* face_ = nullptr;
    std::uint64_t key_ = 0;
    std::unordered_map<char32_t, Glyph> glyphs_;
};

/// How much wider a bold glyph is.
inline constexpr float bold_growth = 0.035F;

} // namespace creator::ui
