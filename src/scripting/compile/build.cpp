#include "scripting/compile/build.hpp"

#include "scripting/compile/wire.hpp"

namespace creator::scripting {

std::string encode_build(const Build& build)
{
    WireWriter writer;
    writer.number(static_cast<std::size_t>(build.kind)).bytes(build.reason).bytes(build.code).bytes(build.symbols);
    return writer.diagnostics(build.diagnostics).message();
}

Build decode_build(std::string_view message)
{
    WireReader reader(message);
    Build build;
    build.kind = static_cast<Build::Kind>(reader.number());
    build.reason = reader.bytes();
    build.code = reader.bytes();
    build.symbols = reader.bytes();
    build.diagnostics = reader.diagnostics();
    return build;
}

} // namespace creator::scripting
