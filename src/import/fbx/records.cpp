#include "import/fbx/records.hpp"

#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <type_traits>

// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): each pointer goes with its end or its size.
namespace creator::importing::fbx {
namespace {

constexpr std::size_t deepest_record = 32;

std::string_view take(std::string_view& bytes, std::uint64_t size)
{
    if (size > bytes.size()) {
        refuse("the file is cut short or damaged");
    }
    const std::string_view taken = bytes.substr(0, size);
    bytes.remove_prefix(size);
    return taken;
}

template <class T>
T take_value(std::string_view& bytes)
{
    T value{};
    std::memcpy(&value, take(bytes, sizeof value).data(), sizeof value);
    return value;
}

/// `Offset` is the width of a record's header fields, and `file` where its offsets count from.
template <class Offset>
void parse_binary(std::string_view bytes, const char* file, Record& parent, std::size_t depth)
{
    if (depth > deepest_record) {
        refuse("its records are nested more than {} deep", deepest_record);
    }
    while (!bytes.empty()) {
        const auto end = take_value<Offset>(bytes);
        if (end == 0) {
            return;
        }
        std::string_view body = take(bytes, end - static_cast<std::uint64_t>(bytes.data() - file));
        take_value<Offset>(body);
        const auto fields_size = take_value<Offset>(body);
        Record& record = parent.children.emplace_back(Record{.is_binary = true});
        record.name = take(body, take_value<std::uint8_t>(body));
        record.encoded_fields = take(body, fields_size);
        parse_binary<Offset>(body, file, record, depth + 1);
    }
}

template <class T>
void add_number(std::string_view& bytes, Fields& fields)
{
    const T value = take_value<T>(bytes);
    fields.numbers.push_back(static_cast<double>(value));
    if constexpr (std::is_integral_v<T>) {
        fields.integers.push_back(value);
    }
}

template <class T>
void add_array(std::string_view& bytes, Fields& fields, MemoryBudget& budget)
{
    const auto count = take_value<std::uint32_t>(bytes);
    const bool is_deflated = take_value<std::uint32_t>(bytes) != 0;
    std::string_view items = take(bytes, take_value<std::uint32_t>(bytes));
    budget.spend(count, 3 * sizeof(double));
    std::string inflated(is_deflated ? count * sizeof(T) : 0, '\0');
    if (uLongf size = inflated.size(); is_deflated) {
        if (uncompress(reinterpret_cast<Bytef*>(inflated.data()), &size, reinterpret_cast<const Bytef*>(items.data()),
                       items.size()) != Z_OK) {
            refuse("a compressed array is damaged");
        }
        items = std::string_view(inflated).substr(0, size);
    }
    for (std::uint32_t item = 0; item < count; ++item) {
        add_number<T>(items, fields);
    }
}

void add_binary_fields(std::string_view bytes, Fields& fields, MemoryBudget& budget)
{
    while (!bytes.empty()) {
        switch (take_value<char>(bytes)) {
        case 'C':
            add_number<std::uint8_t>(bytes, fields);
            break;
        case 'Y':
            add_number<std::int16_t>(bytes, fields);
            break;
        case 'I':
            add_number<std::int32_t>(bytes, fields);
            break;
        case 'L':
            add_number<std::int64_t>(bytes, fields);
            break;
        case 'F':
            add_number<float>(bytes, fields);
            break;
        case 'D':
            add_number<double>(bytes, fields);
            break;
        case 'i':
            add_array<std::int32_t>(bytes, fields, budget);
            break;
        case 'l':
            add_array<std::int64_t>(bytes, fields, budget);
            break;
        case 'f':
            add_array<float>(bytes, fields, budget);
            break;
        case 'd':
            add_array<double>(bytes, fields, budget);
            break;
        case 'S':
            fields.texts.push_back(take(bytes, take_value<std::uint32_t>(bytes)));
            break;
        default:
            return;
        }
    }
}

/// A quoted text, a brace, a colon or a word. Empty at the end.
std::string_view take_token(std::string_view& text)
{
    const auto skip_to = [&](std::size_t place) { text.remove_prefix(std::min(place, text.size())); };
    for (skip_to(text.find_first_not_of(" \t\r\n,")); text.starts_with(';');
         skip_to(text.find_first_not_of(" \t\r\n,"))) {
        skip_to(text.find_first_of("\r\n"));
    }
    if (text.starts_with('"')) {
        return take(text, std::min(text.find('"', 1), text.size()) + 1);
    }
    return take(text, std::min(std::max<std::size_t>(text.find_first_of(" \t\r\n,;{}:\""), 1), text.size()));
}

void parse_text(std::string_view text, Record& root)
{
    std::vector<Record*> open{&root};
    const auto refuse_at = [whole = text](std::string_view token, const std::string& cause) {
        throw Refusal(cause, "export it again",
                      static_cast<std::uint32_t>(1 + std::count(whole.data(), token.data(), '\n')));
    };
    for (std::string_view token = take_token(text), next; !token.empty(); token = next) {
        next = take_token(text);
        std::vector<Record>& siblings = open.back()->children;
        if (next == ":") {
            siblings.push_back({token, text.substr(0, 0)});
            next = take_token(text);
        } else if (token == "}" && open.size() > 1) {
            open.pop_back();
        } else if (siblings.empty()) {
            refuse_at(token, "this is not FBX");
        } else if (token != "{") {
            std::string_view& fields = siblings.back().encoded_fields;
            fields = {fields.data(), token.data() + token.size()};
        } else if (open.push_back(&siblings.back()); open.size() > deepest_record) {
            refuse_at(token, fmt::format("its records are nested more than {} deep", deepest_record));
        }
    }
}

void add_text_fields(std::string_view text, Fields& fields)
{
    for (std::string_view token = take_token(text); !token.empty(); token = take_token(text)) {
        const char* end = token.data() + token.size();
        if (token.starts_with('"')) {
            fields.texts.push_back(token.substr(1, token.size() - 2));
        }
        if (std::int64_t integer = 0; std::from_chars(token.data(), end, integer).ptr == end) {
            fields.integers.push_back(integer);
        }
        if (double number = 0; std::from_chars(token.data(), end, number).ptr == end) {
            fields.numbers.push_back(number);
        }
    }
}

} // namespace

const Record& Record::child(std::string_view wanted) const
{
    static const Record none;
    const auto found = std::ranges::find(children, wanted, &Record::name);
    return found != children.end() ? *found : none;
}

Fields Record::fields(MemoryBudget& budget) const
{
    Fields fields;
    if (is_binary) {
        add_binary_fields(encoded_fields, fields, budget);
    } else {
        add_text_fields(encoded_fields, fields);
        add_text_fields(child("a").encoded_fields, fields);
    }
    return fields;
}

Record parse_records(std::string_view bytes)
{
    Record root;
    const char* file = bytes.data();
    if (!bytes.starts_with("Kaydara FBX Binary")) {
        parse_text(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0), root);
    } else if (take(bytes, 23); take_value<std::uint32_t>(bytes) >= 7500) {
        parse_binary<std::uint64_t>(bytes, file, root, 0);
    } else {
        parse_binary<std::uint32_t>(bytes, file, root, 0);
    }
    return root;
}

} // namespace creator::importing::fbx
// NOLINTEND(bugprone-suspicious-stringview-data-usage)
