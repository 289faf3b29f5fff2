#include "assets/scenes/scene_editor.hpp"

#include "assets/scenes/prefab_reader.hpp"
#include "core/data_trivia.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <stdexcept>
#include <tuple>
#include <unordered_map>
#include <utility>

namespace creator::assets {
namespace {

std::int64_t index_under(const DataNode& record, std::string_view key, std::int64_t fallback)
{
    Diagnostics ignored;
    return DataReader({}, ignored).get(record, key, fallback);
}

std::shared_ptr<Outline> share_outline(const Document& document)
{
    Diagnostics problems;
    KeptOutline::State unkept;
    KeptOutline::State* kept = KeptOutline::State::of(document);
    std::shared_ptr<Outline> outline = (kept != nullptr ? *kept : unkept).outline_of(document, problems);
    if (!outline) {
        throw std::invalid_argument("the document cannot be edited: " + to_string(problems[problems.size() - 1]));
    }
    return outline;
}

/// Only the items that come or go move, so that an editor's history need not hold the others.
void store_indices(std::vector<DataNode>& items, const std::vector<std::int64_t>& indices)
{
    if (const std::ptrdiff_t surplus = std::ssize(items) - std::ssize(indices); surplus != 0) {
        const auto holds = [](const DataNode& item, std::int64_t index) { return item.text == std::to_string(index); };
        const auto first = std::ranges::mismatch(items, indices, holds).in1;
        if (surplus > 0) {
            items.erase(first, first + surplus);
        } else {
            items.insert(first, static_cast<std::size_t>(-surplus), DataNode());
        }
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        items[i].set(indices[i]);
    }
}

} // namespace

bool awaits_numbering(const Document& document)
{
    return std::ranges::any_of(document.root.children,
                               [](const DataNode& list) { return list.trivia && list.trivia->awaits_numbering; });
}

Outline require_outline(const Document& document)
{
    return *share_outline(document);
}

std::uint32_t entity_at(const Outline& outline, const DataPath& path)
{
    const auto found = std::ranges::find(outline.records.begin() + 1, outline.records.end(), outline.root->at(path),
                                         &Outline::Record::node);
    if (found == outline.records.end() || found->node->kind != DataNode::Kind::Map) {
        throw std::invalid_argument("the path names no entity of the document");
    }
    return static_cast<std::uint32_t>(found - outline.records.begin());
}

bool own_flag_of(const DataNode& record, bool owner_is_active)
{
    Diagnostics ignored;
    return DataReader({}, ignored).get(record, own_flag_key(owner_is_active), true);
}

bool is_active_in(const Outline& outline, std::uint32_t record)
{
    while (record != 0 && own_flag_of(*outline.records[record].node, true)) {
        record = outline.records[record].parent;
    }
    return record == 0;
}

bool is_owner_active(const Outline& outline, const DataPath& owner)
{
    return outline.root->at({owner.begin(), owner.end() - 1})->key == overrides_key ||
           is_active_in(outline, entity_at(outline, owner));
}

std::optional<DataPath> owner_of_component(const Document& document, const DataPath& path)
{
    const DataNode* node = document.root.at(path);
    if (path.size() < 4 || node == nullptr || record_type(*node).empty() ||
        document.root.at({path.begin(), path.end() - 1})->key != "m_components") {
        return std::nullopt;
    }
    return DataPath(path.begin(), path.end() - 2);
}

void store_own_flag(DataNode& record, bool enabled, bool owner_is_active)
{
    if (const bool active = enabled && owner_is_active; !active || record.find("m_isEnabled") != nullptr) {
        record.entry("m_isEnabled").set(active);
    }
    if (!enabled && !owner_is_active) {
        record.entry("m_selfEnabled").set(false);
    } else {
        record.erase("m_selfEnabled");
    }
}

SceneEditor::SceneEditor(Document& document)
    : document_(&document),
      kept_(KeptOutline::State::of(document)),
      shared_outline_(share_outline(document)),
      outline_(*shared_outline_),
      old_count_(outline_.records.size())
{
}

DataNode& SceneEditor::node(std::uint32_t record) const
{
    if (kept_ != nullptr && kept_->changed && record < old_count_) {
        kept_->changed->push_back(outline_.path_of(record));
    }
    return const_cast<DataNode&>(*outline_.records[record].node);
}

std::uint32_t SceneEditor::parent_at(const DataPath& path) const
{
    return path.empty() ? 0 : entity_at(outline_, path);
}

std::uint32_t SceneEditor::add(DataNode node)
{
    outline_.records.push_back({&added_.emplace_back(std::move(node))});
    return static_cast<std::uint32_t>(outline_.records.size() - 1);
}

void SceneEditor::detach(std::uint32_t record)
{
    std::erase(outline_.records[outline_.records[record].parent].children, record);
    relinked_.insert(relinked_.end(), {record, outline_.records[record].parent});
    detached_.push_back(record);
}

void SceneEditor::attach(std::uint32_t record, std::uint32_t parent, std::size_t position)
{
    std::vector<std::uint32_t>& siblings = outline_.records[parent].children;
    siblings.insert(siblings.begin() + static_cast<std::ptrdiff_t>(std::min(position, siblings.size())), record);
    outline_.records[record].parent = parent;
    relinked_.insert(relinked_.end(), {record, parent});
    std::erase(detached_, record);
}

void SceneEditor::move_flags(std::uint32_t top, bool was, bool now, std::optional<bool> enabled) const
{
    std::unordered_map<std::uint32_t, std::pair<bool, bool>> activity{{outline_.records[top].parent, {was, now}}};
    for (const std::uint32_t record : outline_.subtree(top)) {
        const auto [parent_was, parent_is] = activity[outline_.records[record].parent];
        const bool old_flag = own_flag_of(node(record), parent_was);
        const bool new_flag = record == top ? enabled.value_or(old_flag) : old_flag;
        if (parent_was != parent_is || old_flag != new_flag) {
            store_own_flag(node(record), new_flag, parent_is);
        }
        const auto [was_active, is_active] = activity[record] = {parent_was && old_flag, parent_is && new_flag};
        DataNode* components = node(record).find("m_components");
        for (std::size_t i = 0; components != nullptr && was_active != is_active && i < components->children.size();
             ++i) {
            if (DataNode& component = components->children[i]; !record_type(component).empty()) {
                store_own_flag(component, own_flag_of(component, was_active), is_active);
            }
        }
    }
}

DataPath SceneEditor::commit(std::uint32_t record)
{
    if (can_commit_in_place()) {
        commit_in_place();
    } else {
        if (kept_ != nullptr) {
            document_->kept->forget();
        }
        outline_.is_scene() ? commit_linked(outline_.subtree(0)) : commit_nested(outline_.subtree(0));
    }
    return record == 0 ? DataPath() : outline_.path_of(record);
}

bool SceneEditor::can_commit_in_place() const
{
    const std::vector<Outline::Record>& records = outline_.records;
    return kept_ != nullptr && kept_->outline == shared_outline_ && outline_.is_numbered &&
           records[0].node != nullptr && records.size() < limits::entities &&
           std::ranges::none_of(relinked_, [&](std::uint32_t record) { return records[record].persistent; });
}

/// Leaves every other record its place and its index, and the outline as a fresh read would find the hierarchy.
void SceneEditor::commit_in_place()
{
    std::vector<Outline::Record>& records = outline_.records;
    DataNode& list = *document_->root.find(outline_.list_key);
    if (!awaits_numbering(*document_)) {
        edit_trivia(list).awaits_numbering = true;
    }
    append_added(list);
    std::vector<std::int64_t> indices(records.size());
    for (std::size_t record = 0; record < records.size(); ++record) {
        indices[record] = records[record].persistent ? 0 : position_in(list, *records[record].node);
    }
    std::ranges::stable_partition(records[0].children, [&](std::uint32_t child) { return !records[child].persistent; });
    std::ranges::sort(relinked_);
    relinked_.erase(std::unique(relinked_.begin(), relinked_.end()), relinked_.end());
    for (const std::uint32_t record : relinked_) {
        store_links(record, indices);
        if (const std::int64_t root = index_under(node(record), "m_rootIndex", 0); record >= old_count_ && root > 0) {
            node(record).entry("m_rootIndex").set(indices[static_cast<std::size_t>(root)]);
        }
    }
    for (const std::uint32_t top : detached_) {
        for (const std::uint32_t record : outline_.subtree(top)) {
            node(record) = DataNode();
        }
    }
    // The new records have paths now.
    const std::size_t first_added = std::exchange(old_count_, records.size());
    for (auto record = static_cast<std::uint32_t>(first_added); record < records.size(); ++record) {
        std::ignore = node(record);
    }
}

void SceneEditor::append_added(DataNode& list)
{
    std::vector<Outline::Record>& records = outline_.records;
    if (const std::size_t size = list.children.size() + added_.size(); size > list.children.capacity()) {
        std::vector<DataNode> larger;
        larger.reserve(size + (size / 2));
        std::ranges::move(list.children, std::back_inserter(larger));
        for (std::size_t record = 0; record < old_count_; ++record) {
            if (!records[record].persistent) {
                records[record].node = &larger[position_in(list, *records[record].node)];
            }
        }
        list.children = std::move(larger);
    }
    for (auto record = static_cast<std::uint32_t>(old_count_); record < records.size(); ++record) {
        records[record].node = &list.children.emplace_back(std::move(node(record)));
        list.style = DataNode::Style::Plain;
    }
}

/// Moves records from wherever they are into a list. The old list must outlive the moves of its other records.
void SceneEditor::store_list(DataNode& owner, std::string_view key, const std::vector<std::uint32_t>& records)
{
    if (records.empty() && owner.find(key) == nullptr) {
        return;
    }
    if (DataNode* same = owner.find(key);
        same != nullptr && outline_.is_scene() && !records.empty() &&
        std::ranges::equal(
            records, same->children, {}, [&](std::uint32_t record) { return &node(record); },
            [](DataNode& child) { return &child; })) {
        return;
    }
    DataNode list = DataNode::list();
    list.children.reserve(records.size());
    for (const std::uint32_t record : records) {
        outline_.records[record].node = &list.children.emplace_back(std::move(node(record)));
    }
    DataNode& old = owner.entry(key);
    const bool emptied = records.empty() && !old.children.empty();
    added_.emplace_back().children = std::move(old.children);
    if (!records.empty()) {
        owner.style = DataNode::Style::Plain;
        old.set(std::move(list));
    } else if (emptied && key == "children") {
        owner.erase(key);
    } else if (emptied) {
        old.set(DataNode());
    }
}

void SceneEditor::commit_nested(const std::vector<std::uint32_t>& order)
{
    for (auto record = order.rbegin(); record != order.rend(); ++record) {
        store_list(*record == 0 ? document_->root : node(*record), *record == 0 ? prefab_list_key : "children",
                   outline_.records[*record].children);
    }
}

/// Records keep their order in the file, and each has its position as its index, as CreatorEngine needs.
void SceneEditor::commit_linked(const std::vector<std::uint32_t>& order)
{
    std::vector<Outline::Record>& records = outline_.records;
    if (records[0].node == nullptr) {
        DataNode& root = added_.emplace_back();
        root.entry("m_name").set(std::filesystem::path(document_->file).stem().string());
        records[0].node = &root;
    }
    std::vector<bool> was_persistent(records.size());
    for (const std::uint32_t record : order) {
        was_persistent[record] = records[record].persistent;
        if (records[record].parent != 0) {
            records[record].persistent = records[records[record].parent].persistent;
        }
    }
    std::vector<std::uint32_t> listed = order;
    if (!std::ranges::is_sorted(listed)) {
        std::ranges::sort(listed);
    }
    std::ranges::stable_partition(listed, [&](std::uint32_t record) { return !records[record].persistent; });
    std::vector<std::int64_t> indices(records.size());
    // By old index, and whether it is in the persistent list.
    std::map<std::pair<std::int64_t, bool>, std::int64_t> renumbered;
    const auto new_index = [&](std::int64_t old, bool persistent) {
        const auto beside = renumbered.find({old, persistent});
        return beside != renumbered.end() ? beside->second : renumbered[{old, !persistent}];
    };
    // A model's parts name the entity that holds its animator.
    std::vector<std::uint32_t> model_parts;
    std::ranges::copy_if(listed, std::back_inserter(model_parts), [&](std::uint32_t record) {
        const DataNode* model_root = node(record).find("m_rootIndex");
        return model_root != nullptr && model_root->text != "0";
    });
    for (std::size_t index = 0; index < listed.size(); ++index) {
        indices[listed[index]] = static_cast<std::int64_t>(index);
        if (listed[index] < old_count_ && !model_parts.empty()) {
            renumbered.try_emplace({index_under(node(listed[index]), "m_index", -1), was_persistent[listed[index]]},
                                   index);
        }
    }
    for (const std::uint32_t record : model_parts) {
        const std::int64_t old = index_under(node(record), "m_rootIndex", -1);
        node(record)
            .entry("m_rootIndex")
            .set(old < 0               ? old
                 : record < old_count_ ? new_index(old, was_persistent[record])
                                       : indices[static_cast<std::size_t>(old)]);
    }
    for (const std::uint32_t record : listed) {
        store_links(record, indices);
    }
    const auto split = std::ranges::find_if(listed, [&](std::uint32_t record) { return records[record].persistent; });
    store_list(document_->root, outline_.list_key, {listed.begin(), split});
    store_list(document_->root, persistent_list_key, {split, listed.end()});
    if (awaits_numbering(*document_)) {
        edit_trivia(*document_->root.find(outline_.list_key)).awaits_numbering = false;
    }
}

void SceneEditor::store_links(std::uint32_t record, const std::vector<std::int64_t>& indices) const
{
    const Outline::Record& own = outline_.records[record];
    DataNode& entity = node(record);
    entity.entry("m_index").set(indices[record]);
    const std::int64_t parent = indices[own.parent];
    if (record != 0 && (index_under(entity, "m_parentIndex", parent + 1) != parent || record >= old_count_)) {
        entity.entry("m_parentIndex").set(parent);
        if (const DataNode* transform = find_transform(entity);
            transform != nullptr && transform->find("m_parentID") != nullptr) {
            const_cast<DataNode*>(transform)->entry("m_parentID").set(parent);
        }
    }
    std::vector<std::int64_t> beside;
    beside.reserve(own.children.size());
    for (const std::uint32_t child : own.children) {
        if (outline_.records[child].persistent == own.persistent) {
            beside.push_back(indices[child]);
        }
    }
    DataNode* list = entity.find("m_childrenIndices");
    if (beside.empty()) {
        if (list != nullptr && !list->children.empty()) {
            list->set(DataNode());
        }
        return;
    }
    if (list == nullptr || list->kind != DataNode::Kind::List || list->children.empty()) {
        list = &entity.entry("m_childrenIndices");
        list->set(DataNode::list(DataNode::Style::Flow));
    }
    store_indices(list->children, beside);
}

} // namespace creator::assets
