#include "assets/text/syntax.hpp"
#include "assets/text/yaml_events.hpp"
#include "core/data_trivia.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace creator::assets {
namespace {

bool can_be_plain(std::string_view text, bool in_flow)
{
    // Nearly every key and number is such a word.
    const auto is_of_word = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
    };
    if (!text.empty() && is_of_word(text.back()) &&
        (is_of_word(text[0]) || (text.size() > 1 && is_of_word(text[1]) && text[0] == '-')) &&
        std::ranges::all_of(text, [&](char c) { return is_of_word(c) || c == '.' || c == '-' || c == ' '; })) {
        return true;
    }
    const auto holds = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
    if (text.empty() || text.ends_with(' ') || text.ends_with(':') || holds(": ") || holds(" #") ||
        text.starts_with("---") || text.starts_with("...") || text.starts_with("<<") ||
        (in_flow && text.find_first_of(",[]{}?:") != std::string_view::npos)) {
        return false;
    }
    const bool opens_entry =
        std::string_view("-?:").find(text[0]) != std::string_view::npos && (text.size() == 1 || text[1] == ' ');
    if (opens_entry || std::string_view(" ,[]{}#&*!|>'\"%@`").find(text[0]) != std::string_view::npos) {
        return false;
    }
    std::size_t escapes = 2;
    for (const char c : text) {
        escapes += c == '"' || c == '\\' ? 1 : 0;
    }
    // Any other escape stands for a character that only quotes can hold.
    return double_quoted(text).size() == text.size() + escapes;
}

/// Writes the layout of CreatorEngine: two spaces a level, with lists indented below their keys.
class YamlWriter {
public:
    std::string write(const DataNode& root, bool final_newline)
    {
        const bool block = is_block(root);
        write_lines_above(root, 0, block);
        if (block) {
            if (const std::string properties = properties_of(root); !properties.empty()) {
                out_ += properties + '\n';
            }
            write_children(root, 0, false);
        } else {
            out_ += one_line(root, true);
            end_line(root);
        }
        for (const std::string& line : trivia_of(root).below) {
            out_ += line + '\n';
        }
        if (!final_newline && out_.size() != end_of_block_text_) {
            out_.pop_back();
        }
        return std::move(out_);
    }

private:
    using Kind = DataNode::Kind;

    static const DataTrivia& trivia_of(const DataNode& node)
    {
        static const DataTrivia none;
        return node.trivia ? *node.trivia : none;
    }

    /// An alias is written out once it or its anchor has been edited.
    [[nodiscard]] bool is_alias(const DataNode& node) const
    {
        const auto anchor = node.trivia ? anchors_.find(node.trivia->alias) : anchors_.end();
        return anchor != anchors_.end() && anchor->second != nullptr && anchor->second->same_content(node);
    }

    [[nodiscard]] bool is_block(const DataNode& node) const
    {
        return node.kind >= Kind::List && !node.children.empty() && !is_alias(node) &&
               (node.style != DataNode::Style::Flow || holds_comments(node));
    }

    /// Whether a list's item has its first child on the line of its dash.
    [[nodiscard]] bool is_compact(const DataNode& item) const
    {
        return is_block(item) && trivia_of(item).anchor.empty() && trivia_of(item).tag.empty();
    }

    /// The anchor is of no use until `finish_anchor`.
    std::string properties_of(const DataNode& node)
    {
        const DataTrivia& trivia = trivia_of(node);
        if (trivia.anchor.empty()) {
            return trivia.tag;
        }
        anchors_[trivia.anchor] = nullptr;
        return '&' + trivia.anchor + (trivia.tag.empty() ? "" : " ") + trivia.tag;
    }

    void finish_anchor(const DataNode& node)
    {
        if (node.trivia && !node.trivia->anchor.empty()) {
            anchors_[node.trivia->anchor] = &node;
        }
    }

    static std::string key_of(const DataNode& node, bool in_flow)
    {
        const auto& spelling = trivia_of(node).key;
        if (spelling && spelling->text == node.key) {
            return spelling->written;
        }
        return node.key == "<<" || can_be_plain(node.key, in_flow) ? node.key : double_quoted(node.key);
    }

    static std::string scalar_of(const DataNode& node, bool in_flow)
    {
        const auto& spelling = trivia_of(node).value;
        const bool null = node.kind == Kind::Null;
        if (spelling && spelling->text == node.text && is_yaml_null(spelling->written) == null &&
            !(in_flow && (spelling->written.empty() || spelling->written.find('\n') != std::string::npos))) {
            return spelling->written;
        }
        const bool plain =
            node.style != DataNode::Style::Quoted && !is_yaml_null(node.text) && can_be_plain(node.text, in_flow);
        return null ? "~" : plain ? node.text : double_quoted(node.text);
    }

    /// Anything but a block list or map. Only outside flow may a scalar keep a spelling of several lines.
    std::string one_line(const DataNode& node, bool in_flow)
    {
        if (is_alias(node)) {
            return '*' + node.trivia->alias;
        }
        const std::string properties = properties_of(node);
        std::string text;
        if (node.kind < Kind::List) {
            text = scalar_of(node, in_flow);
        } else {
            const bool map = node.kind == Kind::Map;
            text = map ? "{" : "[";
            for (const DataNode& child : node.children) {
                text += &child == node.children.data() ? "" : ", ";
                text += map ? key_of(child, true) + ": " : "";
                text += one_line(child, true);
            }
            text += map ? '}' : ']';
        }
        finish_anchor(node);
        return properties.empty() || text.empty() ? properties + text : properties + ' ' + text;
    }

    void write_line(const std::string& line, std::size_t indent)
    {
        if (!line.empty()) {
            out_.append(indent, ' ') += line + '\n';
        } else if (!out_.empty() && !out_.ends_with("\n\n")) {
            out_ += '\n';
        }
    }

    /// A block that has no key has no line of its own, so the comment beside it goes above too.
    void write_lines_above(const DataNode& node, std::size_t indent, bool keyless_block)
    {
        for (const std::string& line : trivia_of(node).above) {
            write_line(line, indent);
        }
        if (keyless_block && !trivia_of(node).beside.empty()) {
            write_line(node.trivia->beside, indent);
        }
    }

    /// Writes the lines above a child, and above those that start on its line.
    void write_lead(const DataNode& child, bool is_item, std::size_t indent)
    {
        write_lines_above(child, indent, is_item && is_block(child));
        if (is_item && is_compact(child)) {
            write_lead(child.children.front(), child.kind == Kind::List, indent);
        }
    }

    void end_line(const DataNode& node)
    {
        if (!trivia_of(node).beside.empty()) {
            out_ += ' ' + node.trivia->beside;
        }
        out_ += '\n';
    }

    void write_children(const DataNode& parent, std::size_t indent, bool line_started)
    {
        const bool items = parent.kind == Kind::List;
        for (const DataNode& child : parent.children) {
            if (!std::exchange(line_started, false)) {
                write_lead(child, items, indent);
                out_.append(indent, ' ');
            }
            out_ += items ? "-" : key_of(child, false) + ':';
            if (items && is_compact(child)) {
                out_ += ' ';
                write_children(child, indent + 2, true);
            } else if (is_block(child)) {
                write_block_below(child, indent + 2, items);
            } else {
                write_rest_of_line(child, indent + 2);
            }
        }
        finish_anchor(parent);
    }

    void write_block_below(const DataNode& node, std::size_t indent, bool is_item)
    {
        const std::string properties = properties_of(node);
        out_ += properties.empty() ? "" : ' ' + properties;
        if (is_item) {
            out_ += '\n';
        } else {
            end_line(node);
        }
        write_children(node, indent, false);
    }

    void write_rest_of_line(const DataNode& node, std::size_t indent)
    {
        std::string text = one_line(node, false);
        out_ += text.empty() ? "" : " ";
        if (text.find('\n') != std::string::npos) {
            text = indent_spelling(text, indent);
            if (const char sign = node.trivia->value->written[0]; sign == '|' || sign == '>') {
                const std::size_t header = text.find('\n');
                out_.append(text, 0, header);
                end_line(node);
                out_.append(text, header + 1) += '\n';
                end_of_block_text_ = out_.size();
                return;
            }
        }
        out_ += text;
        end_line(node);
    }

    std::string out_;
    std::map<std::string, const DataNode*> anchors_;
    std::size_t end_of_block_text_ = 0;
};

} // namespace

bool is_yaml_null(std::string_view plain)
{
    return plain.empty() || plain == "~" || plain == "null" || plain == "Null" || plain == "NULL";
}

std::string write_yaml(const DataNode& root, bool final_newline)
{
    return YamlWriter().write(root, final_newline);
}

} // namespace creator::assets
