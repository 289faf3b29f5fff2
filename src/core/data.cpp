#include "core/data_trivia.hpp"

#include <creator/data.hpp>
#include <creator/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace creator {
namespace {

/// The start of a text, for a message.
std::string excerpt_of(std::string_view text)
{
    std::size_t size = std::min<std::size_t>(text.size(), 80);
    while (size < text.size() && is_continuation_byte(text[size])) {
        ++size;
    }
    return std::string(text.substr(0, size)) + (size < text.size() ? "..." : "");
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words)
{
    return std::ranges::find(words, text) != words.end();
}

template <class Number>
bool parse_whole_text(const DataNode& node, Number& value)
{
    std::string_view text = node.text;
    if (text.starts_with('+')) {
        text.remove_prefix(1);
    }
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return node.kind == DataNode::Kind::Scalar && error == std::errc() && end == text.data() + text.size();
}

template <class Integer>
bool read_integer(const DataReader& reader, const DataNode& node, Integer& value)
{
    using Limits = std::numeric_limits<Integer>;
    if (node.kind == DataNode::Kind::Null) {
        return false;
    }
    if (Integer whole = 0; parse_whole_text(node, whole)) {
        value = whole;
        return true;
    }
    if (node.text.starts_with("0x") && !node.text.starts_with("0x-")) {
        const char* const end = node.text.data() + node.text.size();
        Integer whole = 0;
        if (const auto result = std::from_chars(node.text.data() + 2, end, whole, 16);
            result.ec == std::errc() && result.ptr == end) {
            value = whole;
            return true;
        }
    }
    if (double real = 0; parse_whole_text(node, real) && real == std::floor(real) && std::abs(real) < 0x1p53 &&
                         real >= static_cast<double>(Limits::min()) && real <= static_cast<double>(Limits::max())) {
        value = static_cast<Integer>(real);
        return true;
    }
    return reader.refuse(node, fmt::format("a whole number from {} to {}", Limits::min(), Limits::max()));
}

template <class Vector>
bool read_vector(const DataReader& reader, const DataNode& node, Vector& value)
{
    if (node.kind == DataNode::Kind::Null) {
        return false;
    }
    if (node.kind != DataNode::Kind::Map) {
        return reader.refuse(node, "a map such as {x: 0, y: 0}");
    }
    const std::size_t errors = reader.diagnostics().error_count();
    Vector parts = value;
    for (int i = 0; i < Vector::length(); ++i) {
        const DataNode* part = node.find(std::string_view("xyzw").substr(i, 1));
        part = part != nullptr ? part : node.find(std::string_view("rgba").substr(i, 1));
        if (part != nullptr) {
            reader.read(*part, parts[i]);
        }
    }
    for (const DataNode& part : node.children) {
        if (part.key.size() != 1 || std::string_view("xyzwrgba").find(part.key[0]) == std::string_view::npos) {
            reader.diagnostics().warning(
                reader.locate(part), fmt::format("'{}' in '{}' is no part of a vector", excerpt_of(part.key), node.key),
                "write parts as in {x: 1.5, y: 2}, with a space after the colon and a decimal point");
        }
    }
    if (reader.diagnostics().error_count() != errors) {
        return false;
    }
    value = parts;
    return true;
}

} // namespace

SourceLocation DataNode::place(const std::string& file) const
{
    const DataOrigin* origin = origin_of(*this);
    return {origin != nullptr ? origin->file : file, line, column};
}

const DataNode* DataNode::find(std::string_view name) const
{
    const auto found = kind == Kind::Map ? std::ranges::find(children, name, &DataNode::key) : children.end();
    return found == children.end() ? nullptr : &*found;
}

DataNode* DataNode::find(std::string_view name)
{
    return const_cast<DataNode*>(static_cast<const DataNode&>(*this).find(name));
}

bool DataReader::refuse(const DataNode& node, std::string_view expected) const
{
    // CreatorEngine writes this in place of a value that it cannot save, so it counts as absent.
    if (node.text == "[not suport type]") {
        return false;
    }
    const std::string found = node.kind == DataNode::Kind::Scalar ? fmt::format("'{}'", excerpt_of(node.text))
                              : node.kind == DataNode::Kind::List ? "a list"
                                                                  : "a map";
    const std::string subject = node.key.empty() ? "the value" : fmt::format("'{}'", node.key);
    diagnostics_->error(locate(node), fmt::format("{} is {}", subject, found), fmt::format("write {}", expected));
    return false;
}

bool DataReader::read(const DataNode& node, bool& value) const
{
    if (node.kind == DataNode::Kind::Null) {
        return false;
    }
    const bool yes = is_one_of(node.text, {"true", "True", "TRUE", "1", "1.0", "yes", "Yes", "YES", "on", "On", "ON"});
    if (!yes && !is_one_of(node.text, {"false", "False", "FALSE", "0", "0.0", "no", "No", "NO", "off", "Off", "OFF"})) {
        return refuse(node, "true or false");
    }
    value = yes;
    return true;
}

bool DataReader::read(const DataNode& node, std::int32_t& value) const
{
    return read_integer(*this, node, value);
}

bool DataReader::read(const DataNode& node, std::uint32_t& value) const
{
    return read_integer(*this, node, value);
}

bool DataReader::read(const DataNode& node, std::int64_t& value) const
{
    return read_integer(*this, node, value);
}

bool DataReader::read(const DataNode& node, std::uint64_t& value) const
{
    return read_integer(*this, node, value);
}

bool DataReader::read(const DataNode& node, float& value) const
{
    if (node.kind == DataNode::Kind::Null) {
        return false;
    }
    if (float exact = 0; parse_whole_text(node, exact) && std::isfinite(exact)) {
        value = exact;
        return true;
    }
    // CreatorEngine saves and opens these.
    if (is_one_of(node.text, {".nan", ".NaN", ".NAN", ".inf", ".Inf", ".INF", "-.inf", "-.Inf", "-.INF"})) {
        diagnostics_->warning(locate(node), fmt::format("'{}' is {}, so it keeps its default", node.key, node.text),
                              "write a finite number");
        return false;
    }
    // What is too small for a float becomes zero.
    double real = 0;
    if (!parse_whole_text(node, real) || !(std::abs(real) < 0x1.ffffffp127)) {
        return refuse(node, "a finite number such as 1.5");
    }
    value = static_cast<float>(real);
    return true;
}

bool DataReader::read(const DataNode& node, std::string& value) const
{
    if (node.kind != DataNode::Kind::Scalar) {
        return node.kind != DataNode::Kind::Null && refuse(node, "text, in quotes if need be");
    }
    value = node.text;
    return true;
}

bool DataReader::read(const DataNode& node, Vec2& value) const
{
    return read_vector(*this, node, value);
}

bool DataReader::read(const DataNode& node, Vec3& value) const
{
    return read_vector(*this, node, value);
}

bool DataReader::read(const DataNode& node, Vec4& value) const
{
    return read_vector(*this, node, value);
}

bool DataReader::read(const DataNode& node, Quat& value) const
{
    Vec4 parts(value.x, value.y, value.z, value.w);
    const bool fits = read_vector(*this, node, parts);
    value = Quat(parts.w, parts.x, parts.y, parts.z);
    return fits;
}

const std::vector<DataNode>& DataReader::list(const DataNode& map, std::string_view key) const
{
    static const std::vector<DataNode> none;
    const DataNode* node = map.find(key);
    if (node == nullptr || node->kind == DataNode::Kind::Null) {
        return none;
    }
    if (node->kind != DataNode::Kind::List) {
        refuse(*node, "a list, or ~ for none");
        return none;
    }
    return node->children;
}

} // namespace creator
