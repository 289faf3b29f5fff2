#include "ai/files/xml_models.hpp"

#include <creator/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace creator::ai {
namespace {

template <class T, std::size_t count>
std::optional<T> look_up_name(std::string_view name, const std::pair<std::string_view, T> (&table)[count])
{
    const auto* found = std::ranges::find(table, name, &std::pair<std::string_view, T>::first);
    return found == std::end(table) ? std::nullopt : std::optional(found->second);
}

/// Models name C++ types. One that blackboards cannot hold counts as any type.
FieldType type_of_model_port(std::string_view written)
{
    using enum FieldType;
    std::string name = fold_case(written.substr(written.starts_with("std::") ? 5 : 0));
    if (name.ends_with("_t")) {
        name.resize(name.size() - 2);
    }
    return look_up_name<FieldType>(name, {{"bool", Bool},        {"int", Int},           {"unsigned", Int},
                                          {"unsigned int", Int}, {"short", Int},         {"unsigned short", Int},
                                          {"long", Int},         {"unsigned long", Int}, {"size", Int},
                                          {"int8", Int},         {"int16", Int},         {"int32", Int},
                                          {"int64", Int},        {"uint8", Int},         {"uint16", Int},
                                          {"uint32", Int},       {"uint64", Int},        {"float", Float},
                                          {"double", Float},     {"string", String},     {"vector2", Vector2},
                                          {"vector3", Vector3},  {"vector4", Vector4},   {"entity", Entity}})
        .value_or(Any);
}

std::optional<PortDirection> direction_of_tag(std::string_view tag)
{
    using enum PortDirection;
    return look_up_name<PortDirection>(
        tag, {{"input_port", Input}, {"output_port", Output}, {"inout_port", InOut}, {"bidirectional_port", InOut}});
}

void read_model_ports(pugi::xml_node element, NodeType& model)
{
    for (const pugi::xml_node port : element.children()) {
        if (const std::optional<PortDirection> direction = direction_of_tag(port.name())) {
            PortInfo& info = model.ports.emplace_back(PortInfo{
                port.attribute("name").value(), type_of_model_port(port.attribute("type").value()), *direction});
            if (const pugi::xml_attribute value = port.attribute("default"); !value.empty()) {
                info.default_text = value.value();
            }
        } else if (std::string_view(port.name()) == "description") {
            model.summary = port.child_value();
        }
    }
    // Older versions of Groot list the switch among a subtree's ports.
    std::erase_if(model.ports, [](const PortInfo& port) { return port.name.starts_with('_'); });
}

} // namespace

std::optional<NodeKind> kind_of_tag(std::string_view tag)
{
    using enum NodeKind;
    return look_up_name<NodeKind>(tag, {{"Action", Action},
                                        {"Condition", Condition},
                                        {"Decorator", Decorator},
                                        {"Control", Composite},
                                        {"SubTree", SubTree},
                                        {"SubTreePlus", SubTree}});
}

void read_node_models(const XmlFile& file, pugi::xml_node element, std::vector<NodeType>& models,
                      Diagnostics& diagnostics)
{
    for (const pugi::xml_node model : element.children()) {
        const std::optional<NodeKind> kind = kind_of_tag(model.name());
        if (!kind || model.attribute("ID").empty()) {
            diagnostics.warning(file.locate(model), "this part of TreeNodesModel describes no node",
                                "write <Action>, <Condition>, <Decorator>, <Control> or <SubTree>, with an ID");
            continue;
        }
        read_model_ports(model, models.emplace_back(NodeType{model.attribute("ID").value(), *kind}));
        if (models.back().ports.size() > limits::node_ports) {
            diagnostics.error(file.locate(model),
                              fmt::format("this model is past the limit of {} ports", limits::node_ports),
                              "declare fewer");
            models.pop_back();
        }
    }
}

} // namespace creator::ai
