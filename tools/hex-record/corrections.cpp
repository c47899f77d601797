#include <string_view>

#include "formats/games/correction_sheet.hpp"
#include "formats/source/overwrite_checks.hpp"
#include "lib/base/core/error.hpp"
#include "tools/common/command.hpp"
#include "tools/common/files/output.hpp"
#include "tools/common/files/sources.hpp"
#include "tools/common/standard_output.hpp"

namespace hexarena {
namespace {

struct CorrectionsOptions {
    SourceOptions sources;
    OutputFile output;
    OutputFormat format = OutputFormat::csv;
};

int write_sheet(CorrectionsOptions& options) {
    if (options.output.names_file() && options.format != OutputFormat::csv) {
        throw UsageError("-o writes only csv, which is what --corrections reads");
    }
    // An earlier sheet may hold hours of typing.
    options.output.require_replaceable({"empty", [](std::string_view) { return false; }},
                                       options.sources.sources);
    options.sources.keep_positions = options.sources.keep_invalid = true;
    NewCorrectionSheet sheet;
    const SourceSummary summary = read_sources(options.sources, [&](const SourceGame& game) {
        sheet.add({game.file, game.number}, game.parsed);
    });
    const Table table = sheet.table();
    if (table.rows.empty()) {
        summary.fail_for_lack_of_games();
    }
    if (options.output.names_file()) {
        write_output(options.output, to_csv(table));
    } else {
        write_listing(table, options.format);
    }
    return summary.exit_status();
}

} // namespace

ToolCommand corrections_command() {
    ToolCommand command(
        "corrections", 60, "Write a sheet in which to fill in names, winners and dates",
        "hex-record corrections games/ -o sheet.csv\n"
        "hex-record convert games/ --corrections sheet.csv --to sgf -o archive.sgf");
    auto& options = command.runs(write_sheet);
    add_source_options(command, options.sources);
    command.output("-o,--output", options.output, "Write to this file, not to standard output");
    command.table_format(options.format);
    return command;
}

} // namespace hexarena
