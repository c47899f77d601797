#include "tools/common/position_options.hpp"

#include <climits>

#include "tools/common/source_options.hpp"

namespace hexarena {

void add_position_options(CLI::App& command, PositionChoice& choice) {
    add_source_options(command, choice.sources);
    command.add_option("--game", choice.game, "Which of the selected games, from 1")
        ->check(CLI::Range(1, INT_MAX).description(""))
        ->type_name("N");
    command.add_option("--move", choice.move, "The position after this many moves, not the last")
        ->check(CLI::Range(0, INT_MAX).description(""))
        ->type_name("N");
}

} // namespace hexarena
