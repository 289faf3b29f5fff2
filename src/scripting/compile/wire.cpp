#include "scripting/compile/wire.hpp"

#include <algorithm>

namespace creator::scripting {

WireWriter& WireWriter::number(std::size_t value)
{
    const auto narrow = static_cast<std::uint32_t>(value);
    message_.append(reinterpret_cast<const char*>(&narrow), sizeof narrow);
    return *this;
}

WireWriter& WireWriter::bytes(std::string_view value)
{
    number(value.size());
    message_.append(value);
    return *this;
}

WireWriter& WireWriter::diagnostics(const Diagnostics& list)
{
    number(list.size());
    for (const Diagnostic& diagnostic : list) {
        number(static_cast<std::size_t>(diagnostic.severity));
        bytes(diagnostic.where.file).number(diagnostic.where.line).number(diagnostic.where.column);
        bytes(diagnostic.cause).bytes(diagnostic.remedy);
    }
    return *this;
}

std::string_view WireReader::take(std::size_t size)
{
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
}

std::uint32_t WireReader::number()
{
    std::uint32_t value = 0;
    std::ranges::copy(take(sizeof value), reinterpret_cast<char*>(&value));
    return value;
}

std::string_view WireReader::bytes()
{
    return take(number());
}

Diagnostics WireReader::diagnostics()
{
    Diagnostics list;
    for (std::uint32_t left = number(); left > 0 && !rest_.empty(); --left) {
        Diagnostic diagnostic;
        diagnostic.severity = static_cast<Severity>(number());
        diagnostic.where.file = bytes();
        diagnostic.where.line = number();
        diagnostic.where.column = number();
        diagnostic.cause = bytes();
        diagnostic.remedy = bytes();
        list.add(std::move(diagnostic));
    }
    return list;
}

} // namespace creator::scripting
