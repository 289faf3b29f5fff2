#include "assets/text/places.hpp"
#include "assets/text/syntax.hpp"
#include "assets/text/tree_builder.hpp"
#include "assets/text/yaml_events.hpp"
#include "core/data_trivia.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace creator::assets {
namespace {

/// libyaml drops comments, so this reader looks for them in the gaps between the events.
class YamlReader {
public:
    YamlReader(const TextFile& file, Diagnostics& warnings)
        : file_(&file), text_(file.text), events_(file.text), tree_(file.file, warnings)
    {
    }

    DataNode read()
    {
        refuse_foreign_line_breaks();
        for (;;) {
            const yaml_event_t* event = events_.next();
            if (event == nullptr) {
                throw ParseFailure{events_.failure(file_->file)};
            }
            if (event->type == YAML_STREAM_END_EVENT) {
                pass_gap(text_.size());
                return tree_.finish();
            }
            place_ = {static_cast<std::uint32_t>(event->start_mark.line + 1),
                      static_cast<std::uint32_t>(event->start_mark.column + 1)};
            take(*event);
        }
    }

private:
    using Kind = DataNode::Kind;
    using Style = DataNode::Style;

    struct Extent {
        /// Long texts count as several.
        std::size_t values = 0;
        std::size_t depth = 0;
    };

    struct Properties {
        std::string anchor;
        std::string tag;
    };

    /// libyaml ends a line at these, unlike editors and CreatorEngine, so text after them would be misread.
    void refuse_foreign_line_breaks() const
    {
        for (const std::string_view line_break : {"\u0085", "\u2028", "\u2029"}) {
            if (const std::size_t at = text_.find(line_break); at != std::string_view::npos) {
                const SourceLocation where = locate_offset(file_->file, text_, at);
                const auto code = static_cast<unsigned>(first_code_point(line_break).value);
                tree_.fail({where.line, where.column},
                           fmt::format("the line holds the invisible line break U+{:04X}", code),
                           fmt::format("remove it, or write \\u{:04X} in double quotes", code));
            }
        }
    }

    void take(const yaml_event_t& event)
    {
        pass_gap(events_.offset_of(event.start_mark));
        const auto& list = event.data.sequence_start;
        const auto& map = event.data.mapping_start;
        switch (event.type) {
        case YAML_DOCUMENT_START_EVENT:
            if (++documents_ > 1) {
                tree_.fail(place_, "a second YAML document starts here", "keep one document in a file");
            }
            break;
        case YAML_SCALAR_EVENT:
            take_scalar(event);
            break;
        case YAML_ALIAS_EVENT:
            take_alias(event);
            break;
        case YAML_SEQUENCE_START_EVENT:
            open(Kind::List, list.style == YAML_FLOW_SEQUENCE_STYLE, take_properties(list.anchor, list.tag), event);
            break;
        case YAML_MAPPING_START_EVENT:
            open(Kind::Map, map.style == YAML_FLOW_MAPPING_STYLE, take_properties(map.anchor, map.tag), event);
            break;
        case YAML_SEQUENCE_END_EVENT:
        case YAML_MAPPING_END_EVENT:
            close();
            break;
        default:
            break;
        }
    }

    [[nodiscard]] std::string_view text_until(const char* stops) const
    {
        return text_.substr(passed_, text_.find_first_of(stops, passed_) - passed_);
    }

    /// Goes over indicators and space up to `end`, keeping comments, empty lines and the document's header.
    void pass_gap(std::size_t end)
    {
        while (passed_ < end) {
            const char c = text_[passed_];
            const bool in_header = tree_.depth() == 0 && !line_has_signs_ && !line_has_token_;
            std::string_view kept;
            if (c == '#' || (in_header && c == '%')) {
                kept = text_until("\n");
            } else if (in_header && text_.substr(passed_).starts_with("---")) {
                kept = "---";
            } else if (c == '\n' && !line_has_signs_ && !line_has_token_ && !tree_.in_flow()) {
                tree_.empty_line();
            }
            if (!kept.empty()) {
                tree_.comment(kept, line_has_token_);
            }
            line_has_signs_ = c != '\n' && (line_has_signs_ || (c != ' ' && c != '\t'));
            line_has_token_ = line_has_token_ && c != '\n';
            passed_ += std::max<std::size_t>(kept.size(), 1);
        }
    }

    void pass_token(std::size_t end)
    {
        line_has_token_ = line_has_token_ || end > passed_;
        passed_ = std::max(passed_, end);
    }

    /// Passes an anchor and a tag in either order. The tag is kept as written, which libyaml's is not.
    Properties take_properties(const yaml_char_t* anchor, const yaml_char_t* tag)
    {
        Properties properties;
        for (int left = (anchor != nullptr ? 1 : 0) + (tag != nullptr ? 1 : 0); left > 0; --left) {
            pass_to_content(text_.size());
            if (text_.substr(passed_).starts_with('&') && anchor != nullptr) {
                properties.anchor = reinterpret_cast<const char*>(anchor);
                pass_token(passed_ + 1 + properties.anchor.size());
            } else if (text_.substr(passed_).starts_with('!')) {
                const bool verbatim = text_.substr(passed_).starts_with("!<");
                properties.tag = text_until(verbatim ? " \t\n" : " \t\n,");
                pass_token(passed_ + properties.tag.size());
            }
        }
        return properties;
    }

    void pass_to_content(std::size_t end)
    {
        while (passed_ < end && std::string_view(" \t\n#").find(text_[passed_]) != std::string_view::npos) {
            pass_gap(passed_ + 1);
        }
    }

    static void set_properties(DataNode& node, Properties properties)
    {
        if (!properties.anchor.empty() || !properties.tag.empty()) {
            DataTrivia& trivia = edit_trivia(node);
            trivia.anchor = std::move(properties.anchor);
            trivia.tag = std::move(properties.tag);
        }
    }

    void require_value(std::string_view what) const
    {
        if (tree_.expects_key()) {
            tree_.fail(place_, fmt::format("{} is used as a key", what), "write the key as plain or quoted text");
        }
    }

    void open(Kind kind, bool flow, Properties properties, const yaml_event_t& event)
    {
        require_value("a list or map");
        set_properties(tree_.open(kind, flow ? Style::Flow : Style::Plain, place_), std::move(properties));
        if (flow) {
            pass_gap(events_.offset_of(event.end_mark));
        }
    }

    void close()
    {
        DataNode& node = tree_.close();
        const auto is_collection = [](const DataNode& child) { return child.kind >= Kind::List; };
        if (node.style == Style::Flow && node.line != place_.line &&
            std::ranges::any_of(node.children, is_collection)) {
            node.style = Style::Plain;
        }
        remember_anchor(node);
    }

    void take_scalar(const yaml_event_t& event)
    {
        const auto& scalar = event.data.scalar;
        const std::size_t end = events_.offset_of(event.end_mark);
        Properties properties = take_properties(scalar.anchor, scalar.tag);
        const bool has_properties = scalar.anchor != nullptr || scalar.tag != nullptr;
        if (has_properties) {
            require_value("text with an anchor or a tag");
            pass_to_content(end);
        }
        const std::string_view text = scalar_text(event);
        const std::string_view written = text_.substr(passed_, std::max(end, passed_) - passed_);
        const bool plain = scalar.style == YAML_PLAIN_SCALAR_STYLE;
        if (tree_.expects_key()) {
            take_key(text, written, plain);
            return;
        }
        const bool null = plain && scalar.tag == nullptr && is_yaml_null(text);
        DataNode& node = tree_.value(null ? Kind::Null : Kind::Scalar, place_);
        node.style = plain ? Style::Plain : Style::Quoted;
        if (!null) {
            node.text = text;
        }
        if (scalar.style == YAML_LITERAL_SCALAR_STYLE || scalar.style == YAML_FOLDED_SCALAR_STYLE) {
            take_block_scalar(node, written);
        } else {
            if (null ? written != "~" : plain ? written != text : written != double_quoted(text)) {
                keep_spelling(node, written);
            }
            pass_token(end);
        }
        set_properties(node, std::move(properties));
        remember_anchor(node);
    }

    void take_key(std::string_view text, std::string_view written, bool plain)
    {
        if (plain && text == "<<") {
            tree_.warn(place_, "YAML's merge key '<<' is kept as an ordinary key, and merges nothing",
                       "write the keys out in full");
        }
        DataNode& node = tree_.key(std::string(text), place_);
        if (!plain && written.find('\n') == std::string_view::npos && (written[0] == '"' || written[0] == '\'')) {
            edit_trivia(node).key = {node.key, std::string(written)};
        } else if (!plain && (written[0] == '|' || written[0] == '>')) {
            tree_.fail(place_, "a block of text is used as a key", "write the key as plain or quoted text");
        }
        pass_token(passed_ + written.size());
    }

    static void keep_spelling(DataNode& node, std::string_view written)
    {
        const bool one_line = written.find('\n') == std::string_view::npos;
        if (auto spelling = one_line ? std::optional(std::string(written)) : movable_spelling(written, node.text)) {
            edit_trivia(node).value = {node.text, std::move(*spelling)};
        }
    }

    /// The text of a block scalar runs from its header, which may hold a comment, over the empty lines after it.
    void take_block_scalar(DataNode& node, std::string_view written)
    {
        written = written.substr(0, written.find('\n', written.find_last_not_of(" \n")));
        const std::size_t end = passed_ + written.size();
        const std::string_view header = text_until(" \t\n#");
        const std::string_view body = written.substr(std::min(written.find('\n'), written.size()));
        pass_token(passed_ + header.size());
        pass_gap(end - body.size());
        pass_token(end);
        // With '+', empty lines that follow would become part of the text.
        if (!body.empty() && header.find('+') == std::string_view::npos) {
            keep_spelling(node, std::string(header).append(body));
        }
    }

    static Extent measure(const DataNode& node)
    {
        const std::size_t spelt = node.trivia && node.trivia->value ? node.trivia->value->written.size() : 0;
        Extent extent{1 + (node.key.size() + node.text.size() + spelt) / 64, node.kind >= Kind::List ? 1U : 0U};
        for (const DataNode& child : node.children) {
            const Extent part = measure(child);
            extent = {extent.values + part.values, std::max(extent.depth, part.depth + 1)};
        }
        return extent;
    }

    /// A copy without comments, which stay with the original.
    static DataNode copy_content(const DataNode& node)
    {
        DataNode copy{node.kind, node.style, {}, node.line, node.column, node.key, node.text};
        copy.children.reserve(node.children.size());
        for (const DataNode& child : node.children) {
            copy.children.push_back(copy_content(child));
        }
        return copy;
    }

    DataNode copy_within_limit(const DataNode& node)
    {
        alias_values_ += measure(node).values;
        if (alias_values_ > limits::alias_values) {
            tree_.fail(place_,
                       fmt::format("anchors and aliases expand to over the limit of {} values", limits::alias_values),
                       "use fewer aliases, or write the values out");
        }
        return copy_content(node);
    }

    void remember_anchor(const DataNode& node)
    {
        if (node.trivia && !node.trivia->anchor.empty()) {
            anchors_[node.trivia->anchor] = copy_within_limit(node);
        }
    }

    void take_alias(const yaml_event_t& event)
    {
        require_value("an alias");
        const std::string name = reinterpret_cast<const char*>(event.data.alias.anchor);
        const auto anchor = anchors_.find(name);
        if (anchor == anchors_.end()) {
            tree_.fail(place_, fmt::format("the alias '*{}' follows no finished value with that anchor", name),
                       "define the anchor first, or put the text in quotes");
        }
        tree_.require_depth(tree_.depth() + measure(anchor->second).depth, place_);
        DataNode& node = tree_.value(Kind::Null, place_);
        node.set(copy_within_limit(anchor->second));
        edit_trivia(node).alias = name;
        pass_token(events_.offset_of(event.end_mark));
    }

    const TextFile* file_;
    std::string_view text_;
    YamlEvents events_;
    TreeBuilder tree_;
    TextPlace place_;
    /// The offset up to which the text has been looked at.
    std::size_t passed_ = 0;
    bool line_has_token_ = false;
    bool line_has_signs_ = false;
    int documents_ = 0;
    std::map<std::string, DataNode> anchors_;
    std::size_t alias_values_ = 0;
};

} // namespace

DataNode parse_yaml(const TextFile& file, Diagnostics& warnings)
{
    return YamlReader(file, warnings).read();
}

} // namespace creator::assets
