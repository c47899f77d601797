// The members of `Engine` that keep the engine's board the same as ours.

#include <utility>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/engines/gtp/board_and_clock_commands.hpp"
#include "lib/engines/gtp/engine.hpp"
#include "lib/game/rules/rules.hpp"

namespace hexarena {

void Engine::add_empty_board(Commands& commands, BoardSize size) {
    if (size_ != size && dialect_.name == "openspiel" && greeting_.knows("game")) {
        // Its `boardsize` has no effect once the numbers of rows and columns have been set.
        commands.push_back("game " + openspiel_game(own_game_, size, rules_.allows_swap()));
    } else if (size_ != size && !dialect_.boardsize_clears) {
        commands.push_back(boardsize_command(size));
    }
    size_ = size;
    commands.push_back(dialect_.boardsize_clears
                           ? fmt::format("boardsize {} {}", size.columns, size.rows)
                           : "clear_board");
    if (greeting_.knows("hexarena-rules")) {
        commands.emplace_back(
            trim(fmt::format("hexarena-rules {}{}", rules_.allows_swap() ? "swap " : "",
                             to_string(rules_.variant))));
    }
    if (!dialect_.swap_switch.empty()) {
        commands.push_back(dialect_.swap_switch + (rules_.allows_swap() ? " 1" : " 0"));
    }
    for (std::string& command : commands_to_set_clock(dialect_.clock, greeting_, control_)) {
        commands.push_back(std::move(command));
    }
}

void Engine::add_swap(Commands& commands, Cell opening) {
    if (dialect_.swap == SwapHabit::replay) {
        commands.clear();
        add_empty_board(commands, reflected(rules_.size));
        add_stone(commands, Colour::white, reflected(opening));
    } else if (dialect_.swap == SwapHabit::exchange) {
        commands.clear();
        add_empty_board(commands, rules_.size);
        add_stone(commands, Colour::black, opening);
        adopt_swap(SwapForm::sides);
    } else if (dialect_.swaps_by_cell) {
        add_stone(commands, Colour::white, opening);
    } else {
        commands.emplace_back(dialect_.name == "openspiel" ? "play w swap" : "play w swap-pieces");
        adopt_swap(dialect_.swap == SwapHabit::sides ? SwapForm::sides : SwapForm::pieces);
    }
}

void Engine::add_stone(Commands& commands, Colour colour, Cell cell) const {
    commands.push_back(std::string("play ") + gtp_letter(translate(colour)) + ' ' +
                       to_vertex(translated(cell, form_), dialect_.grid, *size_));
}

Engine::Commands Engine::commands_to_catch_up(const Game& game) {
    Commands commands;
    // Passes are left out: many engines refuse them, and any colour may be asked to move.
    for (; moves_known_ < game.moves().size(); ++moves_known_) {
        const Move move = game.moves()[moves_known_];
        if (move.is_stone()) {
            add_stone(commands, both_colours[moves_known_ % 2], move.cell);
        } else if (move.is_swap()) {
            add_swap(commands, game.moves().front().cell);
        }
    }
    return commands;
}

Engine::Commands Engine::commands_to_name_swap(Cell opening, const std::string& word) {
    Commands commands;
    form_ = SwapForm::pieces;
    size_ = rules_.size.is_square() ? size_ : std::nullopt;
    add_empty_board(commands, rules_.size);
    add_stone(commands, Colour::black, opening);
    commands.push_back("play w " + word);
    adopt_swap(equals_ignoring_case(word, "swap-sides") ? SwapForm::sides : SwapForm::pieces);
    return commands;
}

void Engine::note_own_move(Move move, std::string_view word) {
    if (move.is_swap() && replays_swaps()) {
        // Its board is unknown after its own swap, so the next move sets the position up again.
        size_ = rules_.size.is_square() ? size_ : std::nullopt;
        return;
    }
    if (move.is_swap()) {
        const bool sides =
            dialect_.swap == SwapHabit::sides || equals_ignoring_case(word, "swap-sides");
        adopt_swap(sides ? SwapForm::sides : SwapForm::pieces);
    }
    ++moves_known_;
}

void Engine::adopt_swap(SwapForm form) {
    form_ = form;
    if (form == SwapForm::pieces) {
        size_ = reflected(rules_.size);
    }
}

/// The letter of an action such as `x(2,1)` depends on the position, so the engine is asked for it.
std::string Engine::as_worded(const std::string& command) {
    const std::size_t last_word = command.rfind(' ') + 1;
    const auto cell = parse_cell(command.substr(last_word));
    if (!names_actions_ || !command.starts_with("play ") || !cell) {
        return command;
    }
    const std::string actions = ask_off_clock("legal_actions");
    for (const std::string_view action : split_words(actions)) {
        if (parse_action_name(action) == cell) {
            return command.substr(0, last_word).append(action);
        }
    }
    return command;
}

} // namespace hexarena
