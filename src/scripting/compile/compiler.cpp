#include "scripting/compile/compiler.hpp"

#include "core/platform/files.hpp"
#include "scripting/compile/cache_key.hpp"
#include "scripting/compile/wire.hpp"

#include <system_error>

namespace creator::scripting {
namespace {

namespace fs = std::filesystem;

constexpr const char* compiler_assembly = "CreatorEngine.Compiler.dll";
constexpr const char* generator_assembly = "CreatorEngine.Generator.dll";
constexpr const char* sdk_remedy = "install the .NET 10 SDK from https://dotnet.microsoft.com/download, or as the "
                                   "package dotnet-sdk-10.0, and put `dotnet` on PATH or set DOTNET_ROOT to its folder";

void hash_tool_file(CacheKey& hasher, const fs::path& file)
{
    constexpr std::size_t largest = std::size_t{512} << 20U;
    std::string bytes;
    hasher.add(platform::read_file_start(file, largest, bytes) ? std::string_view() : bytes);
}

} // namespace

Diagnostic missing_sdk_error()
{
    return {.cause = "compiling C# scripts needs the .NET SDK, which was not found", .remedy = sdk_remedy};
}

Compiler::Compiler(const CodeOptions& options) : options_(options), cache_(options.project / ".creator" / "scripts") {}

std::vector<fs::path> Compiler::provided_assemblies() const
{
    std::vector<fs::path> assemblies = options_.host_assemblies;
    assemblies.push_back(options_.managed_folder / "CreatorEngine.dll");
    assemblies.insert(assemblies.end(), options_.module_assemblies.begin(), options_.module_assemblies.end());
    return assemblies;
}

std::uint64_t Compiler::cache_key(const Sources& sources) const
{
    CacheKey hasher;
    hasher.add(sources.key).add(is_optimised() ? 1U : 0U);
    hash_tool_file(hasher, options_.managed_folder / compiler_assembly);
    hash_tool_file(hasher, options_.managed_folder / generator_assembly);
    for (const fs::path& assembly : provided_assemblies()) {
        hash_tool_file(hasher, assembly);
    }
    return hasher.value();
}

Build Compiler::build_or_recall(const Sources& sources)
{
    if (options_.prebuilt.empty()) {
        if (const std::optional<std::string> cached = cache_.find(cache_key(sources))) {
            return decode_build(*cached);
        }
    }
    Build made = build(sources, false);
    remember(sources, made);
    return made;
}

void Compiler::remember(const Sources& sources, const Build& build) const
{
    if (options_.prebuilt.empty() && build.kind == Build::Kind::Assembly) {
        cache_.store(cache_key(sources), encode_build(build));
    }
}

Build Compiler::build(const Sources& sources, bool may_patch)
{
    Build made;
    if (sources.problems.has_errors()) {
        made.diagnostics = sources.problems;
        return made;
    }
    if (!options_.prebuilt.empty()) {
        return {Build::Kind::Assembly, options_.prebuilt.filename().string() + " changed", sources.files[0].bytes,
                sources.files[1].bytes};
    }
    made = compile(request_for(sources, may_patch));
    Diagnostics all = sources.problems;
    all.append(made.diagnostics);
    made.diagnostics = std::move(all);
    return made;
}

/// managed/Compiler/Request.cs reads this.
std::string Compiler::request_for(const Sources& sources, bool may_patch) const
{
    WireWriter writer;
    writer.number(is_optimised() ? 1 : 0).number(options_.watch ? 1 : 0).number(may_patch ? 1 : 0);
    writer.number(sources.defines.size());
    for (const std::string& name : sources.defines) {
        writer.bytes(name);
    }
    std::vector<fs::path> references = provided_assemblies();
    references.insert(references.end(), sources.references.begin(), sources.references.end());
    writer.bytes(std::to_string(sources.references_stamp)).number(references.size());
    for (const fs::path& reference : references) {
        writer.bytes(reference.string());
    }
    writer.number(sources.files.size());
    for (const SourceFile& file : sources.files) {
        writer.bytes(file.path.string()).bytes(file.bytes);
    }
    return WireWriter().bytes(writer.message()).message();
}

Build Compiler::compile(const std::string& request)
{
    Build failed;
    // A process that was already running may have been killed since, so it gets a second try.
    for (int tries = is_started() ? 2 : 1; tries > 0; --tries) {
        if (!is_started() && !start(failed.diagnostics)) {
            return failed;
        }
        if (const std::optional<std::string> reply = exchange(request)) {
            return decode_build(*reply);
        }
        rest();
    }
    failed.diagnostics.error({}, "the script compiler ended without an answer",
                             std::string("see what it printed above; if it lacks .NET, ") + sdk_remedy);
    return failed;
}

bool Compiler::start(Diagnostics& diagnostics)
{
    const fs::path dotnet = options_.find_dotnet ? options_.find_dotnet() : fs::path();
    if (dotnet.empty()) {
        diagnostics.add(missing_sdk_error());
        return false;
    }
    // Without diagnostics, a killed runtime leaves no sockets behind in the temporary folder.
    const platform::Command command{
        {(dotnet / "dotnet").string(), (options_.managed_folder / compiler_assembly).string()},
        {"DOTNET_EnableDiagnostics=0"}};
    try {
        const std::scoped_lock lock(mutex_);
        if (!stopped_) {
            process_ = std::make_unique<platform::ChildProcess>(command);
        }
    } catch (const std::system_error& problem) {
        diagnostics.error({}, problem.what(), sdk_remedy);
    }
    return is_started();
}

std::optional<std::string> Compiler::exchange(const std::string& request) const
{
    std::uint32_t size = 0;
    if (!process_->write(request) || !process_->read(reinterpret_cast<char*>(&size), sizeof size)) {
        return std::nullopt;
    }
    std::string reply(size, '\0');
    return process_->read(reply.data(), reply.size()) ? std::optional(std::move(reply)) : std::nullopt;
}

void Compiler::rest()
{
    const std::scoped_lock lock(mutex_);
    process_.reset();
}

void Compiler::stop()
{
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
    if (process_) {
        process_->hang_up();
    }
}

std::optional<CompiledScripts> compile_scripts(const CodeOptions& options, Diagnostics& diagnostics)
{
    CodeOptions once = options;
    once.watch = false;
    once.without_tests = true;
    Sources sources = read_sources(once);
    Build build = Compiler(once).build_or_recall(sources);
    diagnostics.append(build.diagnostics);
    if (build.kind != Build::Kind::Assembly) {
        return std::nullopt;
    }
    return CompiledScripts{std::move(build.code), std::move(build.symbols), std::move(sources.libraries)};
}

} // namespace creator::scripting
