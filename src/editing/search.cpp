#include "editing/search.hpp"

#include <creator/text.hpp>

#include <algorithm>

namespace creator::studio {

bool matches_search(std::string_view text, std::string_view query)
{
    const std::string folded = query.empty() ? std::string() : fold_case(text);
    while (!query.empty()) {
        const std::string_view word = query.substr(0, query.find(' '));
        if (folded.find(fold_case(word)) == std::string::npos) {
            return false;
        }
        query.remove_prefix(std::min(word.size() + 1, query.size()));
    }
    return true;
}

} // namespace creator::studio
