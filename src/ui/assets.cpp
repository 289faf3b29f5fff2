#include "ui/assets.hpp"

#include <creator/hasher.hpp>
#include <creator/project.hpp>
#include <creator/ui.hpp>
#include <creator/visuals.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>
#include <stb/stb_image.h>

#include <charconv>

namespace creator::ui {
namespace {

constexpr std::string_view sprite_font_extension = ".spritefont";
constexpr int largest_picture_side = 8192;

std::uint64_t key_of_file(const std::filesystem::path& file)
{
    std::error_code ignored;
    const auto written = last_write_time(file, ignored).time_since_epoch().count();
    Hasher hasher;
    hasher.add_text(file.string());
    hasher.add_bytes(&written, sizeof written);
    return hasher.value();
}

Diagnostic explain_picture(const std::filesystem::path& file, const SourceLocation& from)
{
    Diagnostics reasons;
    texture_kind.check_binary(file, reasons);
    const std::string cause = file.string() + " cannot be shown";
    if (!reasons.empty()) {
        return {Severity::Warning, from, cause + ": " + reasons[0].cause, reasons[0].remedy};
    }
    return {Severity::Warning, from, cause, fmt::format("scale it down to {} pixels a side", largest_picture_side)};
}

} // namespace

std::optional<float> sprite_font_size(std::string_view name)
{
    int points = 0;
    const std::string_view last = name.substr(name.rfind('_') + 1);
    const auto [rest, error] = std::from_chars(last.data(), last.data() + last.size(), points);
    const bool says_points = error == std::errc() && last.substr(rest - last.data()) == "pt.spritefont";
    return says_points && points > 0 ? std::optional(static_cast<float>(points) * 4 / 3) : std::nullopt;
}

const UIPicture* Assets::picture(std::string_view name, const SourceLocation& from, Diagnostics& diagnostics)
{
    auto known = pictures_.find(name);
    if (known == pictures_.end()) {
        known = pictures_.emplace(name, std::nullopt).first;
        if (const std::optional<std::filesystem::path> file = find(texture_kind, name, from, diagnostics)) {
            glm::ivec2 size{0};
            if (stbi_info(file->string().c_str(), &size.x, &size.y, nullptr) != 0 && std::min(size.x, size.y) > 0 &&
                std::max(size.x, size.y) <= largest_picture_side) {
                known->second = {*file, size, key_of_file(*file)};
            } else {
                warn_once(explain_picture(*file, from), diagnostics);
            }
        }
    }
    const std::optional<UIPicture>& picture = known->second;
    return picture ? &*picture : nullptr;
}

Font* Assets::font(std::string_view name, const SourceLocation& from, Diagnostics& diagnostics)
{
    if (const auto known = fonts_by_name_.find(name); known != fonts_by_name_.end()) {
        return known->second;
    }
    Font*& font = fonts_by_name_[std::string(name)];
    if (sprite_font_size(name)) {
        name = name.substr(0, name.rfind('_'));
    } else if (name.ends_with(sprite_font_extension)) {
        name.remove_suffix(sprite_font_extension.size());
    }
    if (const std::optional<std::filesystem::path> file = find(font_kind, name, from, diagnostics)) {
        font = open_font(*file);
        if (font == nullptr) {
            warn_once({Severity::Warning, from, fmt::format("{} is no font, so another stands in", file->string()),
                       "replace it with a TrueType or OpenType file"},
                      diagnostics);
        }
    }
    return font;
}

Assets::Letter Assets::letter(Font* first, char32_t code)
{
    Letter lacking{nullptr, {0, 0.55F}};
    const auto has = [&](Font* font) {
        if (font == nullptr) {
            return false;
        }
        const Letter found{font, font->find(code)};
        lacking = found.glyph.index != 0 || lacking.font == nullptr ? found : lacking;
        return found.glyph.index != 0;
    };
    if (has(first)) {
        return lacking;
    }
    if (!fallbacks_) {
        Diagnostics diagnostics;
        const std::shared_ptr<Project> project = attached_project(*world_);
        const Value usual = project ? project->settings().get("ui.font") : Value();
        const auto* name = std::get_if<std::string>(&usual);
        fallbacks_.emplace(1).front().font = name != nullptr ? font(*name, {settings_file_name}, diagnostics) : nullptr;
        for (const std::filesystem::path& file : fallback_fonts()) {
            fallbacks_->push_back({file, std::nullopt});
        }
        world_->report(diagnostics);
    }
    for (Fallback& fallback : *fallbacks_) {
        if (has(fallback.font ? *fallback.font : fallback.font.emplace(open_font(fallback.file)))) {
            return lacking;
        }
    }
    if (warned_.insert("letters").second) {
        world_->report({Severity::Warning,
                        {},
                        fmt::format("no font has the character U+{:04X}, so a box stands in for it and any like it",
                                    static_cast<std::uint32_t>(code)),
                        "put a font that has it in the project, and name it under ui.font in project.settings"});
    }
    return lacking;
}

void Assets::forget()
{
    pictures_.clear();
    fonts_by_name_.clear();
    fallbacks_.reset();
    fonts_.clear();
}

std::optional<std::filesystem::path> Assets::find(const AssetKind& kind, std::string_view name,
                                                  const SourceLocation& from, Diagnostics& diagnostics)
{
    if (!is_reference(name)) {
        return std::nullopt;
    }
    Diagnostics problems;
    std::optional<AssetFile> file;
    if (const std::shared_ptr<Project> project = attached_project(*world_)) {
        file = project->find(kind, name, from, problems);
    } else {
        problems.warning(from, fmt::format("there is no {} '{}'", kind.name, name), "attach a project to the world");
    }
    for (Diagnostic problem : problems) {
        problem.severity = Severity::Warning;
        warn_once(std::move(problem), diagnostics);
    }
    return file ? std::optional(file->path) : std::nullopt;
}

Font* Assets::open_font(const std::filesystem::path& file)
{
    const auto [entry, is_new] = fonts_.try_emplace(file);
    if (is_new) {
        entry->second = Font::open(file, key_of_file(file));
    }
    return entry->second.get();
}

void Assets::warn_once(Diagnostic diagnostic, Diagnostics& diagnostics)
{
    if (warned_.insert(diagnostic.cause).second) {
        diagnostics.add(std::move(diagnostic));
    }
}

} // namespace creator::ui
