#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "lib/game/record/edits.hpp"
#include "lib/game/record/game_record.hpp"
#include "lib/ratings/lists/calendar.hpp"
#include "lib/ratings/lists/mixture.hpp"
#include "lib/ratings/lists/typed_names.hpp"
#include "lib/ratings/stats/fit.hpp"
#include "lib/ratings/stats/repeats.hpp"
#include "lib/ratings/stats/tally.hpp"

namespace hexarena {

/// Numbers by name, in a hash table with open addressing. Each result needs two look-ups, which
/// `std::unordered_map` makes the slowest part of reading it.
class NameIndex {
public:
    std::optional<int> find(std::string_view name) const {
        const int entry = slots_[place_of(name, hash_of(name))].entry;
        return entry == unused ? std::nullopt : std::optional(entries_[entry].second);
    }

    /// Does nothing if the name has a number already.
    void add(std::string_view name, int number) {
        if (find(name)) {
            return;
        }
        if (4 * entries_.size() >= slots_.size()) {
            for (const Slot slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
                if (slot.entry != unused) {
                    slots_[place_of(entries_[slot.entry].first, slot.hash)] = slot;
                }
            }
        }
        const std::uint32_t hash = hash_of(name);
        slots_[place_of(name, hash)] = {hash, static_cast<int>(entries_.size())};
        entries_.emplace_back(name, number);
    }

    /// Replaces each number by the entry of `numbers` at that index.
    void renumber(const std::vector<int>& numbers) {
        for (auto& [name, number] : entries_) {
            number = numbers[number];
        }
    }

private:
    static constexpr int unused = -1;

    struct Slot {
        std::uint32_t hash = 0;
        int entry = unused;
    };

    static std::uint32_t hash_of(std::string_view name) {
        return static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
    }

    /// The slot that leads to the name, or else the unused one where it belongs.
    std::size_t place_of(std::string_view name, std::uint32_t hash) const {
        for (std::size_t place = hash;; ++place) {
            place &= slots_.size() - 1;
            const Slot slot = slots_[place];
            if (slot.entry == unused || (slot.hash == hash && entries_[slot.entry].first == name)) {
                return place;
            }
        }
    }

    std::vector<std::pair<std::string, int>> entries_;
    /// Their number is a power of two, and at most a quarter are used.
    std::vector<Slot> slots_ = std::vector<Slot>(16);
};

/// What a table of results may leave open about a game. Such a game is never part of a pair.
struct GameGaps {
    bool lacks_seats = false; ///< Either player may have opened.
    bool lacks_order = false; ///< It is one of a count of wins.

    bool any() const { return lacks_seats || lacks_order; }
};

/// All that ratings need of a game. Players are numbered in the order of their first rated game.
struct RatedGame {
    int first = 0;
    int second = 0;
    float first_score = 0; ///< 0 or 1, or 1/2 for a draw.
    Day day = no_day;
    GameGaps gaps;
};

/// The two games of an opening pair, as indexes of `ResultSet::games`.
struct GamePair {
    std::size_t earlier = 0;
    std::size_t later = 0;
};

/// Why a game is not rated.
enum class LeftOut : std::uint8_t {
    undecided,
    unnamed,
    self_play,
    repeated,
    invalid,
    position,
    other_game,
    unselected,
    forfeit,
    unplayed,
    outdated,
    tuning,
};

/// How results are interpreted.
struct ResultOptions {
    Aliases aliases;
    /// Pairs a game that has no pair mark with the next of the same players in the other seats.
    bool assume_pairs = false;
    /// Has `read_results` rate the games of other programs in which a player never moved.
    bool keep_unplayed = false;
    /// Counts every game as independent evidence, even a copy of another or a duplicate record.
    bool keep_repeats = false;
};

/// Collects the games to be rated, in order, and counts those that cannot be.
class ResultSet {
public:
    explicit ResultSet(ResultOptions options = {}) : options_(std::move(options)) {}

    /// Adds a game. Returns whether it is rated, in which case it is now the last of `games`.
    bool add(const GameRecord& record);

    /// The same with a score for the first seat in place of the record's result.
    bool add(const GameRecord& record, std::optional<float> first_score,
             Naming naming = Naming::exact, GameGaps gaps = {});

    /// Names each player who was typed in several ways by the commonest spelling. Returns the other
    /// spellings, each with its player. Call it once, after the last `add`.
    std::map<std::string, int> settle_names();

    /// Whether `settle_names` may change the players' numbers in the games from the last one on.
    bool has_unsettled_names() const { return typed_.may_join(); }

    /// Dates Little Golem's games by this calendar, and not by one from the rated games alone.
    void use_calendar(SiteCalendar calendar) { calendar_ = std::move(calendar); }
    SiteCalendar calendar() const;

    /// Takes the anchors of the games' tournament, which `rate` uses unless it is given others.
    void use_anchors(NamedAnchors anchors) { anchors_ = std::move(anchors); }

    /// Those of them whose players have a rated game, each player once.
    NamedAnchors anchors() const;

    /// Counts games that were left out before they came here.
    void leave_out(LeftOut why, std::int64_t count = 1);

    const std::vector<std::string>& names() const { return names_; }
    const std::vector<RatedGame>& games() const { return games_; }
    /// The opening pairs, in the order in which they were completed. Pairs with a draw are left
    /// out.
    const std::vector<GamePair>& pairs() const { return pairs_; }
    std::int64_t assumed_pairs() const { return assumed_pairs_; }
    const std::map<LeftOut, std::int64_t>& left_out() const { return left_out_; }

    /// How many of the games lack their seats, and how many their order.
    std::int64_t seatless() const { return seatless_; }
    std::int64_t unordered() const { return unordered_; }

    /// Notes an alias that was applied before the games came here.
    void note_used_alias(const std::string& name) { used_aliases_.insert(name); }

    /// The names that have an alias but occur in no rated game.
    std::vector<std::string> unused_aliases() const;

    /// The number of the player with this name or alias. If there is none, throws a `UsageError`
    /// that begins with `what` and suggests a similar name.
    int player_named(std::string_view name, std::string_view what) const;

    /// A tally of all games, or of those whose index is `wanted`. It always counts all the players.
    Tally tally(const std::function<bool(std::size_t)>& wanted = {}) const;

    /// The same without the games that are copies of others among them.
    Tally evidence(const std::function<bool(std::size_t)>& wanted = {}) const;

    /// Whether each game is a copy of another, and so adds no evidence.
    std::vector<bool> copies(const std::function<bool(std::size_t)>& wanted = {}) const;

    /// When each game was played. Game numbers count only if they can be tied to dates, or if no
    /// game has a date.
    GameTimes times() const;

    /// Whether the game is from one of our databases, or from an export of one.
    bool is_from_tournament(std::size_t game) const {
        return game < is_from_tournament_.size() && is_from_tournament_[game];
    }

    /// Whether the game's record has its moves, or a digest of them.
    bool has_course(std::size_t game) const {
        return game < traces_.size() && traces_[game].is_known();
    }

    /// The game's `GameTrace::course`, or 0.
    std::uint32_t course(std::size_t game) const {
        return has_course(game) ? traces_[game].course : 0;
    }

    /// The game's number on Little Golem, or 0.
    std::int32_t site_number(std::size_t game) const {
        return game < site_numbers_.size() ? site_numbers_[game] : 0;
    }

    /// Notes that the last game `is_unplayed`, and is rated all the same.
    void note_unplayed() { unplayed_.insert(games_.size() - 1); }
    /// The indexes of those games.
    const std::set<std::size_t>& unplayed() const { return unplayed_; }

    const Mixture& mixture() const { return mixture_; }

    /// The trace of each game. Empty if no game has moves, or with `keep_repeats`.
    std::vector<GameTrace> traces() const;

    /// How many games have the seats and the moves of an earlier one, whether or not they count as
    /// copies.
    std::int64_t repeats() const;

private:
    std::string resolved(std::string_view name) const {
        return resolve_alias(options_.aliases, name);
    }
    std::optional<std::pair<int, int>> numbers_of(const std::string& first,
                                                  const std::string& second, Naming naming);
    int enrol(const std::string& name, Naming naming);
    void note_site_number(const GameRecord& record);
    void match_pair(std::size_t index, const std::string& mark);
    void note_course(const GameRecord& record);

    ResultOptions options_;
    std::vector<std::string> names_;
    /// The players' numbers, by every spelling seen.
    NameIndex numbers_;
    TypedNames typed_;
    std::vector<RatedGame> games_;
    std::vector<GameTrace> traces_;        ///< Up to the last game that has one.
    std::vector<bool> is_opening_stated_;  ///< For each of `traces_`.
    std::vector<bool> is_from_tournament_; ///< Up to the last game that is.
    std::string last_date_; ///< The last game's date, to save parsing it for the next.
    Day last_day_ = no_day;
    std::vector<GamePair> pairs_;
    std::map<std::tuple<int, int, std::string>, std::size_t> half_pairs_;
    /// The index and mark of each game that is paired only once the names are settled.
    std::vector<std::pair<std::size_t, std::string>> unmatched_;
    std::int64_t assumed_pairs_ = 0;
    std::int64_t seatless_ = 0;
    std::int64_t unordered_ = 0;
    std::map<LeftOut, std::int64_t> left_out_;
    std::set<std::string> used_aliases_;
    std::vector<std::int32_t> site_numbers_; ///< Up to the last game that has one.
    std::map<Day, std::vector<std::int32_t>> numbers_of_months_;
    std::optional<SiteCalendar> calendar_;
    NamedAnchors anchors_;
    std::set<std::size_t> unplayed_;
    Mixture mixture_;
};

} // namespace hexarena
