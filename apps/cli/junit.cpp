#include "cli/junit.hpp"

#include <creator/terminal.hpp>

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

namespace creator::cli {
namespace {

void sum_up(pugi::xml_node node, std::span<const TestRecord> records)
{
    double seconds = 0;
    for (const TestRecord& record : records) {
        seconds += record.seconds;
    }
    node.append_attribute("tests") = records.size();
    node.append_attribute("failures") = std::ranges::count(records, false, &TestRecord::passed);
    node.append_attribute("errors") = 0;
    node.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();
}

void add_case(pugi::xml_node suite, const TestRecord& record)
{
    pugi::xml_node node = suite.append_child("testcase");
    node.append_attribute("classname") = record.test.script.c_str();
    node.append_attribute("name") = record.test.method.c_str();
    node.append_attribute("file") = printable(record.test.where.file).c_str();
    node.append_attribute("line") = record.test.where.line;
    node.append_attribute("time") = fmt::format("{:.3f}", record.seconds).c_str();
    if (!record.passed) {
        pugi::xml_node failure = node.append_child("failure");
        failure.append_attribute("message") = printable(record.failure.cause).c_str();
        failure.text() = record.diagnostics.c_str();
    }
    if (!record.output.empty()) {
        node.append_child("system-out").text() = record.output.c_str();
    }
    if (record.passed && !record.diagnostics.empty()) {
        node.append_child("system-err").text() = record.diagnostics.c_str();
    }
}

} // namespace

std::string junit_xml(std::span<const TestRecord> records)
{
    pugi::xml_document document;
    pugi::xml_node all = document.append_child("testsuites");
    sum_up(all, records);
    for (auto first = records.begin(); first != records.end();) {
        const auto end = std::find_if(first, records.end(),
                                      [&](const TestRecord& other) { return other.test.script != first->test.script; });
        pugi::xml_node suite = all.append_child("testsuite");
        suite.append_attribute("name") = first->test.script.c_str();
        sum_up(suite, {first, end});
        for (; first != end; ++first) {
            add_case(suite, *first);
        }
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

} // namespace creator::cli
