#include "lib/play/referee.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "lib/core/keywords.hpp"

namespace hexarena {
namespace {

class Referee {
public:
    Referee(const GameTerms& terms, PerSeat<Player*> players)
        : terms_(terms), players_(players), game_(terms.rules, terms.opening),
          clocks_{{Clock(terms.time[Seat::first]), Clock(terms.time[Seat::second])}},
          seconds_(terms.opening.size()) {}

    PlayedGame run(const Adjudication& adjudicate) {
        while (!game_.is_over()) {
            if (ends_with_two_passes(game_)) {
                return end(std::nullopt, "both players passed");
            }
            if (const auto proven = adjudicate ? adjudicate(game_) : std::nullopt) {
                return end(Result{*proven, Reason::adjudication});
            }
            const Seat mover = game_.seat_to_move();
            try {
                if (!take_turn(mover)) {
                    return end(Result{other(mover), Reason::resignation});
                }
            } catch (const PlayerFault& fault) {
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
        const Seconds limit = limit_for(mover);
        const auto [move, spent] = players_[mover]->choose({game_, clocks_[mover], limit});
        if (spent > limit) {
            throw PlayerFault(Reason::time, fmt::format("took {:.3f} s with {:.3f} s allowed",
                                                        spent.count(), limit.count()));
        }
        if (!move || (move->is_pass() && terms_.pass == PassPolicy::resign)) {
            return false;
        }
        if (move->is_pass() && terms_.pass == PassPolicy::illegal) {
            throw PlayerFault(Reason::illegal_move, "passed, which is not allowed");
        }
        if (const auto violation = game_.check(*move)) {
            throw PlayerFault(
                Reason::illegal_move,
                fmt::format("played {}, which {}", to_string(*move), describe(*violation)));
        }
        game_.play(*move);
        clocks_[mover].charge(spent);
        seconds_.push_back(static_cast<float>(spent.count()));
        return true;
    }

    Seconds limit_for(Seat mover) const {
        const Seconds fallback =
            terms_.time[mover].is_limited() ? forever : GameTerms::default_move_timeout;
        return std::min(clocks_[mover].allowance() + terms_.margin,
                        terms_.move_timeout[mover].value_or(fallback));
    }

    PlayedGame end(std::optional<Result> result, std::string detail = {}) {
        for (Player* player : players_.values) {
            player->see_end(game_);
        }
        return {game_.moves(), std::move(seconds_), result, std::move(detail)};
    }

    const GameTerms& terms_;
    PerSeat<Player*> players_;
    Game game_;
    PerSeat<Clock> clocks_;
    std::vector<float> seconds_;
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

bool ends_with_two_passes(const Game& game) {
    const std::vector<Move>& moves = game.moves();
    return moves.size() >= 2 && moves.back().is_pass() && moves.rbegin()[1].is_pass();
}

PlayedGame referee_game(const GameTerms& terms, PerSeat<Player*> players,
                        const Adjudication& adjudicate) {
    return Referee(terms, players).run(adjudicate);
}

} // namespace hexarena
