#include "lib/event/status/status_tables.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <range/v3/numeric/accumulate.hpp>
#include <range/v3/view/enumerate.hpp>
#include <range/v3/view/map.hpp>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/event/status/mark_sheet.hpp"
#include "lib/ratings/lists/rating_notes.hpp"

namespace hexarena {
namespace {

/// The columns refer to `status`. Those that a sheet always has, and that have nothing to show this
/// time, are added to `spare`.
std::vector<StandingsColumn> standings_columns(const TournamentStatus& status,
                                               std::vector<StandingsColumn>& spare) {
    const auto [leading, has_points, tie_breaks] = status.format->columns(status.standings);
    std::vector<StandingsColumn> columns{
        {"Rank", rank_field},
        {"Player", [&](const Standing& line) { return status.shown_name(line.player); }}};
    const auto add_if = [&](bool is_shown, StandingsColumn column) {
        (is_shown ? columns : spare).push_back(std::move(column));
    };
    const auto any = [&](int Standing::* figure) { return has_any(status.standings, figure); };
    const auto score = [](const Standing& line) {
        return Field::percent(1.0 * (line.wins + line.forfeit_wins) /
                              (line.wins + line.losses + line.forfeit_wins + line.forfeit_losses));
    };

    std::ranges::copy(leading, std::back_inserter(columns));
    add_if(has_points, {"Points", &Standing::points});
    if (status.has_points_that_decide_nothing()) {
        columns.push_back({"Deciding", &Standing::deciding_points});
    }
    columns.insert(columns.end(), {{"Wins", &Standing::wins}, {"Losses", &Standing::losses}});
    add_if(any(&Standing::undecided), {"Undecided", &Standing::undecided});
    add_if(any(&Standing::byes), {"Byes", &Standing::byes});
    add_if(any(&Standing::forfeit_losses), {"Forfeit wins", &Standing::forfeit_wins});
    add_if(any(&Standing::forfeit_losses), {"Forfeit losses", &Standing::forfeit_losses});
    columns.push_back({"Score", score});
    std::ranges::copy(tie_breaks, std::back_inserter(columns));
    return columns;
}

/// The faults other than losses on time.
int other_faults(const Conduct& conduct) {
    return ranges::accumulate(conduct.faults | ranges::views::values, 0) - conduct.time_losses();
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
        return found == rated.end() ? Rating{{NAN, NAN}} : found->rating;
    };
    using Line = const Standing&;
    return {
        {"Games", [](Line line) { return line.wins + line.losses + line.undecided; }},
        {"Elo", [=](Line line) { return Field::fixed(rating(line).elo, 1); }},
        {"Elo margin", [=](Line line) { return Field::fixed(rating(line).margin(), 1); }},
        {"Faults", [=](Line line) { return other_faults(conduct(line)); }},
        {"Time losses", [=](Line line) { return conduct(line).time_losses(); }},
        {"Seconds", [=](Line line) { return Field::fixed(conduct(line).seconds, 1); }},
        {"Processor seconds", [=](Line line) { return processor_seconds(conduct(line)); }},
        {"Peak MB", [=](Line line) { return peak_megabytes(conduct(line)); }},
        {"State", [&status](Line line) { return state_of(status, line.player); }},
        {"Elo low", [=](Line line) { return Field::fixed(rating(line).low, 1); }},
        {"Elo high", [=](Line line) { return Field::fixed(rating(line).high, 1); }},
    };
}

Table table_of(const TournamentStatus& status, const std::vector<StandingsColumn>& columns) {
    Table table;
    table.rows.resize(status.standings.size());
    for (const StandingsColumn& column : columns) {
        table.headings.emplace_back(column.heading);
        for (const auto& [row, line] : ranges::views::enumerate(status.standings)) {
            table.rows[row].push_back(column.field(line));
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
    std::vector<StandingsColumn> spare;
    return table_of(status, standings_columns(status, spare));
}

Table marks_table(const TournamentStatus& status) {
    if (status.format->traits().gives_marks) {
        return mark_sheet(status);
    }
    std::vector<StandingsColumn> spare;
    std::vector<StandingsColumn> columns = standings_columns(status, spare);
    constexpr std::size_t name_column = 1;
    columns[name_column].field = [&](const Standing& line) {
        return status.players[line.player].name;
    };
    std::ranges::move(spare, std::back_inserter(columns));
    std::ranges::move(further_marks_columns(status), std::back_inserter(columns));
    return table_of(status, columns);
}

std::optional<Table> sole_table(const TournamentStatus& status) {
    return status.format->traits().gives_marks ? mark_sheet(status) : status.format->own_table();
}

Table crosstable(const TournamentStatus& status) {
    Table table{.headings = {"#", "Player"}};
    for (const auto& [place, line] : ranges::views::enumerate(status.standings)) {
        table.headings.push_back(std::to_string(place + 1));
        std::vector<Field> row{place + 1, status.shown_name(line.player)};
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

        const std::vector<std::string> detail = faults_of(conduct, line);
        has_any |= !detail.empty();
        table.rows.push_back({status.players[line.player].name, other_faults(conduct),
                              conduct.time_losses(), line.forfeit_losses,
                              fmt::format("{}", fmt::join(detail, ", "))});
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
        table.rows.push_back({game.game, game.players[Seat::first], clock(Seat::first),
                              game.players[Seat::second], clock(Seat::second), moves.size(),
                              (moves.empty() ? "-" : to_string(moves.back())) +
                                  (game.activity == GameActivity::interrupted ? " (interrupted)"
                                   : game.away ? " (" + game.players[*game.away] + " is cut off)"
                                               : "")});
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

Table rounds_table(const TournamentStatus& status) {
    const RoundsLayout layout = status.format->rounds_layout(status);
    Table table{.headings = {layout.heading, "Player", "Score", "Opponent", "Winner", "Note"}};
    if (layout.is_bracket) {
        table.headings.insert(table.headings.begin() + 1, "Match");
    }
    for (const auto& [round, number, names, points, winner, note] : layout.matches) {
        const Field score = points ? Field::figure(fmt::format("{}", fmt::join(*points, "-"))) : "";
        table.rows.push_back({round, names[0], score, names[1], winner, note});
        if (layout.is_bracket) {
            table.rows.back().insert(table.rows.back().begin() + 1, number);
        }
    }
    return table;
}

std::string clock_text(Seconds span) {
    const auto seconds = std::max(0LL, std::llround(span.count()));
    return seconds >= 3600
               ? fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
               : fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::vector<Table> final_tables(const TournamentStatus& status, OutputFormat format) {
    const Table closing{.notes = closing_lines(status)};
    if (const std::optional<Table> own = sole_table(status)) {
        return {status.format->traits().gives_marks ? Table() : faults_table(status), *own,
                closing};
    }
    const bool needs_standings = !status.format->crosstable_explains_ranking() ||
                                 status.has_points_that_decide_nothing() ||
                                 !status.ledger.departures.empty();
    return {needs_standings ? standings_table(status) : Table(),
            rounds_table(status),
            crosstable(status),
            rating_table(status.ratings, format),
            faults_table(status),
            closing};
}

} // namespace hexarena
