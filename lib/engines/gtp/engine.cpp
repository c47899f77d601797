#include "lib/engines/gtp/engine.hpp"

#include <iterator>
#include <tuple>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/engines/gtp/board_and_clock_commands.hpp"
#include "lib/engines/gtp/detection.hpp"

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
    if (rules.allows_swap() && dialect.swap == SwapHabit::exchange) {
        notes.push_back(name + " can face a swap but never swaps, which is a disadvantage.");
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

std::unique_ptr<RunningEngine> start_gtp_engine(const EngineStart& start) {
    return std::make_unique<Engine>(
        std::make_unique<Process>(with_seed(start.spec.launch, start.seed), start.cancellation,
                                  start.guards),
        start.spec, start.transcript);
}

} // namespace

extern const Protocol gtp_protocol{"gtp",
                                   {.rectangles = true, .variants = true, .is_told_time = true},
                                   start_gtp_engine,
                                   {"genmove"}};

Engine::Engine(std::unique_ptr<Channel> channel, EngineSpec spec, Transcript* transcript)
    : spec_(std::move(spec)), client_(std::move(channel), spec_.name, transcript) {
    if (!spec_.knows_swap) {
        spec_.dialect.swap = SwapHabit::exchange;
    }
}

Engine::Engine(const EngineSpec& spec, std::uint64_t seed)
    : Engine(std::make_unique<Process>(with_seed(with_slot(spec, 0).launch, seed)),
             with_slot(spec, 0)) {}

void Engine::greet(const TimeControl& control) {
    std::tie(greeting_, dialect_) = greet_and_detect(client_, spec_);
    require_off_clock(commands_to_heed_clock(dialect_.clock, greeting_, control),
                      spec_.start_timeout);
    require_off_clock(spec_.setup, spec_.start_timeout);
    if (greeting_.knows("kata-genmove_analyze")) {
        kata_perspective_ = kata_win_rate_perspective(spec_.launch);
    }
    if (dialect_.name == "openspiel" && greeting_.knows("game")) {
        own_game_ = ask_off_clock("game");
    }
    if (greeting_.knows("mohex-search-statistics")) {
        client_.skip_lines_of_spaces();
        if (dialect_.clock == ClockStyle::benzene && control.is_limited()) {
            mohex_pace_.emplace(ask_off_clock("param_mohex"));
        }
    }
    greeted_ = true;
}

void Engine::change_setup(const std::vector<std::string>& setup) {
    throw_deferred_fault();
    if (mohex_pace_) {
        require_off_clock(mohex_pace_->commands_to_restore_setup(), spec_.start_timeout);
    }
    require_off_clock({std::ranges::mismatch(setup, spec_.setup).in1, setup.end()},
                      spec_.start_timeout);
    spec_.setup = setup;
    if (mohex_pace_) {
        mohex_pace_->note_setup(ask_off_clock("param_mohex"));
    }
}

void Engine::prepare(const Rules& rules, const TimeControl& control) {
    throw_deferred_fault();
    if (!greeted_) {
        greet(control);
    }
    if (!rules.variant.is_ordinary() && !greeting_.knows("hexarena-rules")) {
        throw PlayerFault(Reason::protocol,
                          fmt::format("cannot play the variant \"{}\": it does not list the "
                                      "command hexarena-rules",
                                      to_string(rules.variant)));
    }
    if (rules.allows_swap() != rules_.allows_swap() && !own_game_.empty()) {
        size_.reset();
    }
    rules_ = rules;
    control_ = control;
    if (!own_game_.empty() && !spec_.dialect.swap) {
        const std::string game =
            to_lower(openspiel_game(own_game_, rules.size, rules.allows_swap()));
        dialect_.swap =
            game.find("swap=true") != game.npos ? SwapHabit::pieces : SwapHabit::exchange;
    }
    form_ = SwapForm::pieces;
    moves_known_ = 0;
    if (mohex_pace_) {
        mohex_pace_->begin_game();
    }
    const bool is_new_size = size_ != rules.size;
    Commands commands;
    add_empty_board(commands, rules.size);
    require_off_clock(commands, spec_.start_timeout);
    if (const auto obstacle = is_new_size ? unspoken_obstacle_to(rules.size) : std::nullopt) {
        throw PlayerFault(Reason::protocol, *obstacle);
    }
    if (!std::exchange(has_tried_board_, true)) {
        try_board();
    }
    client_.channel().pause();
}

/// Finds out the habits that show only on a board, which must be empty.
void Engine::try_board() {
    names_actions_ = names_cells_as_actions(client_, greeting_, dialect_, spec_.start_timeout);
    dialect_.pipeline &= !names_actions_;
    if (dialect_.name == "gtp" && !spec_.dialect.base && !spec_.dialect.swap &&
        needs_black_first(client_, greeting_, spec_.start_timeout)) {
        dialect_.swap = SwapHabit::exchange;
    }
    if (dialect_.swaps_by_cell && !takes_swap_by_cell(client_, spec_.start_timeout)) {
        dialect_.swap = SwapHabit::exchange;
        dialect_.swaps_by_cell = false;
    }
    if (mohex_pace_) {
        require_off_clock(mohex_pace_->commands_to_warm_up(), spec_.start_timeout);
        hear_of_mohex_search();
        throw_deferred_fault();
        require_off_clock({"clear_board"}, spec_.start_timeout);
    }
}

/// Why it cannot play on a board that it has just accepted.
std::optional<std::string> Engine::unspoken_obstacle_to(BoardSize size) {
    return dialect_.name == "minizero"
               ? obstacle_to_minizero(client_, greeting_, size, spec_.start_timeout)
               : std::nullopt;
}

bool Engine::accepts_board(BoardSize size) {
    Commands commands;
    size_.reset();
    form_ = SwapForm::pieces;
    add_empty_board(commands, size);
    // An engine that ignores the second number, or the command, refuses the far corner.
    Commands corner;
    add_stone(corner, Colour::black, {size.columns - 1, size.rows - 1});
    size_.reset();
    const auto accepts = [this](const std::string& command) {
        Deadline deadline(spec_.start_timeout);
        return client_.ask(as_worded(command), deadline).kind == gtp::Reply::Kind::success;
    };
    return std::ranges::all_of(commands, accepts) && !unspoken_obstacle_to(size) &&
           accepts(corner.front());
}

std::optional<ResourceUse> Engine::take_usage() {
    constexpr std::chrono::milliseconds shortest_interval{50};
    const auto now = std::chrono::steady_clock::now();
    if (now - last_measured_ < shortest_interval) {
        return std::nullopt;
    }
    last_measured_ = now;
    ResourceUse used = client_.channel().usage();
    used.processor -= std::exchange(reported_time_, used.processor);
    return used;
}

bool Engine::is_resignation(std::string_view word) const {
    return equals_ignoring_case(word, "resign") ||
           (dialect_.pass_resigns && equals_ignoring_case(word, "pass"));
}

bool Engine::replays_swaps() const {
    return dialect_.swap == SwapHabit::replay || dialect_.swap == SwapHabit::exchange;
}

std::vector<std::string> Engine::try_out(const Rules& rules, const TimeControl& time) {
    prepare(rules, time);
    if (rules.allows_swap() && !rules.size.is_square() && dialect_.swap != SwapHabit::sides &&
        dialect_.swap != SwapHabit::exchange) {
        prepare({reflected(rules.size), rules.swap, rules.variant}, time);
    }
    return disadvantages_of(*this, rules, time);
}

Choice Engine::choose(const Turn& turn) {
    throw_deferred_fault();
    const Game& game = turn.game;
    Answer answer = ask_for_move(commands_to_catch_up(game), turn);
    const bool faces_swap = game.was_swapped() && game.moves().size() == 2;
    if (faces_swap && replays_swaps() && read_move(answer.word, game) == Move::swap()) {
        // The engine sees one stone, and takes the swap to be still available. So it understands
        // swaps, and can be told of this one in its own word.
        answer = ask_for_move(commands_to_name_swap(game.moves().front().cell, answer.word), turn);
    }
    if (dialect_.swaps_by_cell && game.moves().size() == 1 && !game.can_swap() &&
        read_move(answer.word, game) == Move::swap()) {
        // It cannot be told that there is no swap. Its board now holds the same position with the
        // sides exchanged, so it plays on as the other colour.
        adopt_swap(SwapForm::sides);
        answer = ask_for_move({}, turn);
    }
    const auto move = read_move(answer.word, game);
    if ((mohex_pace_ || turn.wants_evaluation) && move && move->is_stone()) {
        answer.mohex_statistics = hear_of_mohex_search();
    }
    const auto report =
        turn.wants_evaluation && move && move->is_stone() ? report_on(answer, game) : std::nullopt;
    client_.channel().pause();
    if (is_resignation(answer.word)) {
        return {std::nullopt, answer.spent};
    }
    if (!move) {
        throw PlayerFault(Reason::protocol,
                          fmt::format("answered \"genmove\" with {}, which is no move",
                                      quote_engine(answer.word)));
    }
    note_own_move(*move, answer.word);
    return {move, answer.spent,
            report ? std::optional(evaluation_in(*report, game)) : std::nullopt};
}

Engine::Answer Engine::ask_for_move(Commands commands, const Turn& turn) {
    const Colour colour = translate(turn.game.colour_to_move());
    if (auto command = command_to_tell_time(dialect_.clock, greeting_, turn.clock, colour)) {
        commands.push_back(std::move(*command));
    }
    if (mohex_pace_) {
        std::ranges::move(mohex_pace_->commands_before_move(turn.clock),
                          std::back_inserter(commands));
    }
    // To save a round trip, a single `play` may share a write with `genmove`, unless a clock could
    // be charged for it.
    if (control_.is_limited() || !dialect_.pipeline || commands.size() > 1) {
        const bool new_board = std::ranges::any_of(commands, [](const std::string& command) {
            return command == "clear_board" || command.starts_with("boardsize");
        });
        constexpr Seconds least_timeout{2};
        const Seconds timeout = std::min(spec_.start_timeout, std::max(turn.limit, least_timeout));
        if (!commands.empty()) {
            client_.channel().expect_quick_answer();
        }
        require_off_clock(commands, new_board ? spec_.start_timeout : timeout);
        commands.clear();
    }
    const bool analyses = greeting_.knows("kata-genmove_analyze") &&
                          (turn.wants_evaluation || dialect_.passes_when_winning);
    commands.push_back(analyses ? analysis_command(colour)
                                : std::string("genmove ") + gtp_letter(colour));
    turn.start_clock();
    Deadline deadline(turn.limit);
    std::string word = client_.require_timing_last(commands, deadline);
    if (analyses) {
        return {std::string(word_after("play", word)), deadline.last_wake(), word};
    }
    if (word.find('\n') != word.npos) {
        word = move_among_lines(word, turn.game);
    }
    return {std::move(word), deadline.last_wake()};
}

std::string Engine::analysis_command(Colour colour) const {
    const std::string command = fmt::format("kata-genmove_analyze {}", gtp_letter(colour));
    return dialect_.passes_when_winning
               ? fmt::format("{} avoid {} pass 1", command, gtp_letter(colour))
               : command;
}

void Engine::throw_deferred_fault() const {
    if (deferred_fault_) {
        throw *deferred_fault_;
    }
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
    if (const auto cell =
            names_actions_ ? parse_action_name(word) : parse_vertex(word, dialect_.grid, size)) {
        const std::vector<Move>& moves = game.moves();
        // Replaying a swap with the sides exchanged also leaves it with a lone Black stone.
        const bool sees_first_stone =
            form_ == SwapForm::pieces ? moves.size() == 1 : moves.size() == 2 && game.was_swapped();
        return dialect_.swaps_by_cell && sees_first_stone && moves.front() == Move::stone(*cell)
                   ? Move::swap()
                   : Move::stone(translated(*cell, form_));
    }
    const std::string lower = to_lower(word);
    if (lower == "swap" || lower == "swap-pieces" || lower == "swap-sides") {
        return Move::swap();
    }
    return lower == "pass" ? std::optional(Move::pass()) : std::nullopt;
}

void Engine::require_off_clock(const Commands& commands, Seconds limit) {
    Deadline deadline(limit);
    if (!names_actions_) {
        client_.require(commands, dialect_.pipeline, deadline);
        return;
    }
    for (const std::string& command : commands) {
        client_.require(std::array{as_worded(command)}, false, deadline);
    }
}

/// Returns an empty text if the engine refuses the command.
std::string Engine::ask_off_clock(const std::string& command) {
    Deadline deadline(spec_.start_timeout);
    const gtp::Reply reply = client_.ask(command, deadline);
    return reply.kind == gtp::Reply::Kind::success ? reply.text : "";
}

/// The same, but a fault is thrown only at the next turn, so that the move still counts.
std::string Engine::ask_after_move(const std::string& command) {
    try {
        return deferred_fault_ ? "" : ask_off_clock(command);
    } catch (const PlayerFault& fault) {
        deferred_fault_ = fault;
        return "";
    }
}

} // namespace hexarena
