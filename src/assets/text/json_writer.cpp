#include "assets/text/syntax.hpp"
#include "core/data_trivia.hpp"

#include <algorithm>

namespace creator::assets {
namespace {

bool is_json_number(std::string_view text)
{
    const auto skip_one = [&](std::string_view signs) {
        const bool found = !text.empty() && signs.find(text[0]) != std::string_view::npos;
        text.remove_prefix(found ? 1 : 0);
        return found;
    };
    const auto skip_digits = [&] {
        const std::size_t count = std::min(text.find_first_not_of("0123456789"), text.size());
        text.remove_prefix(count);
        return count != 0;
    };
    skip_one("-");
    if ((!skip_one("0") && !skip_digits()) || (skip_one(".") && !skip_digits())) {
        return false;
    }
    if (skip_one("eE")) {
        skip_one("+-");
        return skip_digits() && text.empty();
    }
    return text.empty();
}

class JsonWriter {
public:
    std::string write(const DataNode& root, bool final_newline)
    {
        if (root.trivia && !root.trivia->indent.empty()) {
            indent_ = root.trivia->indent;
        }
        write_item(root, 0, false, "");
        if (root.trivia) {
            write_lines(root.trivia->below, 0);
        }
        out_.resize(out_.size() - (final_newline ? 0 : 1));
        return std::move(out_);
    }

private:
    using Kind = DataNode::Kind;

    void start_line(std::size_t depth)
    {
        for (std::size_t level = 0; level < depth; ++level) {
            out_ += indent_;
        }
    }

    void end_line(const DataNode& node)
    {
        out_ += node.trivia && !node.trivia->beside.empty() ? ' ' + node.trivia->beside + '\n' : "\n";
    }

    void write_lines(const std::vector<std::string>& lines, std::size_t depth)
    {
        for (const std::string& line : lines) {
            start_line(depth);
            out_ += line + '\n';
        }
    }

    void write_string(const std::string& text, const std::optional<DataTrivia::Spelling>* spelling)
    {
        out_ +=
            spelling != nullptr && *spelling && (*spelling)->text == text ? (*spelling)->written : double_quoted(text);
    }

    void write_key(const DataNode& node)
    {
        write_string(node.key, node.trivia ? &node.trivia->key : nullptr);
        out_ += ": ";
    }

    void write_on_one_line(const DataNode& node)
    {
        if (node.kind == Kind::Null) {
            out_ += "null";
        } else if (node.kind != Kind::Scalar) {
            out_ += node.kind == Kind::Map ? '{' : '[';
            for (const DataNode& child : node.children) {
                out_ += &child == node.children.data() ? "" : ", ";
                if (node.kind == Kind::Map) {
                    write_key(child);
                }
                write_on_one_line(child);
            }
            out_ += node.kind == Kind::Map ? '}' : ']';
        } else if (node.style != DataNode::Style::Quoted &&
                   (node.text == "true" || node.text == "false" || is_json_number(node.text))) {
            out_ += node.text;
        } else {
            write_string(node.text, node.trivia ? &node.trivia->value : nullptr);
        }
    }

    void write_item(const DataNode& node, std::size_t depth, bool keyed, std::string_view comma)
    {
        if (node.trivia) {
            write_lines(node.trivia->above, depth);
        }
        start_line(depth);
        if (keyed) {
            write_key(node);
        }
        if (node.children.empty() || (node.style == DataNode::Style::Flow && !holds_comments(node))) {
            write_on_one_line(node);
            out_ += comma;
            end_line(node);
            return;
        }
        const bool map = node.kind == Kind::Map;
        out_ += map ? '{' : '[';
        end_line(node);
        for (const DataNode& child : node.children) {
            write_item(child, depth + 1, map, &child == &node.children.back() ? "" : ",");
        }
        start_line(depth);
        out_.append(map ? "}" : "]").append(comma) += '\n';
    }

    std::string out_;
    std::string indent_ = "    ";
};

} // namespace

std::string write_json(const DataNode& root, bool final_newline)
{
    return JsonWriter().write(root, final_newline);
}

} // namespace creator::assets
