#pragma once

// Describing C++ types. A struct or an enum that a field holds is described by a function beside it:
//
//   void describe(creator::StructBuilder<Wave>& wave) { wave.field("count", &Wave::count); }
//   void describe(creator::EnumBuilder<Element>& element) { element.choice("Fire", Element::Fire); }

#include <creator/detail/native_fields.hpp>

#include <string>

namespace creator {

/// What the builders of components and of structs share. A call that does not apply throws std::invalid_argument.
template <class T, class Builder>
class FieldsBuilder {
public:
    /// The member is a bool, an integer, an enum, a float, a double, a std::string, a vector, a Quat, an EntityRef, a
    /// described struct, or a std::vector, std::map or std::unordered_map of any of these.
    /// `name` is its key in files; "a.b" is the key b of the map under a.
    template <class Member, class Owner>
    Builder& field(std::string name, Member Owner::* member)
    {
        return add<Member>({std::move(name), detail::data_type_of<Member>()}, member);
    }

    /// A field that files spell r, g, b, a.
    Builder& color(std::string name, Vec4 T::* member) { return add({std::move(name), FieldType::Color}, member); }

    /// An enum whose values 0, 1 and so on have these names in files and editors.
    template <class Enum>
        requires std::is_enum_v<Enum>
    Builder& choice(std::string name, Enum T::* member, const std::vector<std::string>& choices)
    {
        DataType type = detail::data_type_of<Enum>();
        type.choices.clear();
        for (const std::string& choice : choices) {
            type.least = 0;
            type.greatest = static_cast<double>(type.choices.size());
            type.choices.push_back({choice, static_cast<std::int64_t>(type.choices.size())});
        }
        return add({std::move(name), std::move(type)}, member);
    }

    // These say more about the last field or, if it is a list or a map, about its items.

    /// The number takes no others.
    Builder& range(double least, double greatest)
    {
        fields_->limit_last(least, greatest);
        return self();
    }

    /// Editors offer these numbers. A file may give another, and gets a warning.
    Builder& slider(double least, double greatest)
    {
        fields_->give_last_slider({least, greatest});
        return self();
    }

    /// The string names an asset of a kind, such as "prefab", which must exist.
    Builder& asset(std::string kind)
    {
        fields_->make_last_refer(FieldType::Asset, std::move(kind));
        return self();
    }

    /// The entity must have a component or a script of this type.
    Builder& component(std::string type)
    {
        fields_->make_last_refer(FieldType::Component, std::move(type));
        return self();
    }

    /// Older files have the field under this key.
    Builder& formerly(std::string name)
    {
        fields_->add_former_name(std::move(name));
        return self();
    }

    /// What editors say of the field under the pointer.
    Builder& tooltip(std::string text)
    {
        fields_->label_last(&FieldInfo::tooltip, std::move(text));
        return self();
    }

    /// A heading that editors put above the field.
    Builder& header(std::string text)
    {
        fields_->label_last(&FieldInfo::header, std::move(text));
        return self();
    }

    /// A member that is no field, and that snapshots may leave out. After a restore it is as the constructor left it,
    /// for `on_restored` to fill.
    template <class Member, class Owner>
    Builder& not_saved(Member Owner::* member)
    {
        fields_->account_for(detail::member_place<T, Member>(member));
        return self();
    }

private:
    friend Builder;

    explicit FieldsBuilder(detail::NativeFields& fields) : fields_(&fields) {}

    Builder& self() { return static_cast<Builder&>(*this); }

    template <class Member>
    Builder& add(FieldInfo field, Member T::* member)
    {
        detail::NativeFields::Accessor accessor{
            [member](const void* object) { return detail::to_value(static_cast<const T*>(object)->*member); },
            [member](void* object, const Value& value, bool edits) {
                detail::assign_value(static_cast<T*>(object)->*member, value, edits);
            },
            detail::member_place<T, Member>(member)};
        if constexpr (detail::holds_structs<Member>()) {
            accessor.visit_structs = detail::visit_structs<Member>;
        }
        fields_->add_field(std::move(field), std::move(accessor));
        return self();
    }

    detail::NativeFields* fields_;
};

/// What a struct's `describe` function gets, to list its fields.
template <class T>
class StructBuilder : public FieldsBuilder<T, StructBuilder<T>> {
public:
    explicit StructBuilder(detail::NativeFields& fields) : FieldsBuilder<T, StructBuilder>(fields) {}
};

/// What an enum's `describe` function gets, to name its values.
template <class Enum>
class EnumBuilder {
public:
    explicit EnumBuilder(DataType& type) : type_(&type) {}

    EnumBuilder& choice(std::string name, Enum value)
    {
        type_->choices.push_back({std::move(name), static_cast<std::int64_t>(value)});
        return *this;
    }

    /// Its choices combine, and files may list several.
    EnumBuilder& flags()
    {
        type_->is_flags = true;
        return *this;
    }

private:
    DataType* type_;
};

} // namespace creator
