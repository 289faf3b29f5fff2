#include "assets/scenes/field_data.hpp"
#include "assets/scenes/outline.hpp"
#include "assets/scenes/references.hpp"
#include "core/described_data.hpp"

#include <creator/asset_kind.hpp>
#include <creator/asset_references.hpp>
#include <creator/world.hpp>

#include <unordered_map>

namespace creator {
namespace {

class TextWalk {
public:
    TextWalk(const World& types, const TextVisitor& visit) : types_(&types), visit_(&visit) {}

    void describe(const DataNode& node, const DataType& type)
    {
        if (type.kind == FieldType::Struct) {
            for (const FieldInfo& field : *type.members) {
                if (const DataNode* member = find_field_node(node, field)) {
                    describe(*member, field.type);
                }
            }
        } else if (type.has_parts()) {
            for (const DataNode& item : node.children) {
                describe(item, type.parts.back());
            }
        } else if (type.kind == FieldType::Asset) {
            kinds_[&node] = type.name;
        } else if (type.kind == FieldType::String && is_users_) {
            kinds_[&node] = any_script_text;
        }
    }

    void walk(DataNode& node)
    {
        if (node.kind == DataNode::Kind::Scalar) {
            offer(node, node);
        }
        for (DataNode& child : node.children) {
            if (node.key == "m_components") {
                walk_record(child);
            } else if (node.key == assets::overrides_key) {
                walk_override(child);
            } else if (child.key != "m_fieldData") {
                walk(child);
            }
        }
    }

private:
    void offer(DataNode& node, const DataNode& shown)
    {
        const auto found = kinds_.find(&node);
        const std::string_view kind = found != kinds_.end()            ? std::string_view(found->second)
                                      : node.key == assets::source_key ? AssetKind::Prefab.name
                                                                       : std::string_view();
        if (const std::optional<std::string> text = (*visit_)(shown, kind)) {
            node.set(*text);
        }
    }

    void walk_record(DataNode& record)
    {
        const DataType type = assets::described_type(record, types_);
        is_users_ = assets::record_type(record) == "ScriptComponent" || assets::record_type(record) == "ModuleBehavior";
        describe(record, type);
        walk(record);
        DataNode* entries = record.find("m_fieldData");
        for (std::size_t i = 0; entries != nullptr && i < entries->children.size(); ++i) {
            std::optional<DataNode> entry = assets::parse_field_entry(entries->children[i].text);
            if (!entry) {
                continue;
            }
            const FieldInfo* field = type.members != nullptr ? find_field(*type.members, entry->key) : nullptr;
            const bool is_asset = field != nullptr && field->type.kind == FieldType::Asset;
            entry->line = entries->children[i].line;
            if (const auto text = (*visit_)(*entry, is_asset ? std::string_view(field->type.name) : any_script_text)) {
                entry->text = *text;
                entries->children[i].set(assets::write_field_entry(*entry).value_or(entries->children[i].text));
            }
        }
    }

    void walk_override(DataNode& change)
    {
        if (DataNode* added = change.find("m_components")) {
            walk(*added);
        }
        DataNode* value = change.find("value");
        const DataNode* field = change.find("field");
        if (value == nullptr || field == nullptr) {
            return;
        }
        const DataNode* component = change.find("component");
        is_users_ = component != nullptr && types_->find_type(component->text.substr(0, component->text.find('[')),
                                                              TypeKind::Script) != nullptr;
        describe(*value, assets::overridden_type(change, types_));
        if (value->kind != DataNode::Kind::Scalar) {
            return walk(*value);
        }
        DataNode shown = *value;
        shown.key = field->text.substr(field->text.rfind('.') + 1);
        offer(*value, shown);
    }

    const World* types_;
    const TextVisitor* visit_;
    /// Whether the type being described is one of the game's own.
    bool is_users_ = true;
    std::unordered_map<const DataNode*, std::string> kinds_;
};

} // namespace

void visit_texts(DataNode& node, const DataType& type, const World& types, const TextVisitor& visit)
{
    TextWalk walk(types, visit);
    walk.describe(node, type);
    walk.walk(node);
}

} // namespace creator
