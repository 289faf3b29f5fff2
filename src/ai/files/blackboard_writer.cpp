#include "ai/files/spellings.hpp"

#include <creator/authoring/blackboard_writer.hpp>
#include <creator/authoring/records.hpp>

#include <algorithm>
#include <stdexcept>

namespace creator {
namespace {

void store_board_value(DataNode& record, const Value& value)
{
    if (value.index() > static_cast<std::size_t>(ValueType::Entity)) {
        throw std::invalid_argument("a blackboard holds no 64-bit number, list or struct");
    }
    std::visit(
        [&]<class T>(const T& held) {
            if constexpr (requires { record.set(held); }) {
                record.entry(ai::board_value_keys[value.index()]).set(held);
            }
        },
        value);
}

/// The list is under the file's stem. A renamed file has it under another key, which this mends.
DataNode& board_entries(DataNode& root, const std::string& stem)
{
    const auto other = std::ranges::find(root.children, DataNode::Kind::List, &DataNode::kind);
    if (root.find(stem) == nullptr && other != root.children.end()) {
        other->key = stem;
    }
    return root.entry(stem);
}

} // namespace

BlackboardWriter::BlackboardWriter(Document& document, const std::string& stem)
    : entries_(&board_entries(document.root, stem))
{
}

std::size_t BlackboardWriter::index_of(std::string_view key) const
{
    const std::vector<DataNode>& all = entries_->children;
    const auto found = std::ranges::find(all, key, [](auto& entry) { return value_of<std::string>(entry, "key"); });
    if (found == all.end()) {
        throw std::invalid_argument("the blackboard has no key '" + std::string(key) + "'");
    }
    return static_cast<std::size_t>(found - all.begin());
}

void BlackboardWriter::add(std::string_view key, ValueType type)
{
    DataNode added;
    added.entry("key").set(key);
    DataNode& record = added.entry("value");
    record.entry("Type").set(static_cast<std::int32_t>(type));
    for (const Value& zero : {Value(false), Value(0), Value(0.0F), Value(std::string()), Value(Vec2(0.0F)),
                              Value(Vec3(0.0F)), Value(Vec4(0.0F))}) {
        store_board_value(record, zero);
    }
    entries_->append(std::move(added));
}

void BlackboardWriter::remove(std::string_view key)
{
    remove_item(*entries_, index_of(key));
}

void BlackboardWriter::rename(std::string_view key, std::string_view name)
{
    entry(key).entry("key").set(name);
}

void BlackboardWriter::shift(std::string_view key, bool later)
{
    const std::size_t index = index_of(key);
    move_item(*entries_, index, later ? index + 1 : std::max<std::size_t>(index, 1) - 1);
}

void BlackboardWriter::set_type(std::string_view key, ValueType type)
{
    entry(key).entry("value").entry("Type").set(static_cast<std::int32_t>(type));
}

void BlackboardWriter::set_value(std::string_view key, const Value& value)
{
    store_board_value(entry(key).entry("value"), value);
}

std::string new_blackboard_text(const std::string& stem)
{
    Document document;
    document.root.entry(stem).set(DataNode::list());
    return write_document(document);
}

} // namespace creator
