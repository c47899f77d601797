#include "lib/ratings/lists/sprt_replay.hpp"

#include <optional>
#include <set>
#include <string_view>

#include <fmt/format.h>

#include "formats/table/table.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/ratings/lists/game_trace.hpp"
#include "lib/ratings/lists/mixture.hpp"
#include "lib/ratings/lists/rating_notes.hpp"

namespace hexarena {
namespace {

int only_opponent(const ResultSet& results, int player, std::string_view option) {
    std::set<int> opponents;
    for (const RatedGame& game : results.games()) {
        if (game.first == player || game.second == player) {
            opponents.insert(game.first + game.second - player);
        }
    }
    if (opponents.size() != 1) {
        throw UsageError(fmt::format("{} has {}; name one with {}",
                                     in_quotes(results.names()[player]),
                                     counted(std::ssize(opponents), "opponent"), option));
    }
    return *opponents.begin();
}

/// The numbers of the tested player and of the baseline.
std::pair<int, int> find_contestants(const ResultSet& results, const SprtQuestion& question) {
    if (question.tested.empty() && question.baseline.empty() && results.names().size() != 2) {
        throw UsageError(fmt::format("the games have {}; name two with --test and --against",
                                     counted(std::ssize(results.names()), "player")));
    }
    int tested = question.tested.empty() ? 0 : results.player_named(question.tested, "--test");
    const int baseline = question.baseline.empty()
                             ? only_opponent(results, tested, "--against")
                             : results.player_named(question.baseline, "--against");
    tested = question.tested.empty() ? only_opponent(results, baseline, "--test") : tested;
    if (tested == baseline) {
        throw UsageError("--test and --against name the same player");
    }
    return {tested, baseline};
}

std::vector<std::string> sprt_notes(const SprtReplay& match, const ResultSet& results,
                                    Audience audience) {
    const auto pairs = std::ssize(match.ratios);
    std::vector<std::string> notes{describe_verdict(match, audience),
                                   describe(match.question.settings) + '.'};
    if (pairs > 0) {
        notes.push_back(
            fmt::format("The lead of {} over {} is {}; stopping at a verdict exaggerates it.",
                        match.question.tested, match.question.baseline, describe_lead(match.lead)));
    }
    if (const auto later = pairs - match.counted.total(); later > 0) {
        notes.push_back("Played after the verdict: " + counted(later, "pair") + '.');
    }
    if (match.copies > 0) {
        notes.push_back(fmt::format("Warning: {} repeated an earlier one move for move. Such "
                                    "copies count once.",
                                    counted(match.copies, "pair")));
    }
    if (results.assumed_pairs() > 0) {
        notes.emplace_back(
            "Games not marked as pairs were paired with the next in the other seats.");
    }
    const auto rest = std::ssize(results.games()) - 2 * (pairs + match.copies);
    // The mixture is that of all the games, which may be other players'.
    if (std::string note = mixture_note(results.mixture(), audience);
        !note.empty() && (rest == 0 || results.names().size() == 2)) {
        notes.push_back(std::move(note));
    }
    if (rest > 0) {
        notes.push_back("Not part of a complete pair between these two players: " +
                        counted(rest, "game") + '.');
    }
    if (!results.left_out().empty()) {
        notes.push_back(left_out_note(results.left_out(), audience));
    }
    return notes;
}

} // namespace

void RecordedTest::add(const GameRecord& record, const TestPlace& place,
                       const PerSeat<std::string>& entrants) {
    const auto [elo0, elo1, alpha, beta] = place.settings;
    question_.settings = {elo0, elo1, alpha, beta};
    for (const Seat seat : both_seats) {
        std::string& name = seat == place.tested ? question_.tested : question_.baseline;
        name = name.empty() || name == record.players[seat] ? record.players[seat] : entrants[seat];
    }
    last_question_ = {question_.settings, record.players[place.tested],
                      record.players[other(place.tested)]};
    if (place.pair) {
        Pair& pair = pairs_[*place.pair];
        pair.decided += record.result && !record.is_unplayed_forfeit() ? 1 : 0;
        pair.wins += record.winner() == place.tested ? 1 : 0;
        // A game that was played elsewhere has no opening, and so is never a copy.
        pair.traces[place.tested] = record.pair.empty() ? GameTrace() : trace_of(record);
    }
}

std::vector<PlayedPair> RecordedTest::pairs(bool for_tested) const {
    const Seat opening = for_tested ? Seat::first : Seat::second;
    std::vector<PlayedPair> played;
    played.reserve(pairs_.size());
    for (const auto& [number, pair] : pairs_) {
        const int wins = for_tested ? pair.wins : 2 - pair.wins;
        played.push_back({pair.decided == 2 ? std::optional(wins) : std::nullopt,
                          pair.traces[opening], pair.traces[other(opening)]});
    }
    return played;
}

SprtReplay replay_sprt(const ResultSet& results, SprtQuestion question) {
    validate(question.settings);
    const auto [tested, baseline] = find_contestants(results, question);
    question.tested = results.names()[tested];
    question.baseline = results.names()[baseline];

    std::vector<GameTrace> traces = results.traces();
    traces.resize(results.games().size());
    std::vector<PlayedPair> pairs;
    for (const auto [earlier, later] : results.pairs()) {
        const bool opens = results.games()[earlier].first == tested;
        const auto [out, back] = opens ? std::pair(earlier, later) : std::pair(later, earlier);
        const RatedGame& as_first = results.games()[out];
        if (as_first.first == tested && as_first.second == baseline) {
            const float wins = 1 + as_first.first_score - results.games()[back].first_score;
            pairs.push_back({static_cast<int>(wins), traces[out], traces[back]});
        }
    }
    const std::pair<int, int> contestants = std::minmax(tested, baseline);
    const auto has_gaps = [&](const RatedGame& game) {
        return game.gaps.any() &&
               std::pair<int, int>(std::minmax(game.first, game.second)) == contestants;
    };
    if (pairs.empty() && std::ranges::any_of(results.games(), has_gaps)) {
        throw UsageError("a sequential test needs the games in order and with their seats, which "
                         "these results do not give; use hex-rate compare");
    }
    return replay_sprt(results, std::move(question), pairs);
}

SprtReplay replay_sprt(const ResultSet& results, SprtQuestion question,
                       const std::vector<PlayedPair>& pairs) {
    validate(question.settings);
    SprtReplay match{std::move(question)};
    SequentialTest test(match.question.settings);
    for (const PlayedPair& pair : pairs) {
        test.add(pair);
        if (const PairCounts so_far = test.all(); so_far.total() > 0) {
            const double ratio = log_likelihood_ratio(so_far, match.question.settings);
            match.ratios.resize(so_far.total(), ratio);
            match.ratios.back() = ratio;
        }
    }
    match.verdict = test.verdict();
    match.counted = test.counted();
    match.copies = test.copies();
    match.dead_end = test.dead_end();
    match.lead = lead_in(test.all());
    match.notes = sprt_notes(match, results, Audience::user);
    match.readers_notes = sprt_notes(match, results, Audience::reader);
    return match;
}

std::string describe_verdict(const SprtReplay& match, Audience audience) {
    const auto& [settings, tested, baseline] = match.question;
    const std::string after = counted(match.counted.total(), "pair");
    if (match.dead_end == SprtDeadEnd::repeats && audience == Audience::reader) {
        return fmt::format("Inconclusive after {}: the engines only repeat their games.", after);
    }
    if (match.dead_end != SprtDeadEnd::none) {
        return fmt::format("Inconclusive after {}. {}", after, describe(match.dead_end));
    }
    if (match.verdict == SprtVerdict::inconclusive) {
        return fmt::format("Inconclusive after {}: more are needed.", after);
    }
    return fmt::format("{} after {}: {}.", describe(match.verdict), after,
                       describe_claim(match.verdict, settings, tested, baseline));
}

} // namespace hexarena
