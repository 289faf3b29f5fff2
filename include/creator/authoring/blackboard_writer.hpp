#pragma once

#include <creator/blackboard.hpp>
#include <creator/document.hpp>

namespace creator {

/// Changes the keys of a .blackboard file, touching nothing else. A key that it lacks throws std::invalid_argument.
class BlackboardWriter {
public:
    /// `stem` is that of the file's name. The document must outlive it.
    BlackboardWriter(Document& document, const std::string& stem);

    /// It comes last, and holds zero.
    void add(std::string_view key, ValueType type);
    void remove(std::string_view key);
    void rename(std::string_view key, std::string_view name);
    /// Moves a key one place.
    void shift(std::string_view key, bool later);
    void set_type(std::string_view key, ValueType type);
    /// An entity is given by its name.
    void set_value(std::string_view key, const Value& value);

private:
    [[nodiscard]] std::size_t index_of(std::string_view key) const;
    [[nodiscard]] DataNode& entry(std::string_view key) const { return entries_->children[index_of(key)]; }

    DataNode* entries_;
};

[[nodiscard]] std::string new_blackboard_text(const std::string& stem);

} // namespace creator
