#include "presentation/texture_check.hpp"

#ifdef CREATOR_WITH_STB
#include <fmt/format.h>
#include <stb/stb_image.h>
#endif

#include <algorithm>
#include <memory>

namespace creator::presentation {

DataNode check_texture([[maybe_unused]] const std::filesystem::path& file, [[maybe_unused]] Diagnostics& diagnostics)
{
    DataNode facts = DataNode::map();
#ifdef CREATOR_WITH_STB
    constexpr int longest_side = 16'384;
    const std::string name = file.string();
    int width = 0;
    int height = 0;
    if (std::error_code missing; !is_regular_file(file, missing)) {
        diagnostics.error({name}, "there is no such file", "correct the path");
    } else if (lower_extension(file) == ".dds") {
        diagnostics.warning(
            {name}, "DDS images are for a host's own renderer, and the player shows a stand-in",
            fmt::format("replace it with a PNG, which ImageMagick's `mogrify -format png '{}'` writes", name));
    } else if (stbi_info(name.c_str(), &width, &height, nullptr) != 0 && std::max(width, height) > longest_side) {
        diagnostics.warning({name}, fmt::format("the image is {} by {} pixels", width, height),
                            fmt::format("scale it down, as few graphics drivers take over {} a side", longest_side));
    } else if (std::unique_ptr<stbi_uc, void (*)(void*)>(stbi_load(name.c_str(), &width, &height, nullptr, 1),
                                                         stbi_image_free)) {
        facts.entry("width").set(width);
        facts.entry("height").set(height);
    } else {
        diagnostics.warning({name}, "the image is damaged or cut short, so a stand-in is shown for it",
                            "save it again as PNG, JPEG, TGA or BMP");
    }
#endif
    return facts;
}

} // namespace creator::presentation
