#include "scripting/core_exports.hpp"

namespace creator::scripting {

namespace {

struct FieldValueWriter {
    FieldValue* to;

    void operator()(std::monostate /*empty*/) const {}
    void operator()(bool value) const { to->integer = value ? 1 : 0; }
    void operator()(std::int32_t value) const { to->integer = value; }
    void operator()(float value) const { to->vector.x = value; }
    void operator()(const std::string& value) const { to->text = Text::of(value); }
    void operator()(Vec2 value) const { to->vector = Vec4(value, 0.0F, 0.0F); }
    void operator()(Vec3 value) const { to->vector = Vec4(value, 0.0F); }
    void operator()(Vec4 value) const { to->vector = value; }
    void operator()(EntityRef value) const { to->entity = value; }
};

} // namespace

FieldValue FieldValue::of(const Value& value)
{
    FieldValue result;
    std::visit(FieldValueWriter{&result}, value);
    return result;
}

Value FieldValue::to_value(FieldType type) const
{
    switch (type) {
    case FieldType::Bool:
        return integer != 0;
    case FieldType::Int:
        return integer;
    case FieldType::Float:
        return vector.x;
    case FieldType::String:
        return text.str();
    case FieldType::Vector2:
        return Vec2(vector);
    case FieldType::Vector3:
        return Vec3(vector);
    case FieldType::Vector4:
    case FieldType::Quaternion:
    case FieldType::Color:
        return vector;
    case FieldType::Entity:
        return entity;
    }
    return {};
}

} // namespace creator::scripting
