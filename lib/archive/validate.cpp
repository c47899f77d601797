#include "lib/archive/validate.hpp"

#include <ostream>

#include <fmt/core.h>

#include "formats/games/json_game.hpp"
#include "formats/text/diagnostic_printer.hpp"
#include "lib/source/source_reader.hpp"

namespace hexarena {
namespace {

std::string finding_json(const Diagnostic& finding) {
    const auto or_null = [](std::int64_t number) {
        return number > 0 ? std::to_string(number) : "null";
    };
    return fmt::format(
        R"({{"file":{},"line":{},"column":{},"game":{},"move":{},"severity":"{}","code":{},"message":{}}})",
        json_string(finding.file), finding.position.line, finding.position.column,
        or_null(finding.game), or_null(finding.move), name_of(finding.severity),
        json_string(finding.code), json_string(finding.message));
}

std::string summary_json(const SourceSummary& summary) {
    return fmt::format(
        R"({{"files":{},"games":{},"valid":{},"invalid":{},"errors":{},"warnings":{},)"
        R"("other_games":{},"unselected":{},"repeated":{},"skipped_files":{}}})",
        summary.files, summary.games + summary.invalid, summary.games, summary.invalid,
        summary.errors, summary.warnings, summary.other_games, summary.unselected, summary.repeated,
        summary.skipped_files);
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
    options.keep_positions = true;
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
