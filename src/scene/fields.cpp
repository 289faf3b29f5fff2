#include <creator/fields.hpp>

namespace creator {

Value default_value(FieldType type)
{
    switch (type) {
    case FieldType::Bool:
        return false;
    case FieldType::Int:
        return std::int32_t{0};
    case FieldType::Float:
        return 0.0F;
    case FieldType::String:
        return std::string();
    case FieldType::Vector2:
        return Vec2(0.0F);
    case FieldType::Vector3:
        return Vec3(0.0F);
    case FieldType::Vector4:
    case FieldType::Color:
        return Vec4(0.0F);
    case FieldType::Quaternion:
        return Vec4(0.0F, 0.0F, 0.0F, 1.0F);
    case FieldType::Entity:
        return EntityRef{};
    }
    return {};
}

} // namespace creator
