#include "error_banner.hpp"

#include <imgui.h>

#include <filesystem>
#include <string>

namespace creator::player {
namespace {

constexpr std::size_t most_errors_shown = 6;

void draw_error(const Diagnostic& error)
{
    if (!error.where.file.empty()) {
        const std::string file = std::filesystem::path(error.where.file).filename().string();
        ImGui::TextColored({1.0F, 0.8F, 0.45F, 1.0F}, "%s:%u:%u", file.c_str(), error.where.line, error.where.column);
        ImGui::SameLine(0, 12);
    }
    ImGui::TextWrapped("%s", error.message().c_str());
}

} // namespace

void draw_error_banner(const Diagnostics& errors, Vec2 window_size)
{
    if (!errors.has_errors()) {
        return;
    }
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({window_size.x, 0});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImVec4(0.24F, 0.04F, 0.06F, 0.93F));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(18, 14));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0.0F);
    ImGui::Begin("Build errors", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs);
    ImGui::TextColored({1.0F, 0.55F, 0.55F, 1.0F},
                       "The scripts did not compile. Save a fix, and it takes effect at once.");
    ImGui::Spacing();
    std::size_t shown = 0;
    for (const Diagnostic& error : errors) {
        if (error.severity == Severity::Error && shown++ < most_errors_shown) {
            draw_error(error);
        }
    }
    if (shown > most_errors_shown) {
        ImGui::Text("and %zu more, in the terminal", shown - most_errors_shown);
    }
    ImGui::End();
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
}

} // namespace creator::player
