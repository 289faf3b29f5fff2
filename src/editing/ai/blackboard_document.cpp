#include "editing/ai/blackboard_document.hpp"
#include "editing/display.hpp"

#include <creator/tree_files.hpp>

#include <algorithm>

namespace creator::studio::graphs {

BlackboardDocument::BlackboardDocument(Documents& documents, OpenAsset& asset) : documents_(&documents), asset_(&asset)
{
    refresh();
}

void BlackboardDocument::refresh()
{
    if (asset_revision_ != asset_->revision()) {
        asset_revision_ = asset_->revision();
        problems_ = {};
        description_ = std::make_shared<const BlackboardDescription>(read_blackboard(asset_->document(), problems_));
    }
}

bool BlackboardDocument::has(std::string_view key) const
{
    return std::ranges::count(description_->entries, key, &BlackboardDescription::Entry::key) != 0;
}

bool BlackboardDocument::edit(std::string label, const std::function<void(BlackboardWriter&)>& change, bool merge)
{
    const auto perform = [&](Document& document) {
        BlackboardWriter writer(document, asset_->path().stem().string());
        change(writer);
    };
    const bool changed = documents_->edit(*asset_, std::move(label), perform, {.merge = merge});
    refresh();
    return changed;
}

bool BlackboardDocument::add(const std::string& key, ValueType type)
{
    const std::string name = unused_name(key, [&](const std::string& taken) { return taken.empty() || has(taken); });
    return edit("Add key", [&](BlackboardWriter& writer) { writer.add(name, type); });
}

bool BlackboardDocument::remove(std::string_view key)
{
    return has(key) && edit("Delete key", [&](BlackboardWriter& writer) { writer.remove(key); });
}

bool BlackboardDocument::rename(std::string_view key, const std::string& name)
{
    if (has(name)) {
        Diagnostics refusal;
        refusal.warning({asset_->path().string()}, "there is a key '" + name + "' already", "choose another name");
        documents_->report(refusal);
        return false;
    }
    return !name.empty() && has(key) && edit("Rename key", [&](BlackboardWriter& writer) { writer.rename(key, name); });
}

bool BlackboardDocument::shift(std::string_view key, bool later)
{
    return has(key) && edit("Move key", [&](BlackboardWriter& writer) { writer.shift(key, later); });
}

bool BlackboardDocument::set_type(std::string_view key, ValueType type)
{
    return has(key) && edit("Set key type", [&](BlackboardWriter& writer) { writer.set_type(key, type); });
}

bool BlackboardDocument::set_value(std::string_view key, const Value& value)
{
    const auto change = [&](BlackboardWriter& writer) { writer.set_value(key, value); };
    return has(key) && edit("Set " + std::string(key), change, true);
}

} // namespace creator::studio::graphs
