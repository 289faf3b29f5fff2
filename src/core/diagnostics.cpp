#include <creator/diagnostics.hpp>
#include <creator/terminal.hpp>
#include <creator/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>

namespace creator {
namespace {

/// An indented line, as of a stack trace, stays a line: it cannot be taken for a diagnostic of its own.
std::string printable_message(std::string_view message)
{
    std::string text;
    for (std::size_t end = 0; (end = message.find("\n ")) != std::string_view::npos; message.remove_prefix(end + 1)) {
        text += printable(message.substr(0, end)) + '\n';
    }
    return text + printable(message);
}

} // namespace

std::string printable(std::string_view text)
{
    std::string shown;
    while (!text.empty()) {
        const auto [value, size] = first_code_point(text);
        const auto lead = static_cast<unsigned char>(text[0]);
        if (const std::size_t named = std::string_view("\n\r\t").find(text[0]); named != std::string_view::npos) {
            shown += {'\\', "nrt"[named]};
        } else if (size == 0 || lead < ' ' || lead == 0x7F) {
            shown += fmt::format("\\x{:02x}", lead);
        } else if (value >= 0x80 && value < 0xA0) {
            shown += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(value));
        } else {
            shown += text.substr(0, size);
        }
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return shown;
}

std::string Diagnostic::message() const
{
    return remedy.empty() ? cause : cause + "; " + remedy;
}

std::string to_string(const Diagnostic& diagnostic)
{
    constexpr std::array severity_names{"note: ", "warning: ", "error: "};
    const SourceLocation& where = diagnostic.where;
    std::string text = printable(where.file);
    if (!text.empty()) {
        if (where.line != 0) {
            text += ':' + std::to_string(where.line) + ':' + std::to_string(where.column == 0 ? 1 : where.column);
        }
        text += ": ";
    }
    return text + severity_names.at(static_cast<std::size_t>(diagnostic.severity)) +
           printable_message(diagnostic.message());
}

void Diagnostics::add(Diagnostic diagnostic)
{
    errors_ += diagnostic.severity == Severity::Error ? 1 : 0;
    list_.push_back(std::move(diagnostic));
}

void Diagnostics::append(const Diagnostics& other)
{
    errors_ += other.errors_;
    list_.insert(list_.end(), other.begin(), other.end());
}

void Diagnostics::error(SourceLocation where, std::string cause, std::string remedy)
{
    add({Severity::Error, std::move(where), std::move(cause), std::move(remedy)});
}

void Diagnostics::warning(SourceLocation where, std::string cause, std::string remedy)
{
    add({Severity::Warning, std::move(where), std::move(cause), std::move(remedy)});
}

void Log::print(std::string_view line)
{
    std::fwrite(line.data(), 1, line.size(), stdout);
    std::fputc('\n', stdout);
}

void Log::report(const Diagnostic& diagnostic)
{
    // Keeps the order of the two streams when they share a destination.
    std::fflush(stdout);
    const std::string text = to_string(diagnostic) + '\n';
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void Log::flush()
{
    std::fflush(stdout);
}

std::string current_exception_text()
{
    try {
        throw;
    } catch (const std::exception& problem) {
        return problem.what();
    } catch (...) {
        return "an exception that is no std::exception";
    }
}

} // namespace creator
