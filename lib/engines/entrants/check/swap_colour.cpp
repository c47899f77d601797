#include "lib/engines/entrants/check/swap_colour.hpp"

#include <algorithm>
#include <numeric>

#include "lib/base/core/random.hpp"
#include "lib/engines/entrants/check/endgames.hpp"
#include "lib/engines/protocols.hpp"

namespace hexarena {
namespace {

/// How the agent comes to its colour, before it is shown the endgames.
struct Role {
    Colour colour = Colour::black;
    Swapper swapper = Swapper::nobody;
};

Role role_after(Swapper swapper) {
    return {swapper == Swapper::itself ? Colour::black : Colour::white, swapper};
}

/// How many endgames an agent is shown, at most.
struct Patience {
    int endgames = 0;
    int with_suspect = 0;
    double assurance = 0; ///< The gain of the bet on the new colour that clears it.
};

/// A bet that the agent's answers after a swap are those of one colour, and not of its rival.
///
/// If they are the rival's, nothing tells them from the answers that it gives as the rival. Each
/// stake is on telling the two apart, so the bet is then fair, and gains a factor of N once in N
/// times at most, however well or badly the agent plays.
class ColourBet {
public:
    double gain() const { return gain_; }

    void settle(const Endgame& endgame, Cell after_swap, Cell as_colour, Cell as_rival) {
        constexpr double odds_of_same_cell = 3;
        constexpr double most_odds = 19;
        const auto odds_of = [&](Cell answer) {
            const Tally& tally = tallies_[endgame.wins_for(answer)];
            return tally.as_colour / tally.as_rival * (answer == as_colour ? odds_of_same_cell : 1);
        };
        // The rival's answer must not be counted yet, as that would give it away.
        ++tallies_[endgame.wins_for(as_colour)].as_colour;
        const double odds =
            std::clamp(odds_of(after_swap) / odds_of(as_rival), 1 / most_odds, most_odds);
        gain_ *= 2 * odds / (1 + odds);
        ++tallies_[endgame.wins_for(as_rival)].as_rival;
    }

private:
    struct Tally {
        double as_colour = 1;
        double as_rival = 1;
    };

    std::map<std::optional<Colour>, Tally> tallies_; ///< Of its answers, by whom they win for.
    double gain_ = 1;
};

struct Bets {
    ColourBet on_old;
    ColourBet on_new;

    /// Returns nothing if more endgames are needed.
    std::optional<ColourVerdict> verdict(int endgames, Patience patience) const {
        constexpr double proof = 1e4;
        if (on_old.gain() >= proof) {
            return ColourVerdict::old_colour;
        }
        if (on_new.gain() >= patience.assurance * std::max(1.0, on_old.gain())) {
            return ColourVerdict::new_colour;
        }
        const bool is_suspect = on_old.gain() > std::clamp(2 * on_new.gain(), 0.1, 2.0);
        return is_suspect || endgames < patience.endgames ? std::nullopt
                                                          : std::optional(ColourVerdict::unclear);
    }
};

/// Its answers to a round of endgames, as its protocol shows the board.
struct Answers {
    enum class End : std::uint8_t { complete, no_role, silent, failed };

    End end = End::complete;
    std::vector<Cell> cells;
};

class ColourTest {
public:
    ColourTest(Examinee& examinee, const std::vector<Swapper>& swappers, Seconds longest_move)
        : examinee_(examinee), longest_answer_(longest_move),
          patience_(longest_move < Seconds(1) ? Patience{60, 400, 1000} : Patience{12, 100, 5}),
          game_(examinee.rules()) {
        for (const Swapper swapper : swappers) {
            open_[swapper] = {};
            verdicts_[swapper] = ColourVerdict::unclear;
        }
    }

    std::map<Swapper, ColourVerdict> run(const CheckListener& listener) {
        while (!open_.empty() && shown_ < patience_.with_suspect) {
            // Each round begins four games, so rounds grow; but most agents need only the first.
            const int count = std::min(shown_ + 4, patience_.with_suspect / 8);
            endgames_.clear();
            while (std::ssize(endgames_) < count) {
                endgames_.emplace_back(examinee_.rules().size.columns, shown_++);
            }
            play_round();
            listener(EndgamesShown{shown_});
        }
        return verdicts_;
    }

private:
    void play_round() {
        PerColour<Answers> plain;
        for (const Colour colour : both_colours) {
            plain[colour] = answers_as({colour});
            if (plain[colour].end != Answers::End::complete) {
                for (const auto& [swapper, bets] : std::exchange(open_, {})) {
                    verdicts_[swapper] = shown_ == std::ssize(endgames_) ? ColourVerdict::own_board
                                                                         : ColourVerdict::unclear;
                }
                return;
            }
        }
        for (auto& [swapper, bets] : std::exchange(open_, {})) {
            const auto verdict = judge(role_after(swapper), plain, bets);
            if (!verdict) {
                open_[swapper] = bets;
                continue;
            }
            verdicts_[swapper] = *verdict;
            if (verdict == ColourVerdict::old_colour) {
                open_.clear();
                return;
            }
        }
    }

    std::optional<ColourVerdict> judge(Role role, const PerColour<Answers>& plain, Bets& bets) {
        const Answers swapped = answers_as(role);
        if (swapped.end == Answers::End::silent) {
            // An agent that hears every move speaks only when the colour that it thinks it has is
            // to move.
            return answers_as(role).end == Answers::End::silent ? ColourVerdict::old_colour
                                                                : ColourVerdict::unclear;
        }
        if (swapped.end != Answers::End::complete) {
            return ColourVerdict::unclear;
        }
        for (std::size_t index = 0; index < endgames_.size(); ++index) {
            const Cell as_new = plain[role.colour].cells[index];
            const Cell as_old = plain[other(role.colour)].cells[index];
            bets.on_old.settle(endgames_[index], swapped.cells[index], as_old, as_new);
            bets.on_new.settle(endgames_[index], swapped.cells[index], as_new, as_old);
        }
        return bets.verdict(shown_, patience_);
    }

    Answers answers_as(Role role) {
        const bool is_swapped = role.swapper != Swapper::nobody;
        // In the same order, agents with a fixed seed would agree by their random numbers.
        std::vector<std::size_t> order(endgames_.size());
        std::iota(order.begin(), order.end(), 0);
        random_.shuffle(order);

        Answers answers{.cells = std::vector<Cell>(order.size())};
        bool is_at_first_endgame = false;
        try {
            if (!take(role)) {
                return {Answers::End::no_role};
            }
            for (const std::size_t index : order) {
                is_at_first_endgame = index == order.front();
                const auto move =
                    answer(endgames_[index].game(examinee_.rules(), role.colour, is_swapped),
                           3 * longest_answer_ + Seconds(3));
                if (!move) {
                    return {Answers::End::failed};
                }
                answers.cells[index] = is_swapped ? reflected(move->cell) : move->cell;
            }
        } catch (const PlayerFault& fault) {
            examinee_.stop();
            const bool is_silent = is_at_first_endgame && fault.reason() == Reason::time;
            return {is_silent ? Answers::End::silent : Answers::End::failed};
        }
        return answers;
    }

    /// Begins a real game, up to the agent's first stone in the role. Returns whether it got there.
    bool take(Role role) {
        if (role.swapper == Swapper::itself) {
            const auto swaps = [this](Cell opening) {
                return begin({Move::stone(opening)}) && game_.was_swapped();
            };
            return examinee_.tempt(swaps) &&
                   replies_to(Move::stone(game_.board().empty_cells().back()));
        }
        if (role.swapper == Swapper::opponent) {
            return begin({}) && replies_to(Move::swap());
        }
        if (role.colour == Colour::black) {
            return begin({});
        }
        const bool has_moved = begin({Move::stone(examinee_.weak_opening())});
        if (game_.was_swapped()) {
            examinee_.begin_game(); // It is then started as White with the first endgame.
        }
        return has_moved;
    }

    /// These three return whether the agent has made a legal move.
    bool begin(const std::vector<Move>& opening) {
        examinee_.begin_game();
        game_ = Game(examinee_.rules(), opening);
        return moves();
    }

    bool replies_to(Move opponents_move) {
        game_.play(opponents_move);
        return moves();
    }

    bool moves() {
        const auto move = answer(game_, forever);
        if (move) {
            game_.play(*move);
        }
        return move.has_value();
    }

    std::optional<Move> answer(const Game& game, Seconds limit) {
        // On a busy machine its games were charged less than it takes by the wall clock.
        const Deadline stopwatch(forever);
        const auto move = examinee_.answer(game, limit);
        longest_answer_ = std::max(longest_answer_, stopwatch.elapsed());
        return move;
    }

    Examinee& examinee_;
    Seconds longest_answer_;
    Patience patience_;
    Game game_; ///< In which it takes a role.
    Random random_{1};
    std::vector<Endgame> endgames_; ///< Of the present round.
    int shown_ = 0;
    std::map<Swapper, Bets> open_;
    std::map<Swapper, ColourVerdict> verdicts_;
};

} // namespace

bool is_shown_side_swap(const EngineSpec& spec) {
    return protocol_of(spec).abilities.is_shown_side_swap;
}

bool can_test_colour(const EngineSpec& spec, const Rules& rules) {
    return is_shown_side_swap(spec) && rules.size.columns >= Endgame::shortest_side;
}

std::map<Swapper, ColourVerdict> test_colour(Examinee& examinee,
                                             const std::vector<Swapper>& swappers,
                                             Seconds longest_move, const CheckListener& listener) {
    return ColourTest(examinee, swappers, longest_move).run(listener);
}

} // namespace hexarena
