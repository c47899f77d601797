#include "tools/common/position_options.hpp"

#include <climits>

#include "tools/common/source_options.hpp"
#include "tools/common/value_options.hpp"

namespace hexarena {

void add_position_options(CLI::App& command, PositionChoice& choice) {
    add_source_options(command, choice.sources);
    add_number(command, "--game", choice.game, 1, INT_MAX, "N",
               "Which of the selected games, from 1");
    add_number(command, "--move", choice.move, 0, INT_MAX, "N",
               "The position after this many moves, not the last");
}

} // namespace hexarena
