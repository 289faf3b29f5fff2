#include "reload/oracle/case.hpp"

namespace creator::oracle {

std::string replaced(std::string_view text, std::string_view from, std::string_view to)
{
    std::string result;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::string fill(std::string_view text, std::initializer_list<std::pair<std::string_view, std::string>> values)
{
    std::string result(text);
    for (const auto& [key, value] : values) {
        result = replaced(result, std::string("%").append(key).append("%"), value);
    }
    return result;
}

} // namespace creator::oracle
