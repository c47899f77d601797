#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "lib/event/formats/format.hpp"

namespace hexarena {

/// A format that pairs batch by batch from the ratings so far, and ranks by rating because players
/// meet different opponents.
class RatedBatches : public Format {
public:
    void begin(const PairingTerms& terms) override { terms_ = terms; }
    /// The ratings of the Elo table, in which the games of annulled players count too.
    void add_figures(const Ledger& ledger, std::vector<Standing>& lines) const override;
    RankingKey ranking_key(const Standing& line) const override;
    std::optional<NoChampion>
    obstacle_to_title(const Roster& roster, const std::vector<Standing>& standings) const override;
    bool crosstable_explains_ranking() const override { return true; }

protected:
    explicit RatedBatches(std::string_view name);
    const PairingTerms& terms() const { return terms_; }

private:
    PairingTerms terms_;
};

// What such formats read from the results so far. The ledger must have no byes.

/// Returns for each game of each match whether it is evidence for the ratings: played to a
/// decision, and not a copy of an earlier game.
std::vector<std::vector<bool>> find_evidence(const Ledger& ledger);

/// Returns the results among `players`, who are renumbered by their position in that list.
Tally tally_among(const Ledger& ledger, const std::vector<std::vector<bool>>& is_evidence,
                  const std::vector<PlayerId>& players);

/// Returns the first unused opening of each pairing, keyed by its lower and higher player number.
std::map<std::pair<PlayerId, PlayerId>, int> next_openings(const Ledger& ledger);

} // namespace hexarena
