#include "assets/project/names.hpp"

#include <uuid/uuid.h>

#include <array>

namespace creator {
namespace {

std::string guid_text(const uuid_t guid)
{
    std::array<char, UUID_STR_LEN> text{};
    uuid_unparse_lower(guid, text.data());
    return text.data();
}

} // namespace

std::string guid_of_file_name(std::string_view name)
{
    constexpr uuid_t name_space{0x12, 0x34, 0x56, 0x78, 0x9a, 0xbc, 0xde, 0xf0,
                                0x12, 0x34, 0x56, 0x78, 0x9a, 0xbc, 0xde, 0xf0};
    uuid_t guid{};
    uuid_generate_sha1(guid, name_space, name.data(), name.size());
    return guid_text(guid);
}

std::string assets::normal_guid(std::string_view text)
{
    if (text.starts_with('{') && text.ends_with('}')) {
        text = text.substr(1, text.size() - 2);
    }
    uuid_t guid{};
    return uuid_parse(std::string(text).c_str(), guid) == 0 ? guid_text(guid) : std::string();
}

} // namespace creator
