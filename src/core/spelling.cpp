#include <creator/spelling.hpp>
#include <creator/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace creator {
namespace {

/// Comparing takes the square of the length.
constexpr std::size_t longest_compared_name = 200;

/// How many characters must be added, removed, changed or swapped with their neighbour.
std::size_t count_slips(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> two_above = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        two_above.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

std::optional<std::string> nearest_name(std::string_view name, std::span<const std::string> candidates,
                                        std::size_t most_slips)
{
    const std::string folded = fold_case(name);
    std::optional<std::string> nearest;
    std::size_t too_many = name.size() > longest_compared_name ? 0 : std::min(name.size() / 3, most_slips) + 1;
    for (const std::string& candidate : candidates) {
        if (std::max(name.size(), candidate.size()) - std::min(name.size(), candidate.size()) >= too_many) {
            continue;
        }
        if (const std::size_t slips = count_slips(folded, fold_case(candidate)); slips < too_many) {
            too_many = slips;
            nearest = candidate;
        }
    }
    return nearest;
}

bool warn_if_misspelt(const DataReader& reader, const DataNode& entry, std::span<const std::string> known)
{
    std::optional<std::string> meant = nearest_name(entry.key, known, 2);
    if (!meant) {
        meant = nearest_name("m_" + entry.key, known, 0);
    }
    if (meant) {
        reader.diagnostics().warning(reader.locate(entry), fmt::format("nothing reads the key '{}'", entry.key),
                                     fmt::format("did you mean '{}'?", *meant));
    }
    return meant.has_value();
}

void warn_of_misspelt_keys(const DataReader& reader, const DataNode& map, std::span<const std::string_view> known)
{
    for (const DataNode& entry : map.children) {
        if (map.kind == DataNode::Kind::Map && std::ranges::find(known, entry.key) == known.end()) {
            warn_if_misspelt(reader, entry, std::vector<std::string>(known.begin(), known.end()));
        }
    }
}

} // namespace creator
