#include "lib/event/run/handouts.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {

ToolCommand handouts_command() {
    ToolCommand command("handouts", 50,
                        "Give each entrant a folder with its summary, its games and its faults",
                        "hex-tourney handouts class.db -o handouts");
    const auto& database = add_database_argument(command);
    auto& folder = command.keep<OutputFile>();
    command.output("-o,--output", folder, "Gets a folder for each entrant")
        ->type_name("FOLDER")
        ->required();
    auto& names_classmates = command.keep(false);
    command.flag("--names", names_classmates, "Name the classmates whom each entrant played");
    command.runs([&] {
        Database open(database, Database::Access::read, print_notice);
        print_notice(fmt::format("Wrote {} into {}.",
                                 counted(write_handouts(open, folder, names_classmates), "folder"),
                                 folder.path.string()));
        return 0;
    });
    return command;
}

} // namespace hexarena
