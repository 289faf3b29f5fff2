#pragma once

#include "studio/panels/shell.hpp"

namespace creator::studio {

/// Draws a described value as rows of the inspector. Each call gives whether the user changed it.
class FieldEditor {
public:
    explicit FieldEditor(Shell& shell) : shell_(&shell) {}

    bool edit(std::string_view title, const DataType& type, Value& value);

private:
    bool edit_plain(const DataType& type, Value& value);
    bool edit_members(const DataType& type, std::vector<Value>& members);
    bool edit_items(const DataType& type, std::vector<Value>& items);
    bool edit_item_menu(const DataType& type, std::vector<Value>& items, std::size_t index);
    bool pick_entity(const DataType& type, EntityRef& chosen);

    Shell* shell_;
    /// That of whichever list is open.
    std::string search_;
};

/// A search box that is empty, and has the keyboard, whenever its popup opens.
void search_at_top_of_list(std::string& search);

} // namespace creator::studio
