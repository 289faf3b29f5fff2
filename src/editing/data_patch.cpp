#include "editing/data_patch.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace creator::studio {
namespace {

bool same_but_for_text_and_children(const DataNode& a, const DataNode& b)
{
    return a.kind == b.kind && a.style == b.style && a.saved_type == b.saved_type && a.line == b.line &&
           a.column == b.column && a.trivia == b.trivia && a.key == b.key;
}

DataNode without_children(const DataNode& node)
{
    DataNode copy;
    copy.kind = node.kind;
    copy.style = node.style;
    copy.saved_type = node.saved_type;
    copy.line = node.line;
    copy.column = node.column;
    copy.key = node.key;
    copy.text = node.text;
    copy.trivia = node.trivia;
    return copy;
}

/// A guess at whether two children are versions of one thing. A wrong one only makes the patch larger.
bool are_counterparts(const DataNode& a, const DataNode& b)
{
    if (!a.key.empty() || !b.key.empty()) {
        return a.key == b.key;
    }
    if (a.line != b.line || a.column != b.column) {
        return false;
    }
    const DataNode* id = a.find("m_instanceID");
    const DataNode* other_id = b.find("m_instanceID");
    return id == nullptr || other_id == nullptr || id->text == other_id->text;
}

/// Whether each of `fewer` has a counterpart in `more`, in order.
bool is_thinned(std::span<const DataNode> more, std::span<const DataNode> fewer)
{
    auto next = fewer.begin();
    for (const DataNode& node : more) {
        next += next != fewer.end() && are_counterparts(node, *next) ? 1 : 0;
    }
    return next == fewer.end();
}

std::size_t count_nodes(const std::vector<DataNode>& nodes)
{
    std::size_t count = nodes.size();
    for (const DataNode& node : nodes) {
        count += count_nodes(node.children);
    }
    return count;
}

} // namespace

DataPatch DataPatch::between(const DataNode& before, const DataNode& after, const DataPath& scope)
{
    DataPatch patch;
    DataPath path = scope;
    patch.compare(before, after, path);
    return patch;
}

DataPatch DataPatch::between_records(const DataNode& before, const DataNode& after, std::span<const DataPath> records)
{
    DataPatch patch;
    for (std::uint32_t list = 0; list < after.children.size(); ++list) {
        patch.compare_own(before.children[list], after.children[list], {list});
    }
    for (DataPath path : records) {
        const DataNode* old = before.at(path);
        const DataNode* now = after.at(path);
        if (old != nullptr && old->kind == now->kind) {
            patch.compare(*old, *now, path);
        } else {
            patch.changes_.push_back(
                {{path[0]}, path[1], old != nullptr ? std::vector{*old} : std::vector<DataNode>(), {*now}});
        }
    }
    return patch;
}

void DataPatch::compare_own(const DataNode& before, const DataNode& after, const DataPath& path)
{
    if (!same_but_for_text_and_children(before, after)) {
        changes_.push_back({path, std::nullopt, {without_children(before)}, {without_children(after)}});
    } else if (before.text != after.text) {
        changes_.push_back({.path = path, .text_before = before.text, .text_after = after.text});
    }
}

void DataPatch::compare(const DataNode& before, const DataNode& after, DataPath& path)
{
    compare_own(before, after, path);
    const std::vector<DataNode>& olds = before.children;
    const std::vector<DataNode>& news = after.children;
    if (olds.empty() && news.empty()) {
        return;
    }
    // Where a list of numbers has gained or lost one, those after it have moved and not changed.
    const auto is_in_step = [is_resized = olds.size() != news.size()](const DataNode& a, const DataNode& b) {
        return are_counterparts(a, b) && !(is_resized && a.key.empty() && a.text != b.text);
    };
    const auto [old_from, new_from] = std::mismatch(olds.begin(), olds.end(), news.begin(), news.end(), is_in_step);
    const auto [old_tail, new_tail] = std::mismatch(olds.rbegin(), std::reverse_iterator(old_from), news.rbegin(),
                                                    std::reverse_iterator(new_from), is_in_step);
    const auto compare_run = [&](auto old_child, auto new_child, auto new_end) {
        for (; new_child != new_end; ++old_child, ++new_child) {
            path.push_back(static_cast<std::uint32_t>(new_child - news.begin()));
            compare(*old_child, *new_child, path);
            path.pop_back();
        }
    };
    compare_run(olds.begin(), news.begin(), new_from);
    if (new_from != new_tail.base() && is_thinned({old_from, old_tail.base()}, {new_from, new_tail.base()})) {
        // The records of a subtree may lie far apart, and those between them stay.
        auto kept = new_from;
        for (auto old = old_from; old != old_tail.base(); ++old) {
            if (kept != new_tail.base() && are_counterparts(*old, *kept)) {
                compare_run(old, kept, kept + 1);
                ++kept;
            } else {
                changes_.push_back({path, static_cast<std::size_t>(kept - news.begin()), {*old}, {}});
            }
        }
    } else if (old_from != old_tail.base() || new_from != new_tail.base()) {
        changes_.push_back({path, static_cast<std::size_t>(old_from - olds.begin()),
                            std::vector(old_from, old_tail.base()), std::vector(new_from, new_tail.base())});
    }
    compare_run(old_tail.base(), new_tail.base(), news.end());
}

void DataPatch::perform(DataNode& root, const Change& change, bool forward, TouchedRecords* touched)
{
    DataNode& node = *root.at(change.path);
    const std::vector<DataNode>& leaving = forward ? change.before : change.after;
    const std::vector<DataNode>& coming = forward ? change.after : change.before;
    if (change.position) {
        const auto first = node.children.begin() + static_cast<std::ptrdiff_t>(*change.position);
        const auto gap = node.children.erase(first, first + std::ssize(leaving));
        node.children.insert(gap, coming.begin(), coming.end());
    } else if (coming.empty()) {
        node.text = forward ? change.text_after : change.text_before;
    } else {
        std::vector<DataNode> children = std::move(node.children);
        node = coming.front();
        node.children = std::move(children);
    }
    if (touched != nullptr) {
        touched->note(root, change.path);
        for (const std::vector<DataNode>* nodes : {&leaving, &coming}) {
            std::ranges::for_each(*nodes,
                                  [&](const DataNode& child) { touched->note_child(root, change.path, child); });
        }
    }
}

void DataPatch::apply(DataNode& root, TouchedRecords* touched) const
{
    for (const Change& change : changes_) {
        perform(root, change, true, touched);
    }
}

void DataPatch::revert(DataNode& root, TouchedRecords* touched) const
{
    std::for_each(changes_.rbegin(), changes_.rend(),
                  [&](const Change& change) { perform(root, change, false, touched); });
}

void DataPatch::append(DataPatch later)
{
    std::ranges::move(later.changes_, std::back_inserter(changes_));
}

bool DataPatch::moves_nodes() const
{
    return std::ranges::any_of(changes_, [](const Change& change) { return change.position.has_value(); });
}

std::size_t DataPatch::weight() const
{
    std::size_t nodes = 0;
    for (const Change& change : changes_) {
        nodes += std::max<std::size_t>(count_nodes(change.before) + count_nodes(change.after), 2);
    }
    return nodes;
}

} // namespace creator::studio
