#include "lib/event/run/handouts.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/options.hpp"
#include "tools/common/program.hpp"

namespace hexarena {
namespace {

struct HandoutsOptions {
    std::filesystem::path database;
    OutputFile folder;
};

void add_handouts_options(CLI::App& command, HandoutsOptions& options) {
    add_database_argument(command, options.database);
    command.add_option("-o,--output", options.folder.path, "Gets a folder for each entrant")
        ->type_name("FOLDER")
        ->required();
    add_force_option(command, {&options.folder.is_forced});
}

int write_handout_folders(const HandoutsOptions& options) {
    const auto& [database, folder] = options;
    Database open(database, Database::Access::read, print_notice);
    print_notice(fmt::format("Wrote {} into {}.", counted(write_handouts(open, folder), "folder"),
                             folder.path.string()));
    return 0;
}

} // namespace

ToolCommand handouts_command() {
    return {.name = "handouts",
            .place = 50,
            .summary = "Give each entrant a folder with its summary, its games and its faults",
            .examples = "hex-tourney handouts class.db -o handouts",
            .define = options_and_work(add_handouts_options, write_handout_folders)};
}

} // namespace hexarena
