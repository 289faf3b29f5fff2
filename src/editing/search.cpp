#include "studio/model/search.hpp"

#include <algorithm>

namespace creator::studio {

bool matches_search(std::string_view text, std::string_view query)
{
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
    while (!query.empty()) {
        const std::string_view word = query.substr(0, query.find(' '));
        if (!word.empty() && std::ranges::search(text, word, {}, lower, lower).empty()) {
            return false;
        }
        query.remove_prefix(std::min(word.size() + 1, query.size()));
    }
    return true;
}

} // namespace creator::studio
