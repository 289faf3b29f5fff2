#pragma once

#include <creator/document.hpp>

#include <pugixml.hpp>

#include <string>
#include <vector>

namespace creator::ai {

/// A parsed XML text that knows where each of its parts is written. The text must outlive it.
class XmlFile {
public:
    /// `options` are pugixml's.
    XmlFile(const TextFile& text, unsigned options, Diagnostics& diagnostics);

    /// False after an error: the text is not well formed, or is past a limit.
    explicit operator bool() const { return valid_; }
    [[nodiscard]] const pugi::xml_document& document() const { return document_; }
    [[nodiscard]] std::string_view source() const { return text_.text; }
    [[nodiscard]] SourceLocation locate(pugi::xml_node node) const;
    [[nodiscard]] SourceLocation locate(pugi::xml_attribute attribute) const
    {
        return locate(offset_of(attribute.name()));
    }
    /// Where a name or a value of the document starts in the text.
    [[nodiscard]] std::size_t offset_of(const char* part) const
    {
        return static_cast<std::size_t>(part - buffer_.data());
    }
    [[nodiscard]] SourceLocation locate(std::size_t offset) const;

private:
    bool parse(unsigned options, Diagnostics& diagnostics);
    bool check_shape(Diagnostics& diagnostics) const;
    bool check_attributes(pugi::xml_node element, Diagnostics& diagnostics) const;

    const TextFile& text_;
    std::string buffer_;
    std::vector<std::size_t> line_starts_;
    pugi::xml_document document_;
    bool valid_ = false;
};

/// The text as it is saved, with every comment. Nothing after an error.
[[nodiscard]] std::optional<std::string> format_xml_tree(const TextFile& text, Diagnostics& diagnostics);

} // namespace creator::ai
