#pragma once

#include <creator/world.hpp>

#include <string>
#include <vector>

namespace creator::session {

/// All that a world's hash covers, each value with its owner and name.
class StateListing {
public:
    explicit StateListing(const World& world);

    /// Such as "'Guard' (entity 3), Health, 'points' is 2 in place of 5". Empty if there is none.
    [[nodiscard]] std::string first_difference_from(const StateListing& expected) const;

private:
    class Lister;

    struct Entry {
        std::string place;
        std::string bytes;
        /// Empty where the type is not known.
        std::string shown;
    };

    std::vector<Entry> entries_;
};

} // namespace creator::session
