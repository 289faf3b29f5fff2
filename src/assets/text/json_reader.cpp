#include "assets/text/places.hpp"
#include "assets/text/syntax.hpp"
#include "assets/text/tree_builder.hpp"
#include "core/data_trivia.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace creator::assets {
namespace {

const char* json_remedy(std::string_view problem)
{
    if (problem.starts_with("unexpected end")) {
        return "restore the file, which ends too early";
    }
    if (problem.starts_with("invalid literal") || problem.starts_with("invalid number")) {
        return "write a finite number, true, false, null, or text in double quotes";
    }
    return "check the commas, quotes and brackets here; the last item takes no comma";
}

/// Receives nlohmann's SAX events. They have no places or spellings, so it walks the text alongside.
class JsonReader {
public:
    JsonReader(const TextFile& file, Diagnostics& warnings) : file_(&file), text_(file.text), tree_(file.file, warnings)
    {
    }

    DataNode read()
    {
        nlohmann::json::sax_parse(text_.data(), text_.data() + text_.size(), this, nlohmann::json::input_format_t::json,
                                  /*strict=*/true, /*ignore_comments=*/true);
        pass_gap();
        DataNode root = tree_.finish();
        if (!indent_.empty() && indent_ != "    ") {
            edit_trivia(root).indent = indent_;
        }
        return root;
    }

    bool null() { return take_word(Kind::Null); }
    bool boolean(bool) { return take_word(Kind::Scalar); }
    bool number_integer(std::int64_t) { return take_word(Kind::Scalar); }
    bool number_unsigned(std::uint64_t) { return take_word(Kind::Scalar); }
    bool number_float(double, const std::string&) { return take_word(Kind::Scalar); }
    static bool binary(nlohmann::json::binary_t&) { return false; }
    bool start_object(std::size_t) { return open(Kind::Map); }
    bool start_array(std::size_t) { return open(Kind::List); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool string(std::string& text)
    {
        pass_gap();
        DataNode& node = tree_.value(Kind::Scalar, place_);
        node.style = DataNode::Style::Quoted;
        node.text = text;
        if (const std::string_view written = pass_string(); written != double_quoted(text)) {
            edit_trivia(node).value = {text, std::string(written)};
        }
        return true;
    }

    bool key(std::string& text)
    {
        pass_gap();
        DataNode& node = tree_.key(text, place_);
        if (const std::string_view written = pass_string(); written != double_quoted(text)) {
            edit_trivia(node).key = {text, std::string(written)};
        }
        return true;
    }

    bool parse_error(std::size_t position, const std::string&, const std::exception& error)
    {
        std::string_view problem = error.what();
        const std::size_t dash = problem.find(" - ");
        problem.remove_prefix(dash != std::string_view::npos ? dash + 3 : problem.find("] ") + 2);
        problem = problem.substr(0, std::min<std::size_t>(problem.find("; last read"), 200));
        const SourceLocation where = locate_offset(file_->file, text_, std::max<std::size_t>(position, 1) - 1);
        throw ParseFailure{{Severity::Error, where, "malformed JSON: " + std::string(problem),
                            typing_remedy(text_, where.line).value_or(json_remedy(problem))}};
    }

private:
    using Kind = DataNode::Kind;

    std::string_view pass(std::size_t size)
    {
        const std::string_view part = text_.substr(passed_, size);
        for (const char c : part) {
            place_ = c == '\n' ? TextPlace{place_.line + 1, 1}
                               : TextPlace{place_.line, place_.column + (is_continuation_byte(c) ? 0 : 1)};
        }
        passed_ += part.size();
        return part;
    }

    std::string_view pass_token(std::size_t size)
    {
        token_line_ = place_.line;
        return pass(size);
    }

    std::string_view pass_string()
    {
        std::size_t end = passed_ + 1;
        while (text_[end] != '"') {
            end += text_[end] == '\\' ? 2 : 1;
        }
        return pass_token(end + 1 - passed_);
    }

    /// Goes to the next token, over space, separators and comments.
    void pass_gap()
    {
        for (;;) {
            const std::string_view space = pass(text_.find_first_not_of(" \t\n,:", passed_) - passed_);
            if (indent_.empty() && tree_.depth() == 1 && space.starts_with('\n')) {
                indent_ = space.substr(space.find_last_not_of(" \t") + 1, 8);
            }
            const std::string_view rest = text_.substr(passed_);
            if (!rest.starts_with('/')) {
                return;
            }
            if (!std::exchange(has_comments_, true)) {
                tree_.warn(place_, "JSON has no comments, so CreatorEngine cannot import this file",
                           "remove them if it must");
            }
            const bool beside = place_.line == token_line_;
            tree_.comment(pass(rest.starts_with("//") ? rest.find('\n') : rest.find("*/", 2) + 2), beside);
        }
    }

    bool take_word(Kind kind)
    {
        pass_gap();
        DataNode& node = tree_.value(kind, place_);
        const std::string_view word = pass_token(text_.find_first_of(" \t\n,:]}[{\"/", passed_) - passed_);
        node.text = kind == Kind::Null ? "" : word;
        return true;
    }

    bool open(Kind kind)
    {
        pass_gap();
        tree_.open(kind, DataNode::Style::Plain, place_);
        pass_token(1);
        return true;
    }

    /// What was written on one line stays on one, unless that is the whole file.
    bool close()
    {
        pass_gap();
        DataNode& node = tree_.close();
        if (node.line == place_.line && node.line != 1) {
            node.style = DataNode::Style::Flow;
        }
        pass_token(1);
        return true;
    }

    const TextFile* file_;
    std::string_view text_;
    TreeBuilder tree_;
    std::size_t passed_ = 0;
    TextPlace place_{1, 1};
    std::uint32_t token_line_ = 0;
    std::string indent_;
    bool has_comments_ = false;
};

} // namespace

DataNode parse_json(const TextFile& file, Diagnostics& warnings)
{
    return JsonReader(file, warnings).read();
}

} // namespace creator::assets
