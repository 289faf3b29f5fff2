#pragma once

#include <creator/data.hpp>

#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace creator::animation {

/// The spellings of one key. Controller files and embedded controllers differ, and either may use the other's.
using Spellings = std::initializer_list<std::string_view>;

/// Reads the values of controllers and animator records.
class KeyReader {
public:
    KeyReader(std::string file, Diagnostics& diagnostics) : data_(std::move(file), diagnostics) {}

    /// Null if the key is absent or has no value.
    [[nodiscard]] static const DataNode* find(const DataNode& map, Spellings key);

    template <class T>
    [[nodiscard]] T get(const DataNode& map, Spellings key, T fallback) const
    {
        if (const DataNode* node = find(map, key)) {
            data_.read(*node, fallback);
        }
        return fallback;
    }
    [[nodiscard]] std::string text(const DataNode& map, Spellings key) const { return get(map, key, std::string()); }
    /// True or false, or 1 or 0.
    [[nodiscard]] bool flag(const DataNode& map, Spellings key, bool fallback) const;
    /// One of `names`, in any case, or its index.
    [[nodiscard]] std::int32_t choice(const DataNode& map, Spellings key, Spellings names, std::int32_t fallback) const;

    /// Null, with an error if the value is something else.
    [[nodiscard]] const DataNode* map(const DataNode& parent, Spellings key) const;
    /// The items of a list of maps. Any other item is an error.
    [[nodiscard]] std::vector<const DataNode*> maps(const DataNode& parent, Spellings key) const;

    /// Warns of the other keys of a map, once for each name. `what` is a noun with its article.
    void expect_only(const DataNode& map, std::string_view what, Spellings keys) const;

    [[nodiscard]] const DataReader& data() const { return data_; }

private:
    [[nodiscard]] bool require_map(const DataNode& node, const std::string& subject) const;

    DataReader data_;
    mutable std::set<std::string> unknown_keys_;
};

} // namespace creator::animation
