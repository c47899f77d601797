#include <iostream>

#include "formats/source/conversion.hpp"
#include "lib/base/messages/phrases.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/files/conversion_options.hpp"
#include "tools/common/files/output.hpp"
#include "tools/common/terminal.hpp"

namespace hexarena {
namespace {

int convert_sources(const Conversion& conversion) {
    if (conversion.makes_arrays && !conversion.output.names_file() && is_terminal(Stream::output)) {
        throw UsageError("npz is not text; name a file with -o");
    }
    DiagnosticPrinter printer(!conversion.sources.all_findings);
    const Converted converted = convert(conversion, printer.sink(), print_bytes);
    printer.finish();
    if (!converted.losses.empty()) {
        std::cerr << "warning: " << converted.losses << " [lossy]\n";
    }
    if (const std::string left_out = converted.summary.left_out(); !left_out.empty()) {
        std::cerr << "Wrote " << counted(converted.games, "game") << ". Left out: " << left_out
                  << ".\n";
    }
    return converted.summary.exit_status();
}

} // namespace

ToolCommand convert_command() {
    ToolCommand command("convert", 20, "Write games in another format",
                        "hex-record convert export.txt --to sgf -o games.sgf\n"
                        "hex-record convert games/ --player ada --unique --to jsonl\n"
                        "hex-record convert league.db --to sgf --split -o games/\n"
                        "hex-record convert games/ --board 11 --to npz --canonical -o train.npz");
    add_conversion_options(command, command.runs(convert_sources));
    return command;
}

} // namespace hexarena
