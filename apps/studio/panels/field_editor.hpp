#pragma once

#include "studio/panels/shell.hpp"

namespace creator::studio {

/// Draws a described value as rows of the inspector. Each call gives whether the user changed it.
class FieldEditor {
public:
    explicit FieldEditor(Shell& shell, bool has_entities = true) : shell_(&shell), has_entities_(has_entities) {}

    /// With its heading and its tip.
    bool edit(const FieldInfo& field, Value& value);
    bool edit(std::string_view title, const DataType& type, Value& value, std::string_view tip = {});

private:
    bool edit_plain(const DataType& type, Value& value);
    bool edit_members(const DataType& type, std::vector<Value>& members);
    bool edit_items(const DataType& type, std::vector<Value>& items);
    bool edit_item_menu(const DataType& type, std::vector<Value>& items, std::size_t index);
    bool pick_entity(const DataType& type, EntityRef& chosen);
    bool pick_asset(const DataType& type, std::string& reference);

    Shell* shell_;
    /// False for a file that is no scene.
    bool has_entities_;
    /// That of whichever list is open.
    std::string search_;
};

/// A search box that is empty, and has the keyboard, whenever its popup opens.
void search_at_top_of_list(std::string& search);

} // namespace creator::studio
