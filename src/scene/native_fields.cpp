#include <creator/detail/native_fields.hpp>

#include <cmath>
#include <mutex>
#include <stdexcept>

namespace creator::detail {

void NativeFields::add_field(FieldInfo field, Accessor accessor)
{
    if (std::ranges::count(fields_, field.name, &FieldInfo::name) != 0) {
        throw std::invalid_argument("the type has a field '" + field.name + "' already");
    }
    fields_.push_back(std::move(field));
    accessors_.push_back(std::move(accessor));
    fields_changed();
}

FieldInfo& NativeFields::last_field()
{
    if (fields_.empty()) {
        throw std::invalid_argument("describe a field before saying more about it");
    }
    return fields_.back();
}

void NativeFields::limit_last(double least, double greatest)
{
    using enum FieldType;
    DataType& type = last_field().type.innermost();
    const bool is_whole = type.kind == Int || type.kind == Long || type.kind == ULong;
    least = std::max(type.least, is_whole ? std::ceil(least) : least);
    greatest = std::min(type.greatest, is_whole ? std::floor(greatest) : greatest);
    if (!(least <= greatest) || !(is_whole || type.kind == Float || type.kind == Double)) {
        throw std::invalid_argument("the field '" + last_field().name + "' holds no number of that range");
    }
    // A float at a bound must not fall outside it by rounding.
    type.least = type.kind == Float ? static_cast<float>(least) : least;
    type.greatest = type.kind == Float ? static_cast<float>(greatest) : greatest;
    fields_changed();
}

void NativeFields::give_last_slider(Interval numbers)
{
    using enum FieldType;
    DataType& type = last_field().type.innermost();
    const bool is_number =
        type.kind == Int || type.kind == Long || type.kind == ULong || type.kind == Float || type.kind == Double;
    if (!is_number || !(numbers.least <= numbers.greatest)) {
        throw std::invalid_argument("the field '" + last_field().name + "' holds no number of that range");
    }
    type.slider = numbers;
    fields_changed();
}

void NativeFields::make_last_refer(FieldType kind, std::string name)
{
    DataType& type = last_field().type.innermost();
    if (type.kind != (kind == FieldType::Asset ? FieldType::String : FieldType::Entity)) {
        throw std::invalid_argument("the field '" + last_field().name + "' cannot refer to a " + name +
                                    ": an asset takes a std::string, and a component an EntityRef");
    }
    type.kind = kind;
    if (kind == FieldType::Component) {
        type.choices = {{name}};
    }
    type.name = std::move(name);
    fields_changed();
}

void NativeFields::add_former_name(std::string name)
{
    last_field().former_names.push_back(std::move(name));
    fields_changed();
}

void NativeFields::label_last(std::string FieldInfo::* label, std::string text)
{
    last_field().*label = std::move(text);
    fields_changed();
}

const std::vector<FieldInfo>* NativeFields::describe_once(void (*describe)())
{
    static std::recursive_mutex mutex;
    const std::scoped_lock lock(mutex);
    try {
        if (!std::exchange(is_described_, true)) {
            describe();
        }
    } catch (...) {
        *this = {};
        throw;
    }
    return &fields_;
}

Parts NativeFields::get_all(const void* object) const
{
    Parts members;
    for (const Accessor& accessor : accessors_) {
        members.items.push_back(accessor.get(object));
    }
    return members;
}

void NativeFields::set_all(void* object, const Value& members, bool edits) const
{
    for (std::size_t i = 0; i < parts_of(members).size(); ++i) {
        accessors_[i].set(object, parts_of(members)[i], edits);
    }
}

} // namespace creator::detail
