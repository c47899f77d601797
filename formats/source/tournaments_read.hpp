#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lib/game/record/game_record.hpp"
#include "lib/ratings/lists/result_set.hpp"
#include "lib/ratings/lists/sprt_replay.hpp"

namespace hexarena {

/// Follows the games of our tournaments as they are rated, for what belongs to a tournament as a
/// whole: its anchors and its SPRT.
class TournamentsRead {
public:
    /// The anchors go by the entrants' names, and must be set before the games are added.
    void set_anchors(const std::string& tournament, const NamedAnchors& anchors);

    /// `entrants` are the players' names in their tournament, and `rated` is the game's index among
    /// the rated games.
    void add(const GameRecord& record, const PerSeat<std::string>& entrants,
             std::optional<std::size_t> rated);

    void note_unselected(const GameRecord& record);

    /// The anchors, by the names that are rated, if those of one tournament include all others.
    /// Joining the anchors of different scales would distort every rating between them.
    std::optional<NamedAnchors> common_anchors() const;

    void find_tests_that_stand_alone(const ResultSet& results);

    std::vector<RecordedTest> tests() && { return std::move(tests_); }

private:
    struct Tally {
        std::optional<std::size_t> test; ///< Its index in `tests_`.
        bool is_all_selected = true;
        std::vector<std::size_t> rated; ///< Indexes among the rated games.
        NamedAnchors anchors;
        /// The name under which each anchored entrant is rated in its latest game.
        std::map<std::string, std::string> rated_names;
    };

    std::map<std::string, Tally> tallies_;
    std::vector<RecordedTest> tests_;
};

} // namespace hexarena
