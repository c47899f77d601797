#include "lib/event/run/handouts.hpp"

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/commands/tourney/commands.hpp"
#include "lib/terminal/diagnostic_printer.hpp"

namespace hexarena {

int write_handout_folders(const std::filesystem::path& database, const OutputFile& folder) {
    Database open(database, Database::Access::read, print_notice);
    print_notice(fmt::format("Wrote {} into {}.", counted(write_handouts(open, folder), "folder"),
                             folder.path.string()));
    return 0;
}

} // namespace hexarena
