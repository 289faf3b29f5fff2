#include <creator/text.hpp>

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

namespace creator {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text)
{
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string map_text(std::string_view text, int options)
{
    utf8proc_uint8_t* mapped = nullptr;
    const utf8proc_ssize_t size = utf8proc_map(bytes_of(text), std::ssize(text), &mapped,
                                               static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | options));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
    return size < 0 ? std::string(text) : std::string(mapped, mapped + size);
}

} // namespace

CodePoint first_code_point(std::string_view text)
{
    utf8proc_int32_t value = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(bytes_of(text), std::ssize(text), &value);
    return size > 0 ? CodePoint{static_cast<char32_t>(value), static_cast<std::size_t>(size)} : CodePoint{};
}

std::string compose(std::string_view text)
{
    return map_text(text, UTF8PROC_STABLE);
}

std::string fold_case(std::string_view text)
{
    return map_text(text, UTF8PROC_CASEFOLD);
}

} // namespace creator
