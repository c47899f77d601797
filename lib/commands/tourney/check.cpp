#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>

#include "formats/json/json_values.hpp"
#include "formats/text/unicode.hpp"
#include "lib/commands/tourney/commands.hpp"
#include "lib/engine/gtp/probe.hpp"

namespace hexarena {
namespace {

std::vector<std::string> size_names(const std::vector<BoardSize>& sizes) {
    return sizes | ranges::views::transform([](BoardSize size) { return to_string(size); }) |
           ranges::to_vector;
}

std::string listed_or(const std::vector<std::string>& items, std::string_view separator,
                      const std::string& fallback) {
    return items.empty() ? fallback : fmt::format("{}", fmt::join(items, separator));
}

std::string describe_swapping(const ProbeReport& report) {
    if (!report.swaps) {
        return "could not be tried";
    }
    return fmt::format(
        "{}; {}",
        *report.swaps ? "it swaps a centre opening"
                      : "it did not swap a centre opening, so it probably never swaps",
        report.faces_swap == true ? "it plays on after a swap" : "it did not play on after a swap");
}

nlohmann::ordered_json probe_json(const ProbeReport& report) {
    const auto maybe = [](std::optional<bool> answer) {
        return answer ? nlohmann::ordered_json(*answer) : nlohmann::ordered_json();
    };
    return {{"program", report.program},
            {"name", report.greeting.name},
            {"version", report.greeting.version},
            {"dialect", report.dialect},
            {"start_seconds", report.start_time.count()},
            {"sizes", size_names(report.sizes)},
            {"refused_sizes", size_names(report.refused_sizes)},
            {"swaps", maybe(report.swaps)},
            {"faces_swap", maybe(report.faces_swap)},
            {"clock_commands", report.clock_commands},
            {"variants", report.greeting.knows("hexarena-rules")},
            {"faults", report.faults},
            {"remarks", report.remarks}};
}

} // namespace

void write_probe_report(const ProbeReport& report, OutputFormat format, std::ostream& results) {
    if (format == OutputFormat::json) {
        results << json_text(probe_json(report)) << '\n';
        return;
    }
    const auto line = [&](std::string_view label, const std::string& text) {
        results << fmt::format("{:<10}{}\n", label, printable(text));
    };
    line("Engine", fmt::format("{} {} ({}), ready after {:.2f} s", report.greeting.name,
                               report.greeting.version, report.program, report.start_time.count()));
    line("Dialect", report.dialect);
    line("Sizes",
         fmt::format("accepts {}; refuses {}", listed_or(size_names(report.sizes), " ", "none"),
                     listed_or(size_names(report.refused_sizes), " ", "none of those tried")));
    line("Swap", describe_swapping(report));
    line("Clock", report.clock_commands.empty()
                      ? "it cannot be told its time, and can still lose on time"
                      : "it is told 60+1 as: " + listed_or(report.clock_commands, "; ", ""));
    line("Variants", report.greeting.knows("hexarena-rules") ? "it speaks hexarena-rules"
                                                             : "ordinary Hex only");
    for (const std::string& remark : report.remarks) {
        line("Remark", remark);
    }
    for (const std::string& fault : report.faults) {
        line("Fault", fault);
    }
    line("Verdict", report.faults.empty() ? "no protocol faults; it can play in a tournament"
                                          : "these faults would lose it games");
}

} // namespace hexarena
