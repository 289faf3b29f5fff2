#include "assets/scenes/references.hpp"

#include "assets/scenes/field_data.hpp"
#include "assets/scenes/outline.hpp"
#include "core/described_data.hpp"

#include <creator/world.hpp>

#include <unordered_set>

namespace creator::assets {
namespace {

using NodeSet = std::unordered_set<const DataNode*>;

DataType fields_as_struct(const ComponentType* type)
{
    DataType described = type == nullptr ? FieldType::Any : FieldType::Struct;
    described.members = type == nullptr ? nullptr : &type->info().fields;
    return described;
}

void note_described_references(const DataNode& node, const DataType& type, NodeSet& references)
{
    if (type.kind == FieldType::Struct) {
        for (const FieldInfo& field : *type.members) {
            if (const DataNode* member = find_field_node(node, field)) {
                note_described_references(*member, field.type, references);
            }
        }
    } else if (type.has_parts()) {
        for (const DataNode& item : node.children) {
            note_described_references(item, type.parts.back(), references);
        }
    } else if (saved_type_of(type) == FieldType::Entity) {
        references.insert(&node);
    }
}

void visit_below(DataNode& node, const NodeSet& described, const ReferenceVisitor& visit)
{
    const bool is_reference = described.contains(&node) || node.saved_type == FieldType::Entity;
    if (is_reference || (node.text.size() >= 8 && node.key != "m_instanceID")) {
        if (const std::optional<std::uint64_t> id = visit(node)) {
            const std::optional<FieldType> saved_type = node.saved_type;
            node.set(*id);
            node.saved_type = saved_type;
        }
    }
    for (DataNode& child : node.children) {
        std::optional<DataNode> field = node.key == "m_fieldData" ? parse_field_entry(child.text) : std::nullopt;
        if (!field) {
            visit_below(child, described, visit);
        } else if (const auto id = field->saved_type == FieldType::Entity ? visit(*field) : std::nullopt) {
            field->text = std::to_string(*id);
            child.set(*write_field_entry(*field));
        }
    }
}

} // namespace

DataType described_type(const DataNode& record, const World* types)
{
    const std::string_view name = record_type(record);
    const bool is_script = name == "ScriptComponent" || name == "ModuleBehavior";
    const DataNode* script = record.find(name == "ScriptComponent" ? "m_scriptType" : "m_name");
    return fields_as_struct(types == nullptr                 ? nullptr
                            : is_script && script != nullptr ? types->find_type(script->text, TypeKind::Script)
                                                             : types->find_type(name, TypeKind::Component));
}

DataType overridden_type(const DataNode& change, const World* types)
{
    const DataNode* component = change.find("component");
    const DataNode* field = change.find("field");
    if (types == nullptr || component == nullptr || field == nullptr) {
        return {};
    }
    const std::string name = component->text.substr(0, component->text.find('['));
    const ComponentType* script = types->find_type(name, TypeKind::Script);
    const DataType whole = fields_as_struct(script != nullptr ? script : types->find_type(name, TypeKind::Component));
    const DataType* type = &whole;
    for (std::string_view rest = field->text; !rest.empty();) {
        rest.remove_prefix(rest.starts_with('.') ? 1 : 0);
        const FieldInfo* member = type->kind == FieldType::Struct ? find_field(*type->members, rest) : nullptr;
        if (member == nullptr && (type->parts.empty() || rest.find(']') == std::string_view::npos)) {
            return {};
        }
        rest.remove_prefix(member != nullptr ? member->name.size() : rest.find(']') + 1);
        type = member != nullptr ? &member->type : &type->parts.back();
    }
    return *type;
}

void visit_references(DataNode& node, const DataType& type, const ReferenceVisitor& visit)
{
    NodeSet described;
    note_described_references(node, type, described);
    visit_below(node, described, visit);
}

} // namespace creator::assets
