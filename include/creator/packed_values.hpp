#pragma once

// Values as they cross to C#, whose twin is Generated/PackedValues.cs. Each is a byte with the number of its
// alternative, then its own bytes. Text and parts start with their count, in 32 bits. Descriptions cross as values.

#include <creator/bindings.hpp>
#include <creator/fields.hpp>

#include <map>
#include <span>
#include <string>
#include <vector>

namespace creator {

/// Appends a value. A recipe's stand-ins become these `entities`.
void pack(const Value& value, std::vector<char>& bytes, std::span<const EntityRef> entities = {});
[[nodiscard]] Value unpack(NativeText bytes);

/// Reads descriptions, and owns the fields of their structs. One that is described again keeps its address.
class DescribedStructs {
public:
    [[nodiscard]] DataType read_type(const Value& description);
    [[nodiscard]] std::vector<FieldInfo> read_fields(const Value& list);

private:
    std::map<std::string, std::vector<FieldInfo>> structs_;
};

[[nodiscard]] std::vector<std::string> texts_of(const Value& list);

} // namespace creator
