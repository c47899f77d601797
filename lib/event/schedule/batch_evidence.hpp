#pragma once

// What the formats that pair batch by batch, by rating, read from the results so far. The ledger
// must have no byes.

#include <map>
#include <utility>
#include <vector>

#include "lib/event/schedule/ledger.hpp"
#include "lib/ratings/stats/tally.hpp"

namespace hexarena {

/// Returns for each game of each match whether it is evidence for the ratings: played to a
/// decision, and not a copy of an earlier game.
std::vector<std::vector<bool>> find_evidence(const Ledger& ledger);

/// Returns the results among `players`, who are renumbered by their position in that list.
Tally tally_among(const Ledger& ledger, const std::vector<std::vector<bool>>& is_evidence,
                  const std::vector<PlayerId>& players);

/// Returns the first unused opening of each pairing, keyed by its lower and higher player number.
std::map<std::pair<PlayerId, PlayerId>, int> next_openings(const Ledger& ledger);

} // namespace hexarena
