#include <creator/diagnostics.hpp>

#include <array>
#include <cstdio>

namespace creator {

std::string Diagnostic::message() const
{
    return remedy.empty() ? cause : cause + "; " + remedy;
}

std::string to_string(const Diagnostic& diagnostic)
{
    constexpr std::array severity_names{"note: ", "warning: ", "error: "};
    const SourceLocation& where = diagnostic.where;
    std::string text = where.file;
    if (!text.empty()) {
        if (where.line != 0) {
            text += ':' + std::to_string(where.line) + ':' + std::to_string(where.column == 0 ? 1 : where.column);
        }
        text += ": ";
    }
    return text + severity_names.at(static_cast<std::size_t>(diagnostic.severity)) + diagnostic.message();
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

} // namespace creator
