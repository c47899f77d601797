#include "lib/engine/gtp/engine.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "lib/core/ascii.hpp"
#include "lib/engine/gtp/board_and_clock_commands.hpp"
#include "lib/hex/rules.hpp"
#include "lib/messages/phrases.hpp"
#include "lib/process/process.hpp"

namespace hexarena {
namespace {

std::vector<std::string> disadvantages_of(const Engine& engine, const Rules& rules,
                                          const TimeControl& time) {
    const std::string name = in_quotes(engine.spec().name);
    const Dialect& dialect = engine.dialect();
    std::vector<std::string> notes;
    if (rules.allows_swap() && dialect.swap == SwapHabit::replay) {
        notes.push_back(name +
                        " is not known to swap. It can face a swap, but is at a disadvantage "
                        "if it never swaps itself; hex-tourney check tries it.");
    }
    if (time.is_limited() &&
        commands_to_set_clock(dialect.clock, engine.greeting(), time).empty() &&
        !command_to_tell_time(dialect.clock, engine.greeting(), Clock(time), Colour::black)) {
        notes.push_back(name + " lists no clock command, so it is not told its time; it can still "
                               "lose on time.");
    } else if (dialect.clock == ClockStyle::gtp && time.is_limited() &&
               time.main + time.byoyomi < Seconds(1)) {
        notes.push_back(name + " is told whole seconds only, so it is told more time than it has.");
    }
    return notes;
}

} // namespace

Engine::Engine(std::unique_ptr<Channel> channel, EngineSpec spec, Transcript* transcript)
    : spec_(std::move(spec)), client_(std::move(channel), spec_.name, transcript) {}

Engine::Engine(const EngineSpec& spec, std::uint64_t seed, const Cancellation* cancellation,
               Transcript* transcript)
    : Engine(std::make_unique<Process>(with_seed(spec.launch, seed), cancellation), spec,
             transcript) {}

void Engine::greet(const TimeControl& control) {
    Deadline deadline(spec_.start_timeout);
    const auto answer_to = [&](const std::string& command) {
        const gtp::Reply reply = client_.ask(command, deadline);
        return reply.kind == gtp::Reply::Kind::success ? reply.text : "";
    };
    const auto first_line = [](const std::string& text) { return text.substr(0, text.find('\n')); };
    greeting_.name = first_line(answer_to("name"));
    greeting_.version = answer_to("version");
    const std::string listed = answer_to("list_commands");
    for (const std::string_view command : split_words(listed)) {
        greeting_.commands.emplace(command);
    }
    dialect_ = choose_dialect(greeting_, spec_.dialect);
    require_off_clock(commands_to_heed_clock(dialect_.clock, greeting_, control),
                      spec_.start_timeout);
    require_off_clock(spec_.setup, spec_.start_timeout);
    greeted_ = true;
}

void Engine::prepare(const Rules& rules, const TimeControl& control) {
    if (!greeted_) {
        greet(control);
    }
    if (!rules.variant.is_ordinary() && !greeting_.knows("hexarena-rules")) {
        throw PlayerFault(Reason::protocol,
                          fmt::format("cannot play the variant \"{}\": it does not list the "
                                      "command hexarena-rules",
                                      to_string(rules.variant)));
    }
    rules_ = rules;
    control_ = control;
    form_ = SwapForm::pieces;
    moves_known_ = 0;
    Commands commands;
    add_empty_board(commands, rules.size);
    require_off_clock(commands, spec_.start_timeout);
}

std::vector<std::string> Engine::try_out(const Rules& rules, const TimeControl& time) {
    prepare(rules, time);
    if (rules.allows_swap() && !rules.size.is_square() && dialect_.swap != SwapHabit::sides) {
        prepare({reflected(rules.size), rules.swap, rules.variant}, time);
    }
    return disadvantages_of(*this, rules, time);
}

Choice Engine::choose(const Turn& turn) {
    const Game& game = turn.game;
    Answer answer = ask_for_move(commands_to_catch_up(game), turn);
    const bool faces_swap = game.was_swapped() && game.moves().size() == 2;
    if (faces_swap && dialect_.swap == SwapHabit::replay &&
        read_move(answer.word, game) == Move::swap()) {
        // The engine sees one stone, and takes the swap to be still available. So it understands
        // swaps, and can be told of this one in its own word.
        answer = ask_for_move(commands_to_name_swap(game.moves().front().cell, answer.word), turn);
    }
    if (equals_ignoring_case(answer.word, "resign")) {
        return {std::nullopt, answer.spent};
    }
    const auto move = read_move(answer.word, game);
    if (!move) {
        throw PlayerFault(Reason::protocol,
                          fmt::format("answered \"genmove\" with {}, which is no move",
                                      quote_engine(answer.word)));
    }
    note_own_move(*move, answer.word);
    return {move, answer.spent};
}

Engine::Answer Engine::ask_for_move(Commands commands, const Turn& turn) {
    const Colour colour = translate(turn.game.colour_to_move());
    if (auto command = command_to_tell_time(dialect_.clock, greeting_, turn.clock, colour)) {
        commands.push_back(std::move(*command));
    }
    // To save a round trip, a single `play` may share a write with `genmove`, unless a clock could
    // be charged for it.
    if (control_.is_limited() || !dialect_.pipeline || commands.size() > 1) {
        const bool new_board = std::ranges::count(commands, "clear_board") > 0;
        constexpr Seconds least_timeout{2};
        const Seconds timeout = std::min(spec_.start_timeout, std::max(turn.limit, least_timeout));
        require_off_clock(commands, new_board ? spec_.start_timeout : timeout);
        commands.clear();
    }
    commands.push_back(std::string("genmove ") + gtp_letter(colour));
    Deadline deadline(turn.limit);
    std::string word = client_.require_timing_last(commands, deadline);
    if (word.find('\n') != word.npos) {
        word = move_among_lines(word, turn.game);
    }
    return {std::move(word), deadline.last_wake()};
}

/// Picks the move from a reply that also holds debug lines. Returns the whole reply unless exactly
/// one line is a move.
std::string Engine::move_among_lines(const std::string& reply, const Game& game) {
    std::vector<std::string_view> moves;
    for (const std::string_view line : split(reply, '\n')) {
        if (equals_ignoring_case(trim(line), "resign") || read_move(trim(line), game)) {
            moves.push_back(trim(line));
        } else {
            client_.note_stray_text(trim(line));
        }
    }
    return moves.size() == 1 ? std::string(moves.front()) : reply;
}

void Engine::catch_up(const Game& game) {
    require_off_clock(commands_to_catch_up(game), spec_.start_timeout);
}

std::optional<Move> Engine::read_move(std::string_view word, const Game& game) const {
    const BoardSize size = size_.value_or(game.rules().size);
    if (const auto cell = parse_vertex(word, dialect_.grid, size)) {
        return Move::stone(translated(*cell, form_));
    }
    const std::string lower = to_lower(word);
    if (lower == "swap" || lower == "swap-pieces" || lower == "swap-sides") {
        return Move::swap();
    }
    return lower == "pass" ? std::optional(Move::pass()) : std::nullopt;
}

void Engine::add_empty_board(Commands& commands, BoardSize size) {
    if (size_ != size) {
        commands.push_back(boardsize_command(size));
        size_ = size;
    }
    commands.emplace_back("clear_board");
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
    } else {
        commands.emplace_back("play w swap-pieces");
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
    size_ = rules_.size.is_square() ? size_ : std::nullopt;
    add_empty_board(commands, rules_.size);
    add_stone(commands, Colour::black, opening);
    commands.push_back("play w " + word);
    adopt_swap(equals_ignoring_case(word, "swap-sides") ? SwapForm::sides : SwapForm::pieces);
    return commands;
}

void Engine::note_own_move(Move move, std::string_view word) {
    if (move.is_swap() && dialect_.swap == SwapHabit::replay) {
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

void Engine::require_off_clock(const Commands& commands, Seconds limit) {
    Deadline deadline(limit);
    client_.require(commands, dialect_.pipeline, deadline);
}

} // namespace hexarena
