#include <creator/project.hpp>

#include <uuid/uuid.h>

#include <array>

namespace creator {

std::string guid_of_file_name(std::string_view name)
{
    constexpr uuid_t name_space{0x12, 0x34, 0x56, 0x78, 0x9a, 0xbc, 0xde, 0xf0,
                                0x12, 0x34, 0x56, 0x78, 0x9a, 0xbc, 0xde, 0xf0};
    uuid_t guid{};
    uuid_generate_sha1(guid, name_space, name.data(), name.size());
    std::array<char, 37> text{};
    uuid_unparse_lower(guid, text.data());
    return text.data();
}

} // namespace creator
