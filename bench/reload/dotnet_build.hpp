#pragma once

#include <filesystem>
#include <string>

namespace creator::bench {

/// Runs `dotnet build` on a project, with a compiler server of its own that ends with this object.
class DotnetBuild {
public:
    /// Restores and builds once. Every member throws if its command fails.
    explicit DotnetBuild(std::filesystem::path project);
    ~DotnetBuild();
    DotnetBuild(const DotnetBuild&) = delete;
    DotnetBuild& operator=(const DotnetBuild&) = delete;

    void build() const;
    /// Builds with a detailed log, and throws unless that shows the server doing the compiling.
    void build_and_check_server() const;
    [[nodiscard]] std::filesystem::path assembly() const { return project_ / "bin/Debug/net10.0/GameScripts.dll"; }

private:
    /// Gives the output.
    [[nodiscard]] std::string run(const std::string& arguments) const;
    [[nodiscard]] std::string build_arguments() const;
    /// The server makes a socket of this name in the temporary folder, so it must differ from the project's.
    [[nodiscard]] std::string pipe_name() const;

    std::filesystem::path project_;
    std::filesystem::path dotnet_;
};

} // namespace creator::bench
