#include "lib/engines/entrants/check/examinee.hpp"

#include <algorithm>

#include "formats/text/unicode.hpp"
#include "lib/base/core/random.hpp"
#include "lib/engines/entrants/check/sides.hpp"
#include "lib/engines/entrants/protocol_fit.hpp"
#include "lib/engines/processor_queue.hpp"
#include "lib/engines/protocols.hpp"

namespace hexarena {
namespace {

/// An engine that swaps at the toss of a coin declines this many once in 4,000 checks.
constexpr std::size_t usual_offers = 12;

/// Plays at random, apart from its first move.
class CheckOpponent final : public Player {
public:
    CheckOpponent(Cell opening, bool swaps, std::uint64_t seed)
        : opening_(opening), swaps_(swaps), random_(seed) {}

    void prepare(const Rules& /*rules*/, const TimeControl& /*control*/) override {}

    Choice choose(const Turn& turn) override {
        const Game& game = turn.game;
        if (swaps_ && game.can_swap()) {
            return {Move::swap()};
        }
        if (game.moves().empty()) {
            return {Move::stone(opening_)};
        }
        const std::vector<Cell> cells = game.board().empty_cells();
        return {Move::stone(cells[random_.below(cells.size())])};
    }

private:
    Cell opening_;
    bool swaps_;
    Random random_;
};

/// A quick game has two moves of the engine's, and more while they take little time.
bool is_enough_for_quick_game(int own_moves, Seconds spent) {
    constexpr int fewest_own_moves = 2;
    constexpr int most_own_moves = 5;
    return own_moves >= (spent < Seconds(1) ? most_own_moves : fewest_own_moves);
}

} // namespace

Examinee::Examinee(const EngineSpec& spec, const GameTerms& terms, const CheckSetting& setting)
    : spec_(spec), terms_(terms), setting_(setting) {}

RunningEngine& Examinee::engine() {
    if (!engine_) {
        engine_ = start_engine(spec_, games_ + 1, setting_.cancellation);
        if (setting_.processors != nullptr && terms_.time[Seat::first].is_limited()) {
            queued_engine_ = std::make_unique<QueuedEngine>(*engine_, *setting_.processors,
                                                            *setting_.cancellation);
        }
    }
    return *engine_;
}

Player& Examinee::player() {
    RunningEngine& running = engine();
    return queued_engine_ ? *queued_engine_ : running;
}

CheckedGame Examinee::play(GameKind kind) {
    const bool is_tempted = kind == GameKind::second_after_centre;
    return referee(kind, is_tempted ? tempting_opening(0) : weak_opening(),
                   kind == GameKind::first ? terms_.opening : std::vector<Move>(),
                   [](const Game&) { return false; });
}

std::optional<CheckedGame> Examinee::play_after_own_swap() {
    std::optional<CheckedGame> game;
    const bool is_taken = tempt([&](Cell opening) {
        game = referee(GameKind::second_after_centre, opening, {}, [](const Game& so_far) {
            return so_far.moves().size() == 2 && !so_far.was_swapped();
        });
        return game->was_swapped() || game->has_fault();
    });
    return is_taken ? game : std::nullopt;
}

std::optional<CheckedGame> Examinee::find_fault_in_reply_to_swap() {
    for (std::size_t number = 0; number < usual_offers; ++number) {
        const Cell opening = tempting_opening(number);
        CheckedGame game = referee(GameKind::first_and_swapped, opening, {Move::stone(opening)},
                                   [](const Game& so_far) { return so_far.moves().size() == 3; });
        if (game.has_fault()) {
            return game;
        }
    }
    return std::nullopt;
}

bool Examinee::tempt(const std::function<bool(Cell opening)>& offer) {
    // An engine whose seed is the time in seconds tosses its coin only once a second.
    constexpr Seconds time_for_tosses{12};
    const std::size_t offers = swapped_opening_ ? 2 * usual_offers : usual_offers;
    const Deadline patience(swapped_opening_ ? time_for_tosses
                                             : std::min(time_for_tosses, time_in_games_));
    for (std::size_t count = 0; count < offers || patience.elapsed() < patience.limit(); ++count) {
        const std::size_t number = !swapped_opening_ ? count
                                   : count % 2 == 0  ? *swapped_opening_
                                                     : count / 2;
        if (offer(tempting_opening(number))) {
            swapped_opening_ = number;
            return true;
        }
    }
    return false;
}

CheckedGame Examinee::referee(GameKind kind, Cell opening, const std::vector<Move>& dictated,
                              const std::function<bool(const Game&)>& has_seen_enough) {
    const bool is_first = kind == GameKind::first || kind == GameKind::first_and_swapped;
    const Seat seat = is_first ? Seat::first : Seat::second;
    GameTerms terms = terms_;
    terms.time[Seat::second] = terms.time[Seat::first];
    terms.move_timeout[Seat::second] = terms.move_timeout[Seat::first];
    terms.opening = arranged_opening(dictated, spec_, {});

    CheckedGame game{.seat = seat};
    int own_moves = 0;
    Seconds spent{};
    const auto cut_short = [&](const Game& so_far, Seconds last_move) {
        spent += last_move;
        const std::size_t moves = so_far.moves().size();
        own_moves +=
            moves > terms.opening.size() && chooser_of(terms.rules, moves - 1) == seat ? 1 : 0;
        game.was_cut_short = has_seen_enough(so_far) ||
                             (setting_.is_quick && is_enough_for_quick_game(own_moves, spent));
        return game.was_cut_short ? std::optional(seat) : std::nullopt;
    };
    CheckOpponent opponent(opening, kind == GameKind::first_and_swapped, games_);
    PerSeat<Player*> players{{&opponent, &opponent}};
    begin_game();
    players[seat] = &player();
    game.played = referee_game(terms, players, cut_short, std::nullopt, nullptr);
    ++games_;
    time_in_games_ += spent;
    if (game.was_cut_short) {
        game.played.result.reset();
    }
    const Game whole(terms.rules, game.played.moves);
    game.wrong_sides = chance_of_wrong_sides(whole, seat);
    game.shows_own_sides = shows_own_sides(whole, seat);
    return game;
}

void Examinee::begin_game() {
    usage();
    engine().prepare(terms_.rules, terms_.time[Seat::first]);
}

std::optional<Move> Examinee::answer(const Game& game, Seconds limit) {
    const Clock clock(terms_.time[Seat::first]);
    const bool has_clock = clock.control().is_limited();
    const Seconds usual = std::min(clock.allowance() + terms_.margin,
                                   terms_.move_timeout[Seat::first].value_or(
                                       has_clock ? forever : GameTerms::default_move_timeout));
    const std::optional<Move> move = player().choose({game, clock, std::min(limit, usual)}).move;
    return move && !move->is_pass() && !game.check(*move) ? move : std::nullopt;
}

Cell Examinee::tempting_opening(std::size_t number) const {
    const auto [columns, rows] = terms_.rules.size;
    // The first lies off the long diagonal, on which a wrong reflection would not show.
    const std::array openings{Cell{columns / 2, std::max(0, rows / 2 - 1)},
                              Cell{columns / 2, rows / 2},
                              Cell{columns / 3, rows - 1 - rows / 3},
                              Cell{columns - 1 - columns / 4, rows / 4},
                              Cell{columns - 1, 0},
                              weak_opening()};
    return openings[number % openings.size()];
}

Cell Examinee::weak_opening() const {
    return {std::min(1, terms_.rules.size.columns - 1), 0};
}

std::string Examinee::error_tail() {
    return engine_ ? to_valid_utf8(engine_->error_tail()) : "";
}

ResourceUse Examinee::usage() {
    const ResourceUse used =
        engine_ ? engine_->take_usage().value_or(ResourceUse()) : ResourceUse();
    usage_ = {usage_.processor + used.processor,
              std::max(usage_.peak_kilobytes, used.peak_kilobytes)};
    return usage_;
}

void Examinee::stop() {
    usage();
    queued_engine_.reset();
    engine_.reset();
}

void Examinee::quit() {
    if (engine_) {
        engine_->quit();
    }
}

} // namespace hexarena
