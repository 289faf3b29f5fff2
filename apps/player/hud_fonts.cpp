#include "hud_fonts.hpp"

#include "fonts.hpp"
#include "imgui_texture.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <array>

namespace creator::player {
namespace {

constexpr std::array hud_font_heights = {18.0F, 26.0F, 44.0F, 80.0F};

} // namespace

#if IMGUI_VERSION_NUM >= 19200

void HudFonts::prepare(const Overlay& /*overlay*/)
{
    if (font_ != nullptr) {
        return;
    }
    font_ = add_system_font(*ImGui::GetIO().Fonts, FontWeight::Bold, hud_font_heights.front(), nullptr);
    font_->CurrentRasterizerDensity = ImGui::GetIO().DisplayFramebufferScale.y;
    for (const float height : hud_font_heights) {
        font_->GetFontBaked(height);
    }
    // Other sizes are scaled from these: a script may animate a size, or ask for one that no texture holds.
    font_->Flags |= ImFontFlags_LockBakedSizes;
}

ImFont& HudFonts::font_for(float /*height*/) const
{
    return *font_;
}

void HudFonts::bind(ImDrawList& list) const
{
    list.PushTexture(ImGui::GetIO().Fonts->TexRef);
}

void HudFonts::unbind(ImDrawList& list) const
{
    list.PopTexture();
}

#else

void HudFonts::prepare(const Overlay& overlay)
{
    bool stale = atlas_.Fonts.empty();
    for (const ScreenItem& item : overlay.items()) {
        stale = learn_glyphs(overlay.text_of(item)) || stale;
    }
    if (stale) {
        build();
    }
}

bool HudFonts::learn_glyphs(std::string_view text)
{
    bool learnt = false;
    while (!text.empty()) {
        unsigned code = 0;
        const int length = ImTextCharFromUtf8(&code, text.data(), text.data() + text.size());
        text.remove_prefix(std::clamp<std::size_t>(length, 1, text.size()));
        if (code >= ' ' && code <= IM_UNICODE_CODEPOINT_MAX && !glyphs_.GetBit(code)) {
            glyphs_.SetBit(code);
            learnt = true;
        }
    }
    return learnt;
}

void HudFonts::build()
{
    glyphs_.AddRanges(atlas_.GetGlyphRangesDefault());
    ImVector<ImWchar> ranges;
    glyphs_.BuildRanges(&ranges);
    atlas_.Clear();
    for (const float height : hud_font_heights) {
        add_system_font(atlas_, FontWeight::Bold, height, ranges.Data);
    }
    unsigned char* pixels = nullptr;
    glm::ivec2 size;
    atlas_.GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
    gl::bind_texture(texture_, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    atlas_.SetTexID(to_imgui_texture(texture_.id()));
    atlas_.ClearTexData();
    atlas_.ClearInputData();
}

ImFont& HudFonts::font_for(float height) const
{
    const float pixels = height * ImGui::GetIO().DisplayFramebufferScale.y;
    const auto found = std::ranges::find_if(atlas_.Fonts, [&](ImFont* font) { return font->FontSize >= pixels; });
    return found != atlas_.Fonts.end() ? **found : *atlas_.Fonts.back();
}

void HudFonts::bind(ImDrawList& list) const
{
    list.PushTextureID(atlas_.TexID);
}

void HudFonts::unbind(ImDrawList& list) const
{
    list.PopTextureID();
}

#endif

} // namespace creator::player
