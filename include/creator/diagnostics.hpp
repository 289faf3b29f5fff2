#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace creator {

enum class Severity : std::uint8_t { Note, Warning, Error };

/// Lines and columns start at 1. Zero, like an empty file name, means unknown.
struct SourceLocation {
    std::string file;
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

/// A problem with content, as a value: where it is, what is wrong and what to change.
struct Diagnostic {
    Severity severity = Severity::Error;
    SourceLocation where;
    std::string cause;
    std::string remedy;

    /// "cause; remedy"
    [[nodiscard]] std::string message() const;
};

/// "file:line:column: error: cause; remedy"
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);

/// The message of the exception being handled.
[[nodiscard]] std::string current_exception_text();

/// Collects the diagnostics of one operation, in the order found.
class Diagnostics {
public:
    void add(Diagnostic diagnostic);
    void append(const Diagnostics& other);
    void error(SourceLocation where, std::string cause, std::string remedy);
    void warning(SourceLocation where, std::string cause, std::string remedy);

    [[nodiscard]] std::size_t error_count() const { return errors_; }
    [[nodiscard]] bool has_errors() const { return errors_ != 0; }
    [[nodiscard]] bool empty() const { return list_.empty(); }
    [[nodiscard]] std::size_t size() const { return list_.size(); }
    [[nodiscard]] const Diagnostic& operator[](std::size_t index) const { return list_[index]; }
    [[nodiscard]] auto begin() const { return list_.begin(); }
    [[nodiscard]] auto end() const { return list_.end(); }

private:
    std::vector<Diagnostic> list_;
    std::size_t errors_ = 0;
};

/// Receives a world's output, on the thread that steps the world.
/// The default writes lines to standard output and diagnostics to standard error.
class Log {
public:
    virtual ~Log() = default;

    /// A script's `Log` line, without a line end.
    virtual void print(std::string_view line);
    virtual void report(const Diagnostic& diagnostic);
    /// Called at the end of each frame.
    virtual void flush();
};

} // namespace creator
