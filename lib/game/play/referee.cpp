#include "lib/game/play/referee.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "lib/base/core/keywords.hpp"

namespace hexarena {
namespace {

/// `clock` is the mover's, with the time that the move has taken so far deducted.
Seconds limit_for(const GameTerms& terms, Seat mover, const Clock& clock) {
    const Seconds fallback =
        terms.time[mover].is_limited() ? forever : GameTerms::default_move_timeout;
    return std::min(clock.allowance() + terms.margin, terms.move_timeout[mover].value_or(fallback));
}

PerSeat<Clock> running_clocks(const PlayedGame& game, const GameTerms& terms) {
    PerSeat<Clock> clocks = game.clocks(terms);
    clocks[chooser_of(terms.rules, game.moves.size())].deduct(game.thinking);
    return clocks;
}

class Referee {
public:
    Referee(const GameTerms& terms, PerSeat<Player*> players,
            const std::optional<PlayedGame>& saved, GameWatcher* watcher)
        : terms_(terms), players_(players), watcher_(watcher),
          progress_(saved ? *saved : PlayedGame::at_start_of(terms)),
          game_(terms.rules, progress_.moves), clocks_(progress_.clocks(terms)) {
        is_resuming_.values.fill(progress_.moves.size() > terms.opening.size() &&
                                 !progress_.is_directed);
    }

    PlayedGame run(const TimedAdjudication& adjudicate) {
        while (!game_.is_over()) {
            if (ends_with_two_passes(game_)) {
                return end(std::nullopt, "both players passed");
            }
            const Seconds last_move(progress_.seconds.empty() ? 0 : progress_.seconds.back());
            if (const auto proven = adjudicate ? adjudicate(game_, last_move) : std::nullopt) {
                return end(Result{*proven, Reason::adjudication});
            }
            const Seat mover = game_.seat_to_move();
            try {
                if (!take_turn(mover)) {
                    return end(Result{other(mover), Reason::resignation});
                }
            } catch (const MoveBegunAgain& again) {
                progress_.thinking = again.thinking;
            } catch (const PlayerFault& fault) {
                const bool ran_out_of_time = fault.reason() == Reason::time && has_clock_started_;
                if (is_resuming_[mover] && !ran_out_of_time) {
                    throw CannotResume(mover, fault.what());
                }
                progress_.fault = fault.kind();
                return end(Result{other(mover), fault.reason()}, fault.what());
            }
        }
        if (const auto winner = game_.winner()) {
            return end(Result{*winner, Reason::connection});
        }
        return end(std::nullopt, "the stones ran out");
    }

private:
    /// Returns false if the mover resigns. Throws `PlayerFault` for a late or illegal move.
    bool take_turn(Seat mover) {
        if (watcher_ != nullptr) {
            watcher_->before_turn();
        }
        has_clock_started_ = false;
        const Clock clock = corrected_clock(mover);
        const Seconds limit = limit_for(terms_, mover, clock);
        const auto [move, spent, evaluation] = players_[mover]->choose(
            {game_, clock, limit, terms_.evaluations, [this, limit] { start_clock(limit); }});
        has_clock_started_ = true;
        if (const Seconds allowed = limit_for(terms_, mover, corrected_clock(mover));
            spent > allowed) {
            throw late_move(spent, allowed);
        }
        if (!move || (move->is_pass() && terms_.pass == PassPolicy::resign)) {
            return false;
        }
        if (move->is_pass() && terms_.pass == PassPolicy::illegal) {
            throw PlayerFault(Reason::illegal_move, "passed, which is not allowed",
                              FaultKind::forbidden_pass);
        }
        if (const auto violation = game_.check(*move)) {
            throw PlayerFault(
                Reason::illegal_move,
                fmt::format("played {}, which {}", to_string(*move), describe(*violation)));
        }
        game_.play(*move);
        is_resuming_[mover] = false;
        const Seconds whole = progress_.thinking + spent;
        clocks_[mover].charge(whole);
        progress_.add(*move, whole, evaluation);
        if (watcher_ != nullptr) {
            watcher_->on_move(*move, whole, evaluation);
        }
        return true;
    }

    void start_clock(Seconds limit) {
        has_clock_started_ = true;
        if (watcher_ != nullptr) {
            watcher_->on_clock_start(limit);
        }
    }

    void take_corrections() {
        if (auto made = watcher_ != nullptr ? watcher_->corrections() : progress_.corrections;
            made != progress_.corrections) {
            progress_.corrections = std::move(made);
            clocks_ = progress_.clocks(terms_);
        }
    }

    /// The mover's clock as the turn began, with all corrections up to now.
    Clock corrected_clock(Seat mover) {
        take_corrections();
        Clock clock = clocks_[mover];
        clock.deduct(progress_.thinking);
        return clock;
    }

    PlayedGame end(std::optional<Result> result, std::string detail = {}) {
        for (Player* player : players_.values) {
            player->see_end(game_);
        }
        if (terms_.evaluations) {
            progress_.evaluations.resize(progress_.moves.size());
        }
        take_corrections();
        progress_.result = result;
        progress_.detail = std::move(detail);
        progress_.thinking = Seconds(0);
        return std::move(progress_);
    }

    const GameTerms& terms_;
    PerSeat<Player*> players_;
    GameWatcher* watcher_;
    PlayedGame progress_;
    Game game_;
    PerSeat<Clock> clocks_;
    PerSeat<bool> is_resuming_; ///< It has not moved since the game was taken up from saved moves.
    bool has_clock_started_ = false; ///< In the present turn.
};

} // namespace

std::vector<std::string> pass_policy_names() {
    return {"illegal", "resign", "allow"};
}

std::string name_of(PassPolicy policy) {
    return pass_policy_names()[static_cast<std::size_t>(policy)];
}

std::optional<PassPolicy> parse_pass_policy(std::string_view name) {
    return enumerator_named<PassPolicy>(name, pass_policy_names());
}

PlayedGame PlayedGame::at_start_of(const GameTerms& terms) {
    return {terms.opening, std::vector<float>(terms.opening.size())};
}

void PlayedGame::add(Move move, Seconds spent, const std::optional<Evaluation>& evaluation) {
    moves.push_back(move);
    seconds.push_back(static_cast<float>(spent.count()));
    thinking = Seconds(0);
    if (evaluation || !evaluations.empty()) {
        evaluations.resize(moves.size());
        evaluations.back() = evaluation;
    }
}

PerSeat<Clock> PlayedGame::clocks(const GameTerms& terms) const {
    PerSeat<Clock> both{{Clock(terms.time[Seat::first]), Clock(terms.time[Seat::second])}};
    auto correction = corrections.begin();
    for (std::size_t number = terms.opening.size();; ++number) {
        for (; correction != corrections.end() && correction->moves <= number; ++correction) {
            both[correction->seat].deduct(-correction->added);
        }
        if (number >= seconds.size()) {
            return both;
        }
        both[chooser_of(terms.rules, number)].charge(Seconds(seconds[number]));
    }
}

PerSeat<std::optional<Seconds>> PlayedGame::shown_clocks(const GameTerms& terms) const {
    const PerSeat<Clock> both = running_clocks(*this, terms);
    PerSeat<std::optional<Seconds>> shown;
    for (const Seat seat : both_seats) {
        if (terms.time[seat].is_limited()) {
            shown[seat] = both[seat].shown();
        }
    }
    return shown;
}

Seconds PlayedGame::time_for_move(const GameTerms& terms) const {
    const Seat mover = chooser_of(terms.rules, moves.size());
    return limit_for(terms, mover, running_clocks(*this, terms)[mover]);
}

void PlayedGame::restart_move(const GameTerms& terms) {
    thinking = clocks(terms)[chooser_of(terms.rules, moves.size())].lasting_part_of(thinking);
}

void PlayedGame::correct_clock(const GameTerms& terms, Seat seat, ClockOrder order) {
    if (!terms.time[seat].is_limited()) {
        throw UsageError("that player has no clock");
    }
    const Seconds spent = seat == chooser_of(terms.rules, moves.size()) ? thinking : Seconds(0);
    const Clock clock = clocks(terms)[seat];
    const Seconds added =
        order.seconds - (order.is_new_main_time ? clock.main_time() - spent : Seconds(0));
    if (const Seconds left = clock.allowance() - spent;
        order.seconds < Seconds(0) && (order.is_new_main_time || left + added < Seconds(0))) {
        throw UsageError(
            fmt::format("a clock cannot have less than no time; it has {:.1f} s", left.count()));
    }
    corrections.push_back({moves.size(), seat, added, order.is_new_main_time ? spent : Seconds(0)});
}

PlayedGame PlayedGame::after_move(std::size_t count) const {
    PlayedGame earlier{
        .moves = moves, .seconds = seconds, .evaluations = evaluations, .corrections = corrections};
    earlier.moves.resize(count);
    earlier.seconds.resize(count);
    earlier.evaluations.resize(evaluations.empty() ? 0 : count);
    std::erase_if(earlier.corrections, [&](const auto& one) { return one.moves > count; });
    // The last setting of the clock has made up for any earlier one.
    bool is_last = true;
    for (ClockCorrection& correction : std::views::reverse(earlier.corrections)) {
        if (correction.moves == count && correction.refund > Seconds(0)) {
            const Seconds refund = std::exchange(correction.refund, Seconds(0));
            correction.added -= std::exchange(is_last, false) ? refund : Seconds(0);
        }
    }
    return earlier;
}

PlayerFault late_move(Seconds spent, Seconds limit) {
    return {Reason::time,
            fmt::format("took {:.3f} s with {:.3f} s allowed", spent.count(), limit.count())};
}

bool ends_with_two_passes(const Game& game) {
    const std::vector<Move>& moves = game.moves();
    return moves.size() >= 2 && moves.back().is_pass() && moves.rbegin()[1].is_pass();
}

PlayedGame referee_game(const GameTerms& terms, PerSeat<Player*> players,
                        const Adjudication& adjudicate) {
    const TimedAdjudication untimed = [&](const Game& game, Seconds) { return adjudicate(game); };
    return referee_game(terms, players, adjudicate ? untimed : nullptr, std::nullopt, nullptr);
}

PlayedGame referee_game(const GameTerms& terms, PerSeat<Player*> players,
                        const TimedAdjudication& adjudicate, const std::optional<PlayedGame>& saved,
                        GameWatcher* watcher) {
    return Referee(terms, players, saved, watcher).run(adjudicate);
}

} // namespace hexarena
