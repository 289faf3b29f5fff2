#pragma once

#include <creator/document.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace creator::assets {

struct TextPlace {
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

/// Assembles a parser's events into nodes, gives each comment to a node, and enforces the limits.
/// It throws ParseFailure.
class TreeBuilder {
public:
    TreeBuilder(std::string file, Diagnostics& warnings) : file_(std::move(file)), warnings_(&warnings) {}

    [[nodiscard]] bool expects_key() const;
    [[nodiscard]] bool in_flow() const;
    [[nodiscard]] std::size_t depth() const { return depth_; }

    /// Starts an entry of the open map, and gives its node.
    DataNode& key(std::string text, TextPlace place);
    /// The node of the next value, valid until the next call.
    DataNode& value(DataNode::Kind kind, TextPlace place);
    /// Starts a list or a map.
    DataNode& open(DataNode::Kind kind, DataNode::Style style, TextPlace place);
    /// Ends the open list or map, and gives it.
    DataNode& close();
    [[nodiscard]] DataNode finish();

    /// `beside` says that the comment shares its line with the last key, value or bracket.
    void comment(std::string_view text, bool beside);
    void empty_line();

    void warn(TextPlace place, std::string cause, std::string remedy);
    [[noreturn]] void fail(TextPlace place, std::string cause, std::string remedy) const;
    void require_depth(std::size_t levels, TextPlace place) const;

private:
    struct Frame {
        /// It lies in the frame before, whose items stay in place while this one is open.
        DataNode* node = nullptr;
        std::vector<DataNode> items;
        bool awaits_value = false;
    };

    DataNode& add_item(TextPlace place);
    void give_lines_to(DataNode& node);
    void warn_of_repeated_keys(const DataNode& map);

    std::string file_;
    Diagnostics* warnings_;
    DataNode root_;
    /// Frames past `depth_` are kept for their capacity.
    std::vector<Frame> frames_;
    std::size_t depth_ = 0;
    std::size_t values_ = 0;
    std::size_t warning_count_ = 0;
    std::vector<std::string> waiting_lines_;
    std::vector<std::pair<std::size_t, const DataNode*>> key_hashes_;
};

} // namespace creator::assets
