#include "lib/engines/agent.hpp"

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/random.hpp"
#include "lib/engines/program.hpp"

namespace hexarena {
namespace {

/// The game without the swap rule that has the position of a swapped one, as `SideSwapView` sees
/// it.
Game as_never_swapped(const Game& game) {
    std::vector<Move> moves = SideSwapView(game).moves;
    std::erase(moves, Move::swap());
    Rules rules = game.rules();
    rules.swap = false;
    return {rules, moves};
}

} // namespace

void Agent::prepare(const Rules& rules, const TimeControl& /*control*/) {
    if (const auto obstacle = protocol().obstacle_to(rules)) {
        throw PlayerFault(Reason::protocol, *obstacle);
    }
    rules_ = rules;
    hides_swap_ = has_met_swap_ = false;
    begin_game();
}

void Agent::begin_game() {
    if (!outlives_game()) {
        end_process();
    }
    moves_known_ = 0;
    on_clock_start_ = nullptr;
    get_ready();
    if (process_) {
        process_->process().pause();
    }
}

Choice Agent::choose(const Turn& turn) {
    if (!spec().knows_swap && turn.game.was_swapped() && !std::exchange(has_met_swap_, true)) {
        hides_swap_ = true;
        if (moves_known_ > 0) {
            begin_game();
        }
    }
    if (!hides_swap_) {
        return ask_awake(turn);
    }
    Choice choice = ask_awake({as_never_swapped(turn.game), turn.clock, turn.limit,
                               turn.wants_evaluation, turn.on_clock_start});
    if (choice.move == Move::swap() && turn.game.moves().back().is_swap()) {
        // It takes the swap to be still available, and only the truth can tell it otherwise.
        hides_swap_ = false;
        begin_game();
        return ask_awake(turn);
    }
    if (choice.move) {
        choice.move = SideSwapView(turn.game).in_game(*choice.move);
    }
    return choice;
}

Choice Agent::ask_awake(const Turn& turn) {
    if (process_) {
        process_->process().resume();
    }
    on_clock_start_ = turn.on_clock_start;
    const Choice choice = ask(turn);
    moves_known_ = turn.game.moves().size() + 1;
    if (process_) {
        process_->process().pause();
    }
    return choice;
}

void Agent::see_end(const Game& game) {
    if (!process_ || outlives_game()) {
        return;
    }
    // Many agents crash when their input ends, which is no fault and must not hide a real one.
    const std::string errors = error_tail();
    try {
        process_->process().resume();
        tell_end(hides_swap_ ? as_never_swapped(game) : game);
        constexpr Seconds time_to_tidy_up{0.2};
        process_->process().finish(time_to_tidy_up);
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the game is over, and must be kept
    }
    end_process();
    earlier_errors_ = errors;
}

std::vector<std::string> Agent::try_out(const Rules& rules, const TimeControl& time) {
    // An agent that fails at its first move is left to lose its games, unless the board is to
    // blame. Such failures come at once, so there is no need to wait for a long search.
    constexpr Seconds time_to_fail{2};
    const int side = protocol().abilities.usual_side;
    const Rules usual{{side, side}, rules.swap};
    if (side == 0 || rules.size == usual.size) {
        fault_of_first_move(rules, time, Seconds(0));
    } else if (const auto fault = fault_of_first_move(rules, time, time_to_fail)) {
        const std::string errors = error_tail();
        if (!fault_of_first_move(usual, time, time_to_fail)) {
            earlier_errors_ = errors;
            throw PlayerFault(Reason::protocol,
                              fmt::format("plays on {} but not on {}, where it {}",
                                          to_string(usual.size), to_string(rules.size), *fault),
                              FaultKind::unusual_board);
        }
    }
    return {};
}

/// Being slow is no fault here. A `StartFault`, and any fault in getting ready, is thrown.
std::optional<std::string> Agent::fault_of_first_move(const Rules& rules, const TimeControl& time,
                                                      Seconds limit) {
    prepare(rules, time);
    const Game game(rules);
    std::optional<std::string> found;
    try {
        ask({game, Clock(time), limit});
    } catch (const StartFault&) {
        throw;
    } catch (const PlayerFault& fault) {
        found = fault.reason() == Reason::time ? found : fault.what();
    }
    end_process();
    return found;
}

std::string Agent::error_tail() {
    const std::string text = earlier_errors_ + (process_ ? process_->process().error_tail() : "");
    return text.substr(text.size() - std::min(text.size(), TailReader::kept));
}

void Agent::forget_errors() {
    earlier_errors_.clear();
    if (process_) {
        process_->process().forget_errors();
    }
}

std::optional<ResourceUse> Agent::take_usage() {
    const ResourceUse present = process_ ? process_->process().usage() : ResourceUse();
    const Seconds total = earlier_usage_.processor + present.processor;
    return ResourceUse{
        total - std::exchange(reported_time_, total),
        std::max(std::exchange(earlier_usage_.peak_kilobytes, 0), present.peak_kilobytes)};
}

double Agent::processors_wanted() {
    return process_ ? process_->process().processors_wanted() : earlier_processors_wanted_;
}

bool Agent::await_end(Seconds grace) {
    try {
        return !process_ || process_->process().finish(grace).has_value();
    } catch (const Error&) {
        return false;
    }
}

Launch Agent::next_launch() {
    seed_ = starts_ == 0 ? start_.seed : derive_seed(start_.seed, starts_);
    ++starts_;
    Launch launch = with_seed(start_.spec.launch, seed_);
    launch.environment.try_emplace("PYTHONUNBUFFERED", "1");
    launch.environment.try_emplace("PYTHONHASHSEED", "0"); // It decides the order of a set.
    if (runs_command_file(start_.spec)) {
        // The file is read by the entrant's own process, since it may be a link to anything.
        const std::string starter(embedded_script("python/hexarena_host/course_root.py"));
        launch.arguments.insert(launch.arguments.end() - 1, {"-I", "-c", starter});
        lend_scratch_folder(launch);
    }
    return launch;
}

void Agent::lend_scratch_folder(Launch& launch) {
    end_process();
    launch.environment["HEXARENA_SCRATCH"] =
        launch.confinement.sandbox ? "/tmp/hexarena-scratch" : scratch_.emplace().path().string();
}

AgentProcess& Agent::start_process(const Launch& launch) {
    end_process();
    has_been_asked_ = false;
    return process_.emplace(launch, start_);
}

void Agent::end_process() {
    if (!process_) {
        return;
    }
    const ResourceUse used = process_->process().usage();
    earlier_usage_ = {earlier_usage_.processor + used.processor,
                      std::max(earlier_usage_.peak_kilobytes, used.peak_kilobytes)};
    earlier_errors_ = error_tail();
    earlier_processors_wanted_ = processors_wanted();
    process_.reset();
}

Deadline Agent::start_clock(Seconds limit) const {
    if (on_clock_start_) {
        on_clock_start_();
    }
    return Deadline(limit);
}

std::pair<std::string, Seconds> Agent::exchange(std::string_view request, Seconds limit) {
    const bool is_first = !std::exchange(has_been_asked_, true);
    if (is_first) {
        process_->hand_over(request);
    } else {
        note_stray_text(process_->drop_unasked_text());
    }
    Deadline deadline = start_clock(limit);
    if (!is_first) {
        process_->send(request, deadline);
    }
    std::string line = process_->answer(deadline);
    return {std::move(line), deadline.last_wake()};
}

void Agent::note_stray_text(std::string_view line) {
    if (stray_text_.empty()) {
        stray_text_ = line;
    }
}

Move Agent::stone_named(std::optional<Cell> cell, std::string_view answer, BoardSize size) {
    if (!cell) {
        fail_as_no_move(answer);
    }
    if (!size.contains(*cell)) {
        throw PlayerFault(Reason::illegal_move,
                          fmt::format("answered {}, which is off the board", quote_engine(answer)));
    }
    return Move::stone(*cell);
}

void Agent::fail_as_no_move(std::string_view answer) {
    throw PlayerFault(Reason::protocol,
                      fmt::format("answered {}, which is no move", quote_engine(answer)));
}

SideSwapView::SideSwapView(const Game& game)
    : form(game.was_swapped() ? SwapForm::sides : SwapForm::pieces),
      board(game.was_swapped() ? game.board().swapped() : game.board()), moves(game.moves()),
      to_move(translated(game.colour_to_move(), form)) {
    for (std::size_t number = 2; number < moves.size(); ++number) {
        moves[number] = in_game(moves[number]); // A reflection is its own inverse.
    }
}

std::vector<Cell> SideSwapView::stones() const {
    std::vector<Cell> cells;
    for (const Move move : moves) {
        if (move.is_stone()) {
            cells.push_back(move.cell);
        }
    }
    return cells;
}

std::optional<Cell> parse_row_and_column(std::string_view text, char separator) {
    const std::size_t gap = text.find(separator);
    if (gap == text.npos) {
        return std::nullopt;
    }
    const auto row = parse_number<int>(trim(text.substr(0, gap)));
    const auto column = parse_number<int>(trim(text.substr(gap + 1)));
    return row && column ? std::optional(Cell{*column, *row}) : std::nullopt;
}

std::vector<std::string> rows_of(const Board& board, std::string_view marks) {
    std::vector<std::string> rows(board.size().rows, std::string(board.size().columns, marks[2]));
    for (const Colour colour : both_colours) {
        for (const Cell cell : board.cells_of(colour)) {
            rows[cell.y][cell.x] = marks[static_cast<std::size_t>(colour)];
        }
    }
    return rows;
}

} // namespace hexarena
