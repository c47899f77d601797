#pragma once

#include <unordered_map>
#include <vector>

#include "lib/game/record/game_record.hpp"
#include "lib/game/record/identity.hpp"

namespace hexarena {

/// Finds the records that lack a player's name and are copies of another, and gives all copies of a
/// game what any of them says of it. They are then duplicates.
///
/// Copies have the same moves, and differ in nothing that both state. A record that could be a copy
/// of two different games is joined to neither. All valid games are shown to `note`; then, if
/// `has_candidates`, all to `gather`; and `settle` ends that.
class PartialCopies {
public:
    void note(const GameRecord& record);
    bool has_candidates() const { return has_candidates_; }
    void gather(const GameRecord& record);

    /// Returns whether any copies were joined.
    bool settle();

    void complete(GameRecord& record) const;

private:
    /// What is known of the records that have the same moves.
    struct Play {
        Fingerprint identity; ///< Of the first.
        bool has_others = false;
        bool has_partial = false;
    };

    using RecordsByIdentity = std::unordered_map<Fingerprint, GameRecord, Fingerprint::Hash>;

    void join(const RecordsByIdentity& records);

    std::unordered_map<Fingerprint, Play, Fingerprint::Hash> plays_;
    bool has_candidates_ = false;
    std::unordered_map<Fingerprint, RecordsByIdentity, Fingerprint::Hash> candidates_;
    RecordsByIdentity joined_; ///< All that the copies say, under the identity of each.
};

} // namespace hexarena
