#include "import/fbx/document.hpp"

#include <algorithm>

namespace creator::importing::fbx {
namespace {

/// Text files have "Model::Door", and binary ones "Door\0\1Model".
std::string_view plain_name(std::string_view name, bool is_binary)
{
    const std::size_t colons = name.find("::");
    return is_binary ? name.substr(0, name.find('\0')) : name.substr(colons == std::string_view::npos ? 0 : colons + 2);
}

} // namespace

Properties::Properties(const Record& owner, MemoryBudget& budget)
{
    for (const Record& property : owner.child("Properties70").children) {
        if (Fields fields = property.fields(budget); !fields.texts.empty()) {
            const std::string_view name = fields.texts[0];
            values_.emplace(name, std::move(fields));
        }
    }
}

Vec3 Properties::vector(std::string_view name, float absent) const
{
    const auto found = values_.find(name);
    if (found == values_.end() || found->second.numbers.size() < 3) {
        return Vec3(absent);
    }
    const std::vector<double>& numbers = found->second.numbers;
    return {numbers[0], numbers[1], numbers[2]};
}

double Properties::number(std::string_view name, double absent) const
{
    const auto found = values_.find(name);
    return found == values_.end() || found->second.numbers.empty() ? absent : found->second.numbers[0];
}

std::int64_t Properties::integer(std::string_view name, std::int64_t absent) const
{
    const auto found = values_.find(name);
    return found == values_.end() || found->second.integers.empty() ? absent : found->second.integers[0];
}

std::vector<const Document::Object*> Document::Object::members(std::string_view kind) const
{
    std::vector<const Object*> found;
    for (const auto& [input, property] : inputs) {
        if (property.empty() && input->record->name == kind) {
            found.push_back(input);
        }
    }
    return found;
}

Document::Document(std::string_view bytes) : root(parse_records(bytes))
{
    budget.allow_for(bytes.size());
    objects[0].record = &root;
    for (const Record& record : root.child("Objects").children) {
        const Fields fields = record.fields(budget);
        // Assimp makes no nodes of effectors.
        if (fields.integers.empty() || fields.texts.size() < 2 || fields.texts[1].ends_with("KEffector")) {
            continue;
        }
        const std::int64_t id = fields.integers[0];
        objects[id] = {id, plain_name(fields.texts[0], record.is_binary), &record};
        if (record.name == "AnimationStack") {
            stacks.push_back(&objects[id]);
        }
    }
    for (const Record& record : root.child("Connections").children) {
        const Fields fields = record.fields(budget);
        if (fields.integers.size() == 2 && objects.contains(fields.integers[0]) &&
            objects.contains(fields.integers[1])) {
            objects[fields.integers[1]].inputs.emplace_back(&objects[fields.integers[0]],
                                                            fields.texts.size() == 2 ? fields.texts[1] : "");
        }
    }
    list_nodes();
}

void Document::list_nodes()
{
    constexpr int deepest_node = 1000;
    for (std::vector<std::pair<Node, int>> stack{{{&objects[0], -1}, 0}}; !stack.empty();) {
        const auto [node, depth] = stack.back();
        stack.pop_back();
        // A node may have two parents, but not so often that the tree explodes.
        if (depth > deepest_node || nodes.size() + stack.size() > 4 * objects.size()) {
            refuse("node '{}' is in a loop of parents, or more than {} deep", node.object->name, deepest_node);
        }
        const std::vector<const Object*> children = node.object->members("Model");
        for (auto child = children.rbegin(); child != children.rend(); ++child) {
            stack.push_back({{*child, static_cast<std::int32_t>(nodes.size())}, depth + 1});
        }
        nodes.push_back(node);
    }
}

} // namespace creator::importing::fbx
