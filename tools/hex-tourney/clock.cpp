#include <optional>

#include "lib/base/core/error.hpp"
#include "lib/event/run/requests.hpp"
#include "tools/common/command.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {

ToolCommand clock_command() {
    ToolCommand command("clock", 115, "Correct a clock of a game in progress",
                        "hex-tourney clock final.db 3 ezo --add 120 --reason 'the line was down'\n"
                        "hex-tourney clock final.db 3 mohex --set 600");
    const auto& database = add_database_argument(command);
    auto& request = command.keep<ClockRequest>();
    auto& added = command.keep<std::optional<double>>();
    auto& main_time = command.keep<std::optional<double>>();
    command.option("GAME", request.game, "INT", "Its number, as `status` lists it")->required();
    command.option("NAME", request.player, "TEXT", "The player, or `first` or `second`")
        ->required();
    command.option("--add", added, "SECONDS", "Add to the main time; a negative number takes away");
    command.option("--set", main_time, "SECONDS", "Set the main time")->excludes("--add");
    command.option("--reason", request.grounds, "TEXT", "Why; this is recorded");
    command.runs([&] {
        if (!added && !main_time) {
            throw UsageError("give --add SECONDS or --set SECONDS");
        }
        request.order = {Seconds(added ? *added : *main_time), main_time.has_value()};
        return submit_request(database, request);
    });
    return command;
}

} // namespace hexarena
