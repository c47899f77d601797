#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "lib/engines/entry/engine_entry.hpp"
#include "lib/event/schedule/match_queue.hpp"
#include "lib/event/schedule/standings.hpp"

namespace hexarena {

class AnyFormat;
class ConfigNode;
struct EventStandings;
struct Setting;

inline constexpr int most_games_a_pairing = 100'000'000;

/// The encounters that a format requires, given the results so far.
struct Plan {
    /// All required encounters, including finished ones. Further results may add later stages.
    std::vector<Encounter> encounters;
    /// The number of rounds or playoffs that each player has advanced through.
    std::map<PlayerId, int> reach;
    /// Games expected beyond those in `encounters`, for estimating progress.
    int games_to_come = 0;
    /// The event is decided, so that even its abandoned games are no longer needed.
    bool needs_no_more_games = false;
    /// The values that the encounters need, and that the ledger lacks.
    std::vector<DrawnValues> drawn;
};

/// What a format may need to know of the tournament and its run.
struct PairingTerms {
    std::uint64_t seed = 1;
    bool spreads_openings = false; ///< As in `TournamentRules`.
    int games_at_once = 1;         ///< Formats that pair as they go keep that many busy.
    int games_in_batches = 1;      ///< How many it takes to give each machine a whole batch.
};

/// What is known of the number of games that are left.
enum class GameCount : std::uint8_t {
    planned,
    budgeted, ///< It may end sooner.
    capped,   ///< It will probably end far sooner.
    unknown,
};

/// What is the same for every event of a format.
struct FormatTraits {
    std::string_view name;
    std::string_view ranking; ///< A sentence on how players are ranked.
    GameOrder order = GameOrder::few_opponents;
    /// Results leave the plan as it is for as long as any of its games is neither played nor
    /// abandoned. Such a plan is not computed again after every game.
    bool waits_for_all_games = false;
    /// It ends with a finding about engines, and announces no champion. It cannot go on without
    /// its earliest results, so these must not wait in long batches.
    bool is_experiment = false;
    /// Who meets whom follows from earlier rounds. So a player who leaves forfeits the rest of a
    /// match, and an entered game that fits no round yet may fit a later one.
    bool has_rounds = false;
    /// A round is paired anew if an earlier one is reopened, unless it has begun.
    bool pairs_rounds_again = false;
    bool cuts_matches_short = false; ///< A match ends as soon as it is decided.
    bool counts_extra_games = true;  ///< Whether games outside the schedule decide anything.
    /// Each contender gets a mark from its own games against the ledger's references. So all get
    /// the same openings and seeds, a new process for each game, and every one of their games.
    bool gives_marks = false;
    /// Its plan follows from the results and departures alone, whatever was paired before.
    bool pairs_from_results = false;

    /// Whether an entered game may come to belong to another match than it was entered in.
    bool moves_entered_games() const { return has_rounds || pairs_from_results; }
};

/// A column of the standings.
struct StandingsColumn {
    const char* heading;
    std::function<Field(const Standing&)> field;
};

/// The figures that a format shows beside wins, losses and forfeits.
struct RankingColumns {
    std::vector<StandingsColumn> leading;
    bool has_points = false;
    std::vector<StandingsColumn> tie_breaks;
};

/// How a format's rounds are listed.
struct RoundsLayout {
    std::string title;   ///< As in "Playoffs".
    std::string heading; ///< As in "Playoff".
    bool is_bracket = false;
    std::vector<ListedMatch> matches;
};

/// A tournament format with its settings. It owns every rule in which formats differ. A new one
/// needs traits and a `plan`, and by default is ranked by points.
///
/// A format derives its plan from the ledger alone, so resuming needs no other state. It may
/// remember what it found, and the functions under "Ranking" and "Words" refer to its last
/// `replan`.
class Format {
public:
    /// The tournament's key `games`: unless the format says otherwise, those of each pairing.
    int games = 2;

    virtual ~Format() = default;
    const FormatTraits& traits() const { return traits_; }

    // Settings. The checks throw `UsageError`.

    /// Its own keys of a tournament file, as rows that refer to this object.
    virtual std::vector<Setting> settings();
    /// Applies the defaults that depend on the whole file, once the settings have been read.
    virtual void complete(const ConfigNode& /*root*/, std::int64_t /*players*/) {}
    /// Applies `--games`.
    virtual void set_length(int length) { games = length; }
    virtual void validate(const std::vector<EngineSpec>& engines) const;
    virtual void validate_anchors(const std::vector<EngineSpec>& /*engines*/,
                                  const NamedAnchors& /*anchors*/) const {}
    /// How many pairings it has to consider, if that grows faster than the number of players.
    virtual std::int64_t pairings_among(std::int64_t /*players*/) const { return 0; }

    // Resuming.

    /// Those of its settings under which games are played, as opposed to how many are.
    virtual Facts conditions() const { return {}; }
    virtual bool can_continue(const Format& before) const;
    /// Refuses what must not change once games have been played, even with `--accept-changes`.
    /// It `can_continue` the format `before`.
    virtual void require_same_structure(const Format& /*before*/, bool /*has_same_lineup*/) const {}
    /// Whether this format can have produced a ledger that was loaded.
    virtual bool fits(const Ledger& /*ledger*/) const { return true; }
    /// Refuses games that were played elsewhere, if it cannot use them.
    virtual void require_entry_allowed() const {}

    // Pairing.

    /// Call it before the first plan.
    virtual void begin(const PairingTerms& /*terms*/) {}
    /// Returns the plan for the results so far. Between calls on the same object, the ledger may
    /// only gain matches, results, departures and the values that plans have drawn.
    virtual Plan plan(const Ledger& ledger) = 0;
    /// Makes the ledger agree with a new plan, and returns the matches that are new or changed.
    std::vector<int> replan(Ledger& ledger);
    /// Its encounters and values have gone into the ledger.
    const Plan& last_plan() const { return plan_; }
    /// Whether an active player will have games that are not paired yet.
    virtual bool has_later_games(PlayerId /*player*/) const { return false; }
    virtual GameCount game_count() const { return GameCount::planned; }
    /// Whether a player who leaves forfeits the rest of this match, on whatever terms.
    virtual bool must_be_finished(const Encounter& /*match*/) const { return traits_.has_rounds; }

    // Changes to a job. Values take the place of their marks in an engine's settings.

    /// If the first engine takes part as several players, the suffixes of their names. They have
    /// the first places of the line-up, and the event cannot do without any of them.
    virtual std::vector<std::string> roles() const { return {}; }
    /// The values with which the player at a place of the line-up is tried before the first game,
    /// or without a place those that the engine has now.
    virtual Facts values_in_trial(std::optional<std::size_t> /*place*/) const { return {}; }
    /// Nothing if they have not been drawn yet.
    virtual std::optional<Facts> values_in_game(const Ledger& /*ledger*/, Fixture /*fixture*/,
                                                PlayerId /*player*/) const {
        return Facts();
    }
    /// The player who stands for the match's `a` in the choice of its openings.
    virtual PlayerId opens_as(const Ledger& /*ledger*/, const Encounter& match) const {
        return match.a;
    }

    // Ranking, for `compute_standings`.

    using MatchScorer = std::function<MatchScore(const Match&)>;
    using RankingKey = std::array<double, 4>;

    /// The players who compete for the title, in the order of their numbers.
    virtual std::vector<PlayerId> contenders(const Ledger& ledger) const;
    /// Whether the player is a student whom it gives a mark.
    bool marks(const Ledger& ledger, PlayerId player) const {
        return traits_.gives_marks && !ledger.references.contains(player);
    }
    virtual bool scores_points(const Match& /*match*/) const { return true; }
    /// Scores the games of a match that decide the ranking. It is empty if all do.
    virtual MatchScorer deciding_games(const Ledger& /*ledger*/) const { return {}; }
    /// Adds its own figures to the players' lines, which are in the order of their numbers.
    virtual void add_figures(const Ledger& /*ledger*/, std::vector<Standing>& /*lines*/) const {}
    /// Higher is better, and players with equal keys share a rank.
    virtual RankingKey ranking_key(const Standing& line) const;
    /// Why the leader of a complete event is no champion, if that is so.
    virtual std::optional<NoChampion>
    obstacle_to_title(const Roster& /*roster*/, const std::vector<Standing>& /*standings*/) const {
        return std::nullopt;
    }
    /// The rounds paired so far, in order, without the matches that were dropped from the plan.
    virtual std::vector<Round> rounds(const Ledger& ledger) const;
    /// The test of the line-up's first player against its second, if the format makes one.
    virtual const SequentialTest* test() const { return nullptr; }
    /// The pairs of that test, in order and from the side of the first player. They are the first
    /// games of the two players' match in stage 0.
    virtual std::vector<PlayedPair> tested_pairs(const Ledger& /*ledger*/) const { return {}; }
    /// Whether the games of a stage are played with values that the entrants do not keep, and so
    /// are never rated. `last_stage` is the latest that is paired. It needs no plan.
    virtual bool is_tuning(int /*stage*/, int /*last_stage*/) const { return false; }

    // Words.

    /// A stage's name for spectators, as in "Round 2 of 5". Empty if it has none.
    virtual std::string round_name(int /*stage*/) const { return ""; }
    /// What a game's record has as its round. `last_stage` is the latest that is paired. It needs
    /// no plan.
    virtual std::string round_in_record(int stage, int last_stage) const;
    /// The lines with which a run begins, after the one that says what is stored.
    virtual std::vector<std::string> announcement(const std::vector<std::string>& /*lineup*/,
                                                  bool /*is_complete*/) const {
        return {};
    }
    /// What has been found so far, in a few words.
    virtual std::string verdict_so_far() const { return ""; }
    /// The closing sentences, after the one on the champion.
    virtual std::vector<std::string> conclusions(const EventStandings& /*event*/) const {
        return {};
    }
    /// Lines that follow those in a terminal. They may quote commands, so pages leave them out.
    virtual std::vector<std::string> private_conclusions(const EventStandings& /*event*/) const {
        return {};
    }
    virtual RankingColumns columns(const std::vector<Standing>& standings) const;
    /// Whether the order of a crosstable gives the standings, so that a run need not print them.
    virtual bool crosstable_explains_ranking() const { return false; }
    virtual RoundsLayout rounds_layout(const EventStandings& /*event*/) const { return {}; }
    /// A table that is shown in place of the standings, the crosstable and the ratings.
    virtual std::optional<Table> own_table() const { return std::nullopt; }
    /// Adds its own keys to the JSON of `hex-tourney status`, and to the data of the page.
    virtual void add_to_status(const EventStandings& /*event*/,
                               nlohmann::ordered_json& /*status*/) const {}
    virtual void add_to_page(const EventStandings& /*event*/,
                             nlohmann::ordered_json& /*page*/) const {}

protected:
    explicit Format(FormatTraits traits);
    Format(const Format&) = default;
    Format& operator=(const Format&) = default;

    /// For `require_same_structure`. `event` names it in the message, as in "knockout".
    static void require_same_lineup(bool has_same_lineup, std::string_view event);

private:
    FormatTraits traits_;
    Plan plan_;
};

/// A format of any class, as a value.
class AnyFormat {
public:
    /// The first of `all_formats`.
    AnyFormat();

    template <std::derived_from<Format> Concrete>
    AnyFormat(Concrete format)
        : copy_([](const Format& original) -> std::unique_ptr<Format> {
              return std::make_unique<Concrete>(static_cast<const Concrete&>(original));
          }),
          format_(std::make_unique<Concrete>(std::move(format))) {}

    AnyFormat(const AnyFormat& other) : copy_(other.copy_), format_(copy_(*other)) {}
    AnyFormat(AnyFormat&&) noexcept = default;
    AnyFormat& operator=(AnyFormat other) noexcept {
        copy_ = other.copy_;
        format_ = std::move(other.format_);
        return *this;
    }

    Format& operator*() { return *format_; }
    const Format& operator*() const { return *format_; }
    Format* operator->() { return format_.get(); }
    const Format* operator->() const { return format_.get(); }

private:
    std::unique_ptr<Format> (*copy_)(const Format&);
    std::unique_ptr<Format> format_;
};

/// The registry: each format with its default settings.
const std::vector<AnyFormat>& all_formats();

/// The format that places the first engine among the anchors.
AnyFormat placement_format();

/// The SPRT that `--sprt` makes of a file's format. `numbers` are elo0 and elo1, and perhaps alpha
/// and beta. Throws `UsageError`.
AnyFormat with_hypotheses(const Format& format, std::vector<double> numbers);

} // namespace hexarena
