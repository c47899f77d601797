#pragma once

#include <map>
#include <utility>

#include "lib/event/run/enrolment.hpp"
#include "lib/event/run/opening_book.hpp"

namespace hexarena {

/// Turns a place in the schedule into a job. The opening and the seed follow from the game's
/// identity and the tournament's seed alone, so they do not depend on when or where it is played.
class JobMaker {
public:
    JobMaker(TournamentRules rules, OpeningBook openings,
             std::map<PlayerId, Contestant> contestants, bool keep_transcripts)
        : rules_(std::move(rules)), openings_(std::move(openings)),
          contestants_(std::move(contestants)), keep_transcripts_(keep_transcripts) {}

    const TournamentRules& rules() const { return rules_; }
    const std::map<PlayerId, Contestant>& contestants() const { return contestants_; }

    void ask_for_evaluations(bool is_asked) { evaluations_ = is_asked; }

    /// Takes in a new line-up. The rules may differ only in how much is played.
    void change(TournamentRules rules, std::map<PlayerId, Contestant> contestants) {
        rules_ = std::move(rules);
        contestants_ = std::move(contestants);
    }

    /// Whether both players are contestants, which `make` needs.
    bool can_make(const Encounter& encounter) const;

    /// The job for game `number` of a match, counted from 0.
    GameJob make(GameId game, const Encounter& encounter, int number) const;

    /// These two also know the values of a tuning, which the ledger holds.
    bool can_make(const Ledger& ledger, Fixture fixture) const;
    GameJob make(GameId game, const Ledger& ledger, Fixture fixture) const;

    /// For the description of a fault: ", with c=0.71" in a tuning, and otherwise nothing.
    std::string describe_values(const Ledger& ledger, Fixture fixture, PlayerId player) const;

private:
    GameJob make(GameId game, const Encounter& encounter, int number, PlayerId opens_as) const;

    TournamentRules rules_;
    OpeningBook openings_;
    std::map<PlayerId, Contestant> contestants_;
    bool keep_transcripts_;
    bool evaluations_ = false;
};

} // namespace hexarena
