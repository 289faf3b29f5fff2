#include "scripting/compile/project_file.hpp"

#include "core/platform/files.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <map>

namespace creator::scripting {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> split_item_list(std::string_view list)
{
    constexpr std::string_view blank = " \t\r\n";
    std::vector<std::string> items;
    while (!list.empty()) {
        const std::string_view item = list.substr(0, list.find(';'));
        list.remove_prefix(std::min(list.size(), item.size() + 1));
        if (const std::size_t first = item.find_first_not_of(blank); first != std::string_view::npos) {
            items.emplace_back(item.substr(first, item.find_last_not_of(blank) + 1 - first));
        }
    }
    return items;
}

fs::path folder_of_project_file(const fs::path& file)
{
    std::error_code ignored;
    return fs::absolute(file, ignored).parent_path();
}

class ProjectFileReader {
public:
    ProjectFileReader(fs::path file, const CodeOptions& options, Sources& sources)
        : file_(std::move(file)), folder_(folder_of_project_file(file_)), options_(options), sources_(sources)
    {
        properties_["MSBuildProjectDirectory"] = folder_.string();
        properties_["MSBuildThisFileDirectory"] = properties_["ProjectDir"] = (folder_ / "").string();
        properties_["DefineConstants"] = "";
    }

    void read()
    {
        pugi::xml_document document;
        if (!parse(document)) {
            return;
        }
        for (const pugi::xml_node group : document.child("Project").children("PropertyGroup")) {
            std::ranges::for_each(group.children(), [&](pugi::xml_node property) { read_property(property); });
        }
        for (const pugi::xml_node group : document.child("Project").children("ItemGroup")) {
            std::ranges::for_each(group.children(), [&](pugi::xml_node item) { read_item(item); });
        }
        std::ranges::move(split_item_list(properties_["DefineConstants"]), std::back_inserter(sources_.defines));
    }

private:
    bool parse(pugi::xml_document& document)
    {
        constexpr std::size_t largest = std::size_t{16} << 20U;
        if (const std::error_code error = platform::read_file_start(file_, largest, text_)) {
            sources_.problems.warning({file_.string()}, "cannot read the file: " + error.message(),
                                      "check its permissions");
            return false;
        }
        const pugi::xml_parse_result result = document.load_buffer(text_.data(), text_.size());
        if (!result) {
            sources_.problems.error(place(result.offset), fmt::format("the XML is broken: {}", result.description()),
                                    "mend it, or delete the file");
        }
        return static_cast<bool>(result);
    }

    [[nodiscard]] SourceLocation place(std::ptrdiff_t offset) const
    {
        const std::string_view before = std::string_view(text_).substr(0, std::max<std::ptrdiff_t>(offset, 0));
        return {file_.string(), static_cast<std::uint32_t>(std::ranges::count(before, '\n') + 1), 1};
    }

    void warn(pugi::xml_node node, std::string cause, std::string remedy)
    {
        sources_.problems.warning(place(node.offset_debug()), std::move(cause), std::move(remedy));
    }

    static bool is_conditional(pugi::xml_node node)
    {
        return !node.attribute("Condition").empty() || !node.parent().attribute("Condition").empty();
    }

    /// Replaces each $(Name) that is known.
    [[nodiscard]] std::string expand(std::string text) const
    {
        for (const auto& [name, value] : properties_) {
            const std::string use = "$(" + name + ")";
            for (std::size_t at = 0; (at = text.find(use, at)) != std::string::npos; at += value.size()) {
                text.replace(at, use.size(), value);
            }
        }
        return text;
    }

    /// A conditional property is taken as a default, which is what most are.
    void read_property(pugi::xml_node property)
    {
        const std::string name = property.name();
        if (!is_conditional(property) || !properties_.contains(name)) {
            std::string value = expand(property.text().get());
            properties_[name] = std::move(value);
        } else if (name == "DefineConstants") {
            warn(property, "a DefineConstants with a Condition is not applied to scripts", "remove the Condition");
        }
    }

    void read_item(pugi::xml_node item)
    {
        const std::string_view kind = item.name();
        const std::string include = item.attribute("Include").value();
        if (kind == "Reference") {
            const char* hint = item.attribute("HintPath").as_string(item.child_value("HintPath"));
            for (const std::string& path : split_item_list(expand(*hint != 0 ? hint : include))) {
                add_reference(item, path);
            }
        } else if (kind == "PackageReference" || kind == "ProjectReference") {
            warn(item, fmt::format("the {} to {} is not followed", kind, include),
                 "name its .dll instead, as in <Reference Include=\"libs/Name.dll\" />");
        }
    }

    void add_reference(pugi::xml_node item, std::string written)
    {
        std::ranges::replace(written, '\\', '/');
        const fs::path file = (folder_ / written).lexically_normal();
        // A name without a file is the framework's.
        if (!has_file_extension(file, ".dll") || is_provided_by_host(options_, file)) {
            return;
        }
        if (file.stem() == "*") {
            std::ranges::move(list_files(file.parent_path(), ".dll"), std::back_inserter(sources_.references));
            return;
        }
        sources_.references.push_back(file);
        if (std::error_code ignored; !fs::is_regular_file(file, ignored)) {
            sources_.problems.error(place(item.offset_debug()),
                                    fmt::format("the referenced assembly {} does not exist", file.string()),
                                    "build it, or correct the path");
        }
    }

    fs::path file_;
    fs::path folder_;
    const CodeOptions& options_;
    Sources& sources_;
    std::string text_;
    std::map<std::string, std::string> properties_;
};

} // namespace

void read_project_files(const CodeOptions& options, Sources& sources)
{
    for (const fs::path& file : list_files(options.project, ".csproj")) {
        ProjectFileReader(file, options, sources).read();
    }
    std::ranges::sort(sources.references);
    sources.references.erase(std::ranges::unique(sources.references).begin(), sources.references.end());
}

} // namespace creator::scripting
