#include "lib/tournament/repeat_watch.hpp"

#include "lib/core/random.hpp"
#include "lib/store/writer.hpp"

namespace hexarena {

void RepeatWatch::on_outcome(const GameJob& job, const GameOutcome& outcome) {
    constexpr std::size_t most_remembered = 8192;
    constexpr int repeats_worth_a_warning = 3;
    if (!outcome.played || outcome.culprit || seen_.size() == most_remembered) {
        return;
    }
    std::uint64_t hash = stored_moves_hash(outcome.played->moves, job.terms.rules.size);
    for (const Entrant& entrant : job.entrants.values) {
        hash = derive_seed(hash, entrant.engine.name);
    }
    if (!seen_.insert(hash).second && ++repeats_ == repeats_worth_a_warning) {
        display_.on_warning("Warning: games are repeating earlier ones move for move. " +
                            std::string(repeat_advice));
    }
}

} // namespace hexarena
