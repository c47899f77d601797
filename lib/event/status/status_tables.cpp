#include "lib/event/status/status_tables.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <range/v3/view/enumerate.hpp>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/ratings/stats/elo.hpp"

namespace hexarena {
namespace {

struct StandingsColumn {
    const char* heading;
    bool is_shown;
    std::function<Field(const Standing&)> field;
};

/// The columns refer to `status`.
std::vector<StandingsColumn> standings_columns(const TournamentStatus& status) {
    using enum TournamentFormat;
    const TournamentFormat format = status.rules.format.kind;
    const auto any = [&](int Standing::* member) {
        return std::ranges::any_of(status.standings,
                                   [&](const Standing& line) { return line.*member > 0; });
    };
    return {
        {"Rank", true, rank_field},
        {"Player", true, [&](const Standing& line) { return shown_name(status, line.player); }},
        {"Rounds won", format == knockout, &Standing::reach},
        {"Points", format == swiss || (format != knockout && any(&Standing::forfeit_wins)),
         &Standing::points},
        {"Deciding", has_points_that_decide_nothing(status), &Standing::deciding_points},
        {"Wins", true, &Standing::wins},
        {"Losses", true, &Standing::losses},
        {"Undecided", any(&Standing::undecided), &Standing::undecided},
        {"Byes", any(&Standing::byes), &Standing::byes},
        {"Forfeit wins", any(&Standing::forfeit_losses), &Standing::forfeit_wins},
        {"Forfeit losses", any(&Standing::forfeit_losses), &Standing::forfeit_losses},
        {"Score", true,
         [](const Standing& line) {
             return Field::percent(
                 1.0 * (line.wins + line.forfeit_wins) /
                 (line.wins + line.losses + line.forfeit_wins + line.forfeit_losses));
         }},
        {"Playoffs", format == round_robin && any(&Standing::reach), &Standing::reach},
        {"Head-to-head", format == round_robin, &Standing::head_to_head},
        {"Buchholz", format == swiss, &Standing::buchholz},
        {"Sonneborn-Berger", format == round_robin || format == swiss, &Standing::sonneborn_berger},
    };
}

/// The faults other than losses on time, and those.
std::pair<int, int> faults_and_time_losses(const PlayerTally& conduct) {
    std::pair<int, int> counts;
    for (const auto& [reason, count] : conduct.faults) {
        (reason == Reason::time ? counts.second : counts.first) += count;
    }
    return counts;
}

Field processor_seconds(const PlayerTally& conduct) {
    return Field::fixed(conduct.usage ? conduct.usage->processor.count() : NAN, 1);
}

Field peak_megabytes(const PlayerTally& conduct) {
    return Field::fixed(conduct.usage ? conduct.usage->peak_megabytes() : NAN, 0);
}

std::string state_of(const TournamentStatus& status, PlayerId player) {
    if (status.ledger.is_active(player)) {
        return status.suspended.contains(player) ? "suspended" : "active";
    }
    return status.ledger.roster().is_annulled(player) ? "annulled" : "withdrawn";
}

std::vector<StandingsColumn> further_marks_columns(const TournamentStatus& status) {
    const auto conduct = [&status](const Standing& line) -> const PlayerTally& {
        return status.tallies.conduct[line.player];
    };
    const auto rating = [&status](const Standing& line) {
        const std::vector<ListedPlayer>& rated = status.ratings.players;
        const auto found =
            std::ranges::find(rated, status.players[line.player].name, &ListedPlayer::name);
        return found == rated.end() ? Rating{NAN, NAN} : found->rating;
    };
    using Line = const Standing&;
    return {
        {"Games", true, [](Line line) { return line.wins + line.losses + line.undecided; }},
        {"Elo", true, [=](Line line) { return Field::fixed(rating(line).elo, 1); }},
        {"Elo margin", true,
         [=](Line line) {
             const Rating found = rating(line);
             return Field::fixed(found.margin_applies ? errors_in_margin * found.se : NAN, 1);
         }},
        {"Faults", true, [=](Line line) { return faults_and_time_losses(conduct(line)).first; }},
        {"Time losses", true,
         [=](Line line) { return faults_and_time_losses(conduct(line)).second; }},
        {"Seconds", true, [=](Line line) { return Field::fixed(conduct(line).seconds, 1); }},
        {"Processor seconds", true, [=](Line line) { return processor_seconds(conduct(line)); }},
        {"Peak MB", true, [=](Line line) { return peak_megabytes(conduct(line)); }},
        {"State", true, [&status](Line line) { return state_of(status, line.player); }},
    };
}

Table table_of(const TournamentStatus& status, const std::vector<StandingsColumn>& columns) {
    Table table;
    table.rows.resize(status.standings.size());
    for (const StandingsColumn& column : columns) {
        if (column.is_shown) {
            table.headings.emplace_back(column.heading);
            for (const auto& [row, line] : ranges::views::enumerate(status.standings)) {
                table.rows[row].push_back(column.field(line));
            }
        }
    }
    return table;
}

} // namespace

Field rank_field(const Standing& line) {
    return line.rank > 0 ? Field(line.rank) : Field::fixed(NAN, 0);
}

std::vector<std::string> faults_of(const PlayerTally& conduct, const Standing& line) {
    std::vector<std::string> faults;
    faults.reserve(conduct.faults.size() + 2);
    for (const auto& [reason, count] : conduct.faults) {
        faults.push_back(fmt::format("{} {}", count, name_of(reason)));
    }
    if (conduct.failed_starts > 0) {
        faults.push_back(counted(conduct.failed_starts, "failed start"));
    }
    if (line.forfeit_losses > 0) {
        faults.push_back(counted(line.forfeit_losses, "forfeit"));
    }
    return faults;
}

Table standings_table(const TournamentStatus& status) {
    return table_of(status, standings_columns(status));
}

Table marks_table(const TournamentStatus& status) {
    std::vector<StandingsColumn> columns = standings_columns(status);
    columns[1].field = [&](const Standing& line) { return status.players[line.player].name; };
    // Those that every sheet has come after those that the format shows.
    const auto hidden = std::ranges::stable_partition(columns, &StandingsColumn::is_shown);
    for (StandingsColumn& column : hidden) {
        const std::string_view heading = column.heading;
        column.is_shown = heading == "Points" || heading == "Undecided" || heading == "Byes" ||
                          heading.starts_with("Forfeit");
    }
    std::ranges::move(further_marks_columns(status), std::back_inserter(columns));
    return table_of(status, columns);
}

Table crosstable(const TournamentStatus& status) {
    Table table{.headings = {"#", "Player"}};
    for (const auto& [place, line] : ranges::views::enumerate(status.standings)) {
        table.headings.push_back(std::to_string(place + 1));
        std::vector<Field> row{place + 1, shown_name(status, line.player)};
        for (const Standing& rival : status.standings) {
            const auto wins = status.wins[line.player][rival.player];
            row.push_back(Field::figure(
                wins ? fmt::format("{}-{}", *wins, *status.wins[rival.player][line.player]) : "."));
        }
        table.rows.push_back(std::move(row));
    }
    if (!status.ledger.departures.empty()) {
        table.notes.emplace_back(
            "The crosstable shows the games that were played, without forfeits.");
    }
    return table;
}

Table conduct_table(const TournamentStatus& status) {
    Table table{
        .headings = {"Player", "Seconds", "A move", "Processor", "Peak MB", "Swapped", "Faults"}};
    for (const Standing& line : status.standings) {
        const PlayerTally& conduct = status.tallies.conduct[line.player];
        const std::vector<std::string> faults = faults_of(conduct, line);
        table.rows.push_back(
            {status.players[line.player].name, Field::fixed(conduct.seconds, 1),
             Field::fixed(conduct.seconds / static_cast<double>(conduct.moves), 3),
             processor_seconds(conduct), peak_megabytes(conduct),
             Field::figure(fmt::format("{} of {}", conduct.swaps, conduct.swap_chances)),
             faults.empty() ? "none" : fmt::format("{}", fmt::join(faults, ", "))});
    }
    return table;
}

Table faults_table(const TournamentStatus& status) {
    Table table{.headings = {"Player", "Faults", "Time losses", "Forfeits", "Detail"}};
    bool has_any = false;
    for (const Standing& line : status.standings) {
        const PlayerTally& conduct = status.tallies.conduct[line.player];
        const auto [faults, time_losses] = faults_and_time_losses(conduct);
        const std::vector<std::string> detail = faults_of(conduct, line);
        has_any |= !detail.empty();
        table.rows.push_back({status.players[line.player].name, faults, time_losses,
                              line.forfeit_losses, fmt::format("{}", fmt::join(detail, ", "))});
    }
    return has_any ? table : Table{.notes = {"No faults, time losses or forfeits."}};
}

Table playing_table(const std::vector<GameInProgress>& games) {
    Table table{.headings = {"Playing", "First", "Clock", "Second", "Clock", "Moves", "Last"}};
    for (const GameInProgress& game : games) {
        const auto clock = [&](Seat seat) {
            return Field::figure(game.clocks[seat] ? clock_text(*game.clocks[seat]) : "-");
        };
        const std::vector<Move>& moves = game.progress.moves;
        table.rows.push_back(
            {game.game, game.players[Seat::first], clock(Seat::first), game.players[Seat::second],
             clock(Seat::second), moves.size(),
             (moves.empty() ? "-" : to_string(moves.back())) +
                 (game.activity == GameActivity::interrupted ? " (interrupted)" : "")});
    }
    return table;
}

Table hosts_table(const TournamentStatus& status) {
    Table table{.headings = {"Host", "Games", "Time losses"}};
    for (const auto& [host, tally] : status.tallies.hosts) {
        table.rows.push_back({host, tally.games, tally.time_losses});
    }
    return table;
}

std::string describe_incident(const Incident& incident) {
    return fmt::format(
        "{}\n\nTranscript (milliseconds, engine, > sent, < received):\n{}\n"
        "The end of its standard error:\n{}\n",
        printable(fmt::format("Game {}, {} on {} at {} UTC: {}", incident.game,
                              incident.is_void ? "void" : "lost", incident.host, incident.at,
                              trim(incident.culprit + ' ' + incident.detail))),
        printable_lines(incident.transcript), printable_lines(incident.error_tail));
}

} // namespace hexarena
