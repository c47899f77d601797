#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "lib/ratings/lists/audience.hpp"
#include "lib/ratings/lists/result_set.hpp"
#include "lib/ratings/stats/fit.hpp"
#include "lib/ratings/stats/sprt.hpp"

namespace hexarena {

/// What to test. An empty name stands for the other player's only opponent. Both may be empty if
/// only two players have games; the one who opened the first game is then the tested one.
struct SprtQuestion {
    SprtSettings settings;
    std::string tested;
    std::string baseline;
};

/// A tournament's own SPRT, put together from its games.
class RecordedTest {
public:
    /// Takes a game that has a `place` in the test, rated or not. `entrants` are its players' names
    /// in the tournament, and the record has those under which they are rated.
    void add(const GameRecord& record, const TestPlace& place,
             const PerSeat<std::string>& entrants);

    /// The test as it was set. A player is named as it is rated, or as an entrant if several
    /// programs have played its part.
    const SprtQuestion& question() const { return question_; }

    /// The same between the programs of its last game.
    const SprtQuestion& last_question() const { return last_question_; }

    /// The pairs that the tournament counts, in its order, from the side of the tested player or
    /// else of the baseline.
    std::vector<PlayedPair> pairs(bool for_tested) const;

    /// All its tournament's games are selected, and its players meet in no other game.
    bool stands_alone = false;

private:
    struct Pair {
        int decided = 0;
        int wins = 0;
        PerSeat<GameTrace> traces; ///< By the tested player's seat.
    };

    SprtQuestion question_;
    SprtQuestion last_question_;
    std::map<int, Pair> pairs_;
};

/// The SPRT replayed over a match's opening pairs, in order.
struct SprtReplay {
    SprtQuestion question;
    /// The log-likelihood ratio after each counted pair, even after the verdict.
    std::vector<double> ratios;
    SprtVerdict verdict = SprtVerdict::inconclusive;
    PairCounts counted; ///< The pairs up to the verdict, which later pairs do not change.
    Estimate lead;      ///< The tested player's lead, over all the pairs.
    std::vector<std::string> notes;
    std::vector<std::string> readers_notes; ///< The same for `Audience::reader`.
    std::int64_t copies = 0; ///< Pairs that do not count, as they only repeat another.
    SprtDeadEnd dead_end = SprtDeadEnd::none;

    double ratio() const { return log_likelihood_ratio(counted, question.settings); }
};

/// Runs the test over the pairs of `results`. Throws `UsageError` for invalid settings, and for
/// names that are unknown or cannot be filled in.
SprtReplay replay_sprt(const ResultSet& results, SprtQuestion question);

/// The same over `pairs` instead of those of `results`. The question must name both players.
SprtReplay replay_sprt(const ResultSet& results, SprtQuestion question,
                       const std::vector<PlayedPair>& pairs);

/// The verdict as a sentence.
std::string describe_verdict(const SprtReplay& match, Audience audience = Audience::user);

} // namespace hexarena
