#include "lib/event/status/conclusions.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>

#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/event/status/mark_sheet.hpp"
#include "lib/event/status/status_tables.hpp"

namespace hexarena {
namespace {

std::string no_champion_sentence(const TournamentStatus& status) {
    if (status.why_no_champion == NoChampion::lone_challenger) {
        const Standing& line = status.standings.front();
        return fmt::format(
            "The challenger {} won {} and lost {}. A lone challenger is no champion.",
            status.shown_name(line.player), line.points, line.losses + line.forfeit_losses);
    }
    return status.why_no_champion == NoChampion::unconnected
               ? "There is no champion, since too few games were played to compare all ratings."
               : "There is no champion, since nobody was left to win.";
}

std::string champion_sentence(const TournamentStatus& status) {
    const auto name_of_player = [&](PlayerId player) { return status.shown_name(player); };
    const auto names =
        status.champions | ranges::views::transform(name_of_player) | ranges::to_vector;
    if (names.empty()) {
        return no_champion_sentence(status);
    }
    return fmt::format("{}: {}.", title_of_leaders(status),
                       status.format->traits().gives_marks
                           ? some_of(names)
                           : fmt::to_string(fmt::join(names, ", ")));
}

/// What the standings do not show by themselves.
std::vector<std::string> findings_of(const TournamentStatus& status) {
    std::vector<std::string> sentences = status.format->conclusions(status);
    if (status.has_points_that_decide_nothing()) {
        sentences.emplace(sentences.begin(),
                          "Points that not every remaining contender could play for decide "
                          "nothing. The ranking is by the others, under Deciding.");
    }
    return sentences;
}

std::string sprt_faults(const TournamentStatus& status) {
    std::vector<std::string> parts;
    for (const Standing& line : status.standings) {
        if (const auto faults = faults_of(status.tallies.conduct[line.player], line);
            !faults.empty()) {
            parts.push_back(
                fmt::format("{} {}", status.players[line.player].name, fmt::join(faults, ", ")));
        }
    }
    return parts.empty() ? "none" : fmt::format("{}", fmt::join(parts, "; "));
}

std::string clock_of(const StoredPlayer& player) {
    const std::string time = fact_named("time", player.version.identity);
    return time == to_string(TimeControl()) ? "no clock" : "time " + time;
}

std::string sprt_conditions(const TournamentRules& rules, const StoredPlayer& tested,
                            const StoredPlayer& other) {
    std::vector<std::string> parts{
        to_string(rules.rules.size),
        rules.rules.allows_swap() ? "swap" : "no swap",
        to_string(rules.rules.variant),
        clock_of(tested) == clock_of(other) ? clock_of(tested)
                                            : clock_of(tested) + " against " + clock_of(other),
        rules.move_timeout ? fmt::format("at most {:g} s a move", rules.move_timeout->count()) : "",
        rules.adjudicate ? "adjudicated by proof" : "",
        fmt::format("seed {}", rules.seed),
        "openings: " + rules.openings};
    std::erase(parts, "");
    return fmt::format("{}", fmt::join(parts, ", "));
}

/// As in ", inputs 3f2a9c0d41be", if the engine reads further files.
std::string inputs_hash(const PlayerVersion& version) {
    const std::string inputs = version.inputs.value_or("");
    std::string read;
    for (const std::string_view line : split(inputs, '\n')) {
        read += line.starts_with('-') ? "" : line;
    }
    return read.empty() ? "" : ", inputs " + sha256_of_text(read).substr(0, 12);
}

std::string engine_line(const StoredPlayer& player) {
    const Facts& identity = player.version.identity;
    const std::string setup = fact_named("setup", identity);
    return fmt::format("{}: {}{} (SHA-256 {}{})", player.name, fact_named("command", identity),
                       setup.empty() ? "" : "; " + setup,
                       fact_named("sha256", identity).substr(0, 12), inputs_hash(player.version));
}

/// The lead, the faults, the repeats, the conditions and the two engines of a test, so that its
/// verdict can stand in a commit message.
std::vector<std::string> test_particulars(const TournamentStatus& status,
                                          const SequentialTest& test) {
    const StoredPlayer& tested = status.entrant(0);
    const StoredPlayer& other = status.entrant(1);
    std::vector<std::string> lines;
    if (test.counted().total() > 0) {
        lines.push_back(fmt::format("Lead: {} for {}{}.", describe_lead(lead_in(test.all())),
                                    tested.name,
                                    test.verdict() == SprtVerdict::inconclusive
                                        ? ""
                                        : "; stopping at a verdict exaggerates it"));
    }
    lines.insert(lines.end(),
                 {fmt::format("Faults: {}.", sprt_faults(status)),
                  fmt::format("Repeats: {} of {}{}.", with_commas(status.ratings.repeats),
                              counted(status.games_played, "game"),
                              test.copies() > 0
                                  ? "; " + counted(test.copies(), "pair") + " left out as copies"
                                  : ""),
                  fmt::format("Conditions: {}.", sprt_conditions(status.rules, tested, other)),
                  engine_line(tested), engine_line(other)});
    const auto is_change = [](const TournamentEvent& event) {
        return event.kind == EventKind::rule_change || event.kind == EventKind::engine_change;
    };
    if (std::ranges::any_of(status.events, is_change)) {
        lines.emplace_back(
            "Warning: the conditions were changed during the test, as hex-tourney status shows.");
    }
    return lines;
}

} // namespace

std::vector<std::string> conclusions(const TournamentStatus& status) {
    const Format& format = *status.format;
    std::vector<std::string> sentences;
    if (status.is_complete() && !format.traits().is_experiment) {
        sentences.push_back(champion_sentence(status));
    }
    std::ranges::move(findings_of(status), std::back_inserter(sentences));
    // The number of copies is in the notes of the Elo table.
    if (status.ratings.copies > 0 && !format.traits().gives_marks &&
        (format.test() == nullptr || format.test()->dead_end() == SprtDeadEnd::none)) {
        sentences.emplace_back(repeat_advice);
    }
    if (status.tallies.void_attempts > 0) {
        sentences.push_back(fmt::format("{} did not count; hex-tourney faults lists them.",
                                        counted(status.tallies.void_attempts, "void attempt")));
    }
    return sentences;
}

std::vector<std::string> closing_lines(const TournamentStatus& status) {
    std::vector<std::string> lines = conclusions(status);
    if (const SequentialTest* test = status.format->test()) {
        std::ranges::move(test_particulars(status, *test), std::back_inserter(lines));
    }
    std::ranges::move(status.format->private_conclusions(status), std::back_inserter(lines));
    if (status.format->traits().gives_marks) {
        std::ranges::move(warnings_on_marks(status), std::back_inserter(lines));
    }
    return lines;
}

std::string title_of_leaders(const TournamentStatus& status) {
    const bool is_shared = leaders_of(status).size() > 1;
    if (status.format->traits().gives_marks) {
        return status.is_complete() ? "Best mark" : "Best mark so far";
    }
    if (status.is_complete()) {
        return is_shared ? "Joint champions" : "Champion";
    }
    return is_shared ? "Leaders" : "Leader";
}

std::vector<std::string> notes_for_spectators(const TournamentStatus& status) {
    const FormatTraits& traits = status.format->traits();
    std::vector<std::string> notes;
    if (!traits.is_experiment) {
        notes = findings_of(status);
        if (status.is_complete() && status.champions.empty()) {
            notes.insert(notes.begin(), no_champion_sentence(status));
        }
        notes.emplace_back(traits.ranking);
    }
    for (const WaitingGames& waiting : find_waiting_games(status)) {
        notes.push_back(fmt::format("{} {} for {}, which {}.", counted(waiting.games, "game"),
                                    waiting.games == 1 ? "waits" : "wait",
                                    status.players[waiting.player].name, waiting.cause));
    }
    return notes;
}

std::vector<WaitingGames> find_waiting_games(const TournamentStatus& status) {
    std::vector<WaitingGames> all;
    for (const auto& [player, cause] : status.suspended) {
        WaitingGames waiting{player, cause};
        for (const Round& round : status.rounds) {
            for (const RoundMatch& match : round.matches) {
                const auto& [a, b] = match.score.sides;
                if (match.score.open > 0 && (a.player == player || b.player == player)) {
                    waiting.games += match.score.open;
                    waiting.by_opponent[a.player == player ? b.player : a.player] +=
                        match.score.open;
                }
            }
        }
        if (waiting.games > 0) {
            all.push_back(std::move(waiting));
        }
    }
    return all;
}

int games_to_enter(const TournamentStatus& status) {
    const Roster roster = status.ledger.roster();
    std::vector<bool> is_external;
    is_external.reserve(status.players.size());
    for (const StoredPlayer& player : status.players) {
        is_external.push_back(player.is_external());
    }
    int games = 0;
    for (const Match& match : status.ledger.matches()) {
        games += is_external[match.a] || is_external[match.b.value_or(match.a)]
                     ? roster.open_games(match)
                     : 0;
    }
    return std::min(games, status.games_left);
}

std::vector<std::string> describe_waiting_games(const TournamentStatus& status) {
    std::vector<std::string> sentences;
    const std::vector<WaitingGames> all = find_waiting_games(status);
    for (const WaitingGames& waiting : all) {
        std::vector<std::string> opponents;
        opponents.reserve(waiting.by_opponent.size());
        for (const auto& [opponent, games] : waiting.by_opponent) {
            opponents.push_back(
                fmt::format("{} against {}", with_commas(games), status.players[opponent].name));
        }
        sentences.push_back(fmt::format(
            "{} {} for {}, which {}: {}.", counted(waiting.games, "game"),
            waiting.games == 1 ? "waits" : "wait", in_quotes(status.players[waiting.player].name),
            waiting.cause, some_of(opponents)));
    }
    if (!all.empty()) {
        sentences.push_back(fmt::format(
            "To go on, mend it and run again; or use hex-tourney withdraw {} {} with --forfeit (it "
            "loses those games) or --annul (none of its games scores); or set \"on_failure\" to "
            "\"forfeit\" or \"annul\" in the tournament's file.",
            shell_quoted(status.database.string()),
            all.size() == 1 ? shell_quoted(status.players[all[0].player].name) : "NAME"));
    }
    if (const int games = games_to_enter(status); games > 0) {
        sentences.push_back(
            fmt::format("{} with external entrants {} to be entered with hex-tourney enter.",
                        counted(games, "game"), games == 1 ? "waits" : "wait"));
    }
    return sentences;
}

} // namespace hexarena
