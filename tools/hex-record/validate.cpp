#include <cstdint>
#include <iostream>
#include <string>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "formats/source/source_reader.hpp"
#include "lib/base/messages/phrases.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/files/sources.hpp"

namespace hexarena {
namespace {

struct ValidateOptions {
    SourceOptions sources;
    OutputFormat format = OutputFormat::text;
};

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

/// As text, the findings go to standard error. As JSON, all of them go to standard output.
int validate_sources(ValidateOptions& options) {
    SourceOptions& sources = options.sources;
    sources.keep_positions = sources.only_counts = true;
    const auto ignore = [](const SourceGame&) {};
    if (options.format == OutputFormat::json) {
        const char* separator = "\n";
        SourceReader reader(sources, [&](const Diagnostic& finding) {
            std::cout << separator << finding_json(finding);
            separator = ",\n";
        });
        std::cout << R"({"findings":[)";
        reader.read(ignore);
        std::cout << "],\n\"summary\":" << summary_json(reader.summary()) << "}\n";
        return reader.summary().exit_status();
    }
    DiagnosticPrinter printer(!sources.all_findings);
    SourceReader reader(sources, printer.sink());
    reader.read(ignore);
    printer.finish();
    std::cout << summary_text(reader.summary());
    return reader.summary().exit_status();
}

} // namespace

ToolCommand validate_command() {
    ToolCommand command("validate", 10,
                        "Replay every branch of every record, and say what is wrong",
                        "hex-record validate games/ old.zip\nhex-record validate --strict --format "
                        "json game.sgf");
    auto& options = command.runs(validate_sources);
    add_source_options(command, options.sources);
    command.flag("--strict", options.sources.strict,
                 "Demand the SGF specification: producers' habits and repairs are errors");
    command.format(options.format);
    return command;
}

} // namespace hexarena
