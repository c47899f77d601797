#include <cstdint>
#include <ostream>
#include <string>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "formats/source/source_reader.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/commands/record/commands.hpp"
#include "lib/terminal/diagnostic_printer.hpp"

namespace hexarena {
namespace {

std::string finding_json(const Diagnostic& finding) {
    using Json = nlohmann::ordered_json;
    const auto or_null = [](std::int64_t number) { return number > 0 ? Json(number) : Json(); };
    return json_text(Json{{"file", finding.file},
                          {"line", finding.position.line},
                          {"column", finding.position.column},
                          {"game", or_null(finding.game)},
                          {"move", or_null(finding.move)},
                          {"severity", name_of(finding.severity)},
                          {"code", finding.code},
                          {"message", finding.message}});
}

std::string summary_json(const SourceSummary& summary) {
    return json_text(nlohmann::ordered_json{{"files", summary.files},
                                            {"games", summary.games + summary.invalid},
                                            {"valid", summary.games},
                                            {"invalid", summary.invalid},
                                            {"errors", summary.errors},
                                            {"warnings", summary.warnings},
                                            {"other_games", summary.other_games},
                                            {"unselected", summary.unselected},
                                            {"repeated", summary.repeated},
                                            {"skipped_files", summary.skipped_files}});
}

std::string summary_text(SourceSummary summary) {
    std::string text = fmt::format("{} in {}: {} valid, {} invalid; {}, {}.\n",
                                   counted(summary.games + summary.invalid, "game"),
                                   counted(summary.files, "file"), with_commas(summary.games),
                                   with_commas(summary.invalid), counted(summary.errors, "error"),
                                   counted(summary.warnings, "warning"));
    summary.invalid = 0;
    return summary.left_out().empty() ? text : text + "Skipped: " + summary.left_out() + ".\n";
}

} // namespace

int validate_sources(SourceOptions options, OutputFormat format, std::ostream& out) {
    options.keep_positions = options.only_counts = true;
    const auto ignore = [](const SourceGame&) {};
    if (format == OutputFormat::json) {
        const char* separator = "\n";
        SourceReader reader(options, [&](const Diagnostic& finding) {
            out << separator << finding_json(finding);
            separator = ",\n";
        });
        out << R"({"findings":[)";
        reader.read(ignore);
        out << "],\n\"summary\":" << summary_json(reader.summary()) << "}\n";
        return reader.summary().exit_status();
    }
    DiagnosticPrinter printer(!options.all_findings);
    SourceReader reader(options, printer.sink());
    reader.read(ignore);
    printer.finish();
    out << summary_text(reader.summary());
    return reader.summary().exit_status();
}

} // namespace hexarena
