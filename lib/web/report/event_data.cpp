#include "lib/web/report/event_data.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "formats/table/table.hpp"
#include "lib/event/formats/format.hpp"
#include "lib/event/schedule/ledger.hpp"
#include "lib/event/schedule/standings.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/event/status/status_tables.hpp"
#include "lib/event/store/games_in_progress.hpp"
#include "lib/event/store/queries.hpp"
#include "lib/event/store/reader.hpp"
#include "lib/event/terms/game_job.hpp"
#include "lib/game/rules/game.hpp"
#include "lib/game/rules/side.hpp"
#include "lib/ratings/lists/calendar.hpp"
#include "lib/web/report/report_data.hpp"

namespace hexarena {
namespace {

using nlohmann::ordered_json;

constexpr int most_latest_games = 24;
constexpr std::size_t most_other_matches = 300;

ordered_json table_data(const Table& table) {
    ordered_json rows = ordered_json::array();
    for (const std::vector<Field>& row : table.rows) {
        std::vector<std::string> texts(table.headings.size());
        std::ranges::transform(row, texts.begin(), &Field::text);
        rows.emplace_back(std::move(texts));
    }
    return {{"headings", table.headings}, {"rows", std::move(rows)}};
}

/// The causes of suspensions are a run's own fixed words, and quote nothing of an engine.
ordered_json marks_data(const TournamentStatus& status) {
    constexpr std::array<const char*, 3> departures{
        "It has left the event. Its finished games stand.",
        "It has left the event. Its finished games stand, and it forfeits the rest.",
        "It has left the event, and its games score for nobody."};
    const Roster roster = status.ledger.roster();
    ordered_json marks = ordered_json::array();
    for (const Standing& line : status.standings) {
        const auto add = [&](const char* kind, const std::string& reason) {
            marks.push_back(
                {{"name", status.players[line.player].name}, {"kind", kind}, {"reason", reason}});
        };
        if (!roster.is_active(line.player)) {
            const auto found = status.ledger.departures.find(line.player);
            const WithdrawalTerms terms = found == status.ledger.departures.end()
                                              ? WithdrawalTerms::stand
                                              : found->second.terms;
            add(terms == WithdrawalTerms::annul ? "annulled" : "withdrawn",
                departures[static_cast<std::size_t>(terms)]);
        } else if (status.suspended.contains(line.player)) {
            add("suspended", "It " + status.suspended.at(line.player) + '.');
        }
    }
    return marks;
}

ordered_json shown_match(const ListedMatch& match, const std::string& round,
                         std::optional<int> id) {
    return {{"id", id ? ordered_json(*id) : ordered_json()},
            {"round", round},
            {"number", match.number},
            {"players", match.names},
            {"points", match.points ? ordered_json(*match.points) : ordered_json()},
            {"winner", match.winner},
            {"note", match.note}};
}

/// Adds the matches that the format lists, and the others: all, or if they are many the `wanted`.
void add_matches(const TournamentStatus& status, const std::set<int>& wanted, ordered_json& event) {
    using Names = std::array<std::string, 2>;
    std::map<Names, std::vector<int>> meetings;
    std::map<int, const RoundMatch*> unlisted;
    for (const Round& round : status.rounds) {
        for (const RoundMatch& match : round.matches) {
            const auto& [a, b] = match.score.sides;
            const int id = status.ledger.find(round.number - 1, a.player, b.player).value();
            meetings[{status.players[a.player].name, status.players[b.player].name}].push_back(id);
            unlisted[id] = &match;
        }
    }
    const RoundsLayout layout = status.format->rounds_layout(status);
    std::vector<ordered_json> listed(layout.matches.size());
    // A layout may leave out the first rounds, so two players' meetings are told from the last.
    for (std::size_t place = listed.size(); place-- > 0;) {
        const ListedMatch& match = layout.matches[place];
        std::optional<int> id;
        if (std::vector<int>& ids = meetings[match.names]; !ids.empty()) {
            id = ids.back();
            ids.pop_back();
            unlisted.erase(*id);
        }
        listed[place] = shown_match(
            match, (match.round.is_figure() ? layout.heading + ' ' : "") + match.round.text(), id);
    }
    ordered_json others = ordered_json::array();
    for (const auto& [id, match] : unlisted) {
        if (unlisted.size() <= most_other_matches || wanted.contains(id)) {
            const int stage = status.ledger.matches()[id].stage;
            others.push_back(
                shown_match(status.listed(*match, ""), status.format->round_name(stage), id));
        }
    }
    event["roundsTitle"] = layout.title;
    event["isBracket"] = layout.is_bracket;
    event["hasRounds"] = status.format->traits().has_rounds;
    event["matches"] = std::move(listed);
    event["hasAllMatches"] = others.size() == unlisted.size();
    event["otherMatches"] = std::move(others);
}

/// Gives each listed game its `match`, and returns the matches of the `latest`.
std::set<int> tie_to_matches(Database& database, const std::vector<GameId>& latest,
                             ordered_json& games) {
    GameId first = std::numeric_limits<GameId>::max();
    for (const ordered_json& game : games) {
        first = std::min<GameId>(first, game["number"]);
    }
    const std::map<GameId, int> matches = load_matches_of_games(database, first);
    std::set<int> of_latest;
    for (ordered_json& game : games) {
        if (const auto found = matches.find(game["number"]); found != matches.end()) {
            game["match"] = found->second;
            if (std::ranges::count(latest, found->first) > 0) {
                of_latest.insert(found->second);
            }
        }
    }
    return of_latest;
}

/// The first and the last of the games' own dates. Those of listed games keep their precision.
std::vector<std::string> dates_of(const ResultSet& results, const ordered_json& games) {
    std::map<Day, std::string> dates;
    for (const ordered_json& game : games) {
        const auto& date = game["date"].get_ref<const std::string&>();
        dates.try_emplace(parse_day(date), date);
    }
    for (const RatedGame& game : results.games()) {
        if (game.day != no_day && !dates.contains(game.day)) {
            dates[game.day] = period_label(game.day, Period::day);
        }
    }
    dates.erase(no_day);
    return dates.empty() ? std::vector<std::string>()
                         : std::vector{dates.begin()->second, dates.rbegin()->second};
}

std::string format_title(const Format& format) {
    if (format.test() != nullptr) {
        return "SPRT";
    }
    std::string title(format.traits().name);
    std::ranges::replace(title, '-', ' ');
    return as_heading(std::move(title));
}

ordered_json live_game_data(const TournamentStatus& status, const GameInProgress& game) {
    const auto clock = [&](Seat seat) {
        return json_number(game.clocks[seat].value_or(Seconds(NAN)).count(), 1);
    };
    ordered_json data{
        {"number", game.game},
        {"first", game.players[Seat::first]},
        {"second", game.players[Seat::second]},
        {"match", game.fixture.match},
        {"replay", moves_data(game.rules, game.progress.moves, game.progress.evaluations)},
        {"clocks", ordered_json::array({clock(Seat::first), clock(Seat::second)})},
        {"mover", chooser_of(game.rules, game.progress.moves.size()) == Seat::first ? 0 : 1},
        {"thought", json_number(game.progress.thinking.count(), 1)},
        {"activity", game.activity == GameActivity::thinking      ? "thinking"
                     : game.activity == GameActivity::interrupted ? "interrupted"
                                                                  : "waiting"}};
    if (game.away) {
        data["away"] = game.players[*game.away];
    }
    // The results may be older than the game, and then lack its match.
    if (game.fixture.match < std::ssize(status.ledger.matches())) {
        if (const Match& match = status.ledger.matches()[game.fixture.match]; match.b) {
            const auto [a, b] = score_match(match, *status.format, status.ledger.roster()).sides;
            data["points"] = status.players[a.player].name == game.players[Seat::first]
                                 ? std::array{a.points(), b.points()}
                                 : std::array{b.points(), a.points()};
            data["round"] = status.format->round_name(match.stage);
        }
    }
    return data;
}

} // namespace

ordered_json event_data(Database& database, const TournamentStatus& status,
                        const ResultSet& results, ordered_json& games) {
    std::vector<std::string> names;
    names.reserve(status.standings.size());
    for (const Standing& line : status.standings) {
        names.push_back(status.players[line.player].name);
    }
    const FormatTraits& traits = status.format->traits();
    const bool is_contest = std::ranges::count(status.standings, 0, &Standing::rank) + 1 <
                                std::ssize(status.standings) ||
                            status.is_complete();
    const std::vector<std::string> leaders =
        is_contest ? leaders_of(status) : std::vector<std::string>();
    ordered_json rulings = ordered_json::object();
    for (const auto& [game, text] : load_rulings(database)) {
        rulings[std::to_string(game)] = text;
    }
    std::vector<GameId> set_aside;
    for (const Origin& game : list_games_set_aside(database)) {
        set_aside.push_back(game.game);
    }
    const std::vector<GameId> latest = list_latest_games(database, most_latest_games);
    const Rules& rules = status.rules.rules;
    ordered_json event{{"format", format_title(*status.format)},
                       {"board", {{"columns", rules.size.columns}, {"rows", rules.size.rows}}},
                       {"dates", dates_of(results, games)},
                       {"hasBeenRun", has_handed_out_games(database)},
                       {"hasStandings", !traits.is_experiment},
                       {"names", names},
                       {"champions", status.is_complete() && !traits.gives_marks
                                         ? leaders
                                         : std::vector<std::string>()},
                       {"leaders", leaders},
                       {"leadersTitle", title_of_leaders(status)},
                       {"standings", table_data(standings_table(status))},
                       {"marks", marks_data(status)},
                       {"rulings", std::move(rulings)},
                       {"setAside", set_aside},
                       {"latest", latest},
                       {"notes", notes_for_spectators(status)}};
    add_matches(status, tie_to_matches(database, latest, games), event);
    return event;
}

ordered_json progress_data(const TournamentStatus& status) {
    const EventProgress& progress = status.progress;
    const auto data_of = [&](const std::vector<GameInProgress>& games) {
        ordered_json all = ordered_json::array();
        for (const GameInProgress& game : games) {
            all.push_back(live_game_data(status, game));
        }
        return all;
    };
    const Seconds now = std::chrono::system_clock::now().time_since_epoch();
    return {{"state", name_of(progress.state)},
            {"played", status.games_played},
            {"left", status.is_open_ended() ? ordered_json() : ordered_json(status.games_left)},
            {"secondsLeft", json_number(progress.time_left.value_or(Seconds(NAN)).count(), 0)},
            {"round", status.current_round()},
            {"verdict", status.format->verdict_so_far()},
            // The page of a finished event is the same whenever it is written.
            {"at", json_number(progress.state == EventState::finished ? 0 : now.count(), 2)},
            {"playing", data_of(progress.playing)},
            {"dropped", data_of(progress.dropped)}};
}

} // namespace hexarena
