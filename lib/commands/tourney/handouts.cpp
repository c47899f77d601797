#include "lib/tournament/handouts.hpp"

#include <fmt/format.h>

#include "lib/commands/tourney/commands.hpp"
#include "lib/messages/phrases.hpp"
#include "lib/terminal/diagnostic_printer.hpp"

namespace hexarena {

int write_handout_folders(const std::filesystem::path& database, const OutputFile& folder) {
    Database open(database, Database::Access::read, print_notice);
    print_notice(fmt::format("Wrote {} into {}.", counted(write_handouts(open, folder), "folder"),
                             folder.path.string()));
    return 0;
}

} // namespace hexarena
