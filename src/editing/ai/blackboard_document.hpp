#pragma once

#include "editing/documents.hpp"

#include <creator/authoring/blackboard_writer.hpp>

#include <memory>

namespace creator::studio::graphs {

/// An open .blackboard file. Each edit is one step of the history, and gives false if it changed nothing.
class BlackboardDocument {
public:
    BlackboardDocument(Documents& documents, OpenAsset& asset);

    /// Follows undo and other programs.
    void refresh();

    [[nodiscard]] OpenAsset& asset() const { return *asset_; }
    /// Another object after each change.
    [[nodiscard]] const std::shared_ptr<const BlackboardDescription>& description() const { return description_; }
    [[nodiscard]] const Diagnostics& problems() const { return problems_; }
    [[nodiscard]] bool has(std::string_view key) const;

    /// A name that is taken gets a number.
    bool add(const std::string& key, ValueType type);
    bool remove(std::string_view key);
    /// Refuses a name that is empty or taken.
    bool rename(std::string_view key, const std::string& name);
    /// Moves a key one place.
    bool shift(std::string_view key, bool later);
    bool set_type(std::string_view key, ValueType type);
    /// An entity is given by its name. Repeats within one gesture are one step.
    bool set_value(std::string_view key, const Value& value);

private:
    bool edit(std::string label, const std::function<void(BlackboardWriter&)>& change, bool merge = false);

    Documents* documents_;
    OpenAsset* asset_;
    std::uint64_t asset_revision_ = 0;
    std::shared_ptr<const BlackboardDescription> description_;
    Diagnostics problems_;
};

} // namespace creator::studio::graphs
