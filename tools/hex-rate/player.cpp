#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <span>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/ratings/lists/intervals.hpp"
#include "lib/ratings/lists/player_card.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
#include "tools/common/command.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/hex-rate/options.hpp"

namespace hexarena {
namespace {

struct PlayerRequest : RatingRequest {
    HistoryOptions history;
    std::string player;
};

struct PlayerCard {
    RatingList list;
    ListedPlayer player;
    std::vector<RatingAtStep> steps;
    bool do_steps_count_games = false;
    std::string steps_note;
    Peak peak;
    PlayerScores scores;
    std::map<std::string, double> elo_by_name;
};

PlayerCard make_card(const ResultSet& results, int number, RatingOptions options,
                     HistoryOptions history) {
    options.always_listed = number;
    options.has_window = history.window > 0;
    PlayerCard card{rate(results, options)};
    card.player = *std::ranges::find(card.list.players, number, &ListedPlayer::number);
    history.only_player = number;
    // The static model's peak depends on the steps, so it keeps those of the report.
    if (card.list.options.model == RatingModel::history && !history.period) {
        history.period =
            std::max(period_for_player(results, number).value_or(Period::month), Period::month);
    }
    HistoryWalk walk(results, card.list, history, options.fit.errors);
    while (const std::optional<HistoryStep> step = walk.next()) {
        card.steps.push_back(rating_at(
            step->label, *std::ranges::find(step->players, number, &ListedPlayer::number)));
    }
    card.do_steps_count_games = walk.timeline().counts_games();
    card.steps_note = walk.notes().front();
    card.peak = peak_of(card.list, card.player, walk.timeline(), card.steps);
    for (std::size_t other = 0; other < card.list.names.size(); ++other) {
        card.elo_by_name[card.list.names[other]] = card.list.fit.ratings[other].elo;
    }
    return card;
}

std::vector<std::string> card_notes(const PlayerCard& card) {
    std::vector<std::string> notes{model_note(card.list), method_note(card.list), card.steps_note};
    std::erase(notes, "");
    std::ranges::move(caveats_of(card.list), std::back_inserter(notes));
    return notes;
}

nlohmann::ordered_json score_lines_json(const std::vector<ScoreLine>& lines, const char* key) {
    auto list = nlohmann::ordered_json::array();
    for (const auto& [label, games, wins] : lines) {
        list.push_back({{key, label}, {"games", games}, {"wins", json_number(wins, 1)}});
    }
    return list;
}

nlohmann::ordered_json step_json(const RatingAtStep& step) {
    nlohmann::ordered_json json{{"period", step.label},
                                {"elo", json_number(step.rating.elo, 3)},
                                {"se", json_number(step.rating.se, 3)},
                                {"games", step.games}};
    add_interval(json, step.rating);
    return json;
}

nlohmann::ordered_json card_json(const PlayerCard& card) {
    nlohmann::ordered_json json = players_json({card.player}).front();
    json["model"] = name_of(card.list.options.model);
    json["peak"] = step_json(card.peak);
    json["history"] = nlohmann::ordered_json::array();
    std::ranges::transform(card.steps, std::back_inserter(json["history"]), step_json);
    json["opponents"] = score_lines_json(card.scores.opponents, "name");
    for (auto& opponent : json["opponents"]) {
        opponent["elo"] = json_number(card.elo_by_name.at(opponent["name"]), 3);
    }
    json["boards"] = score_lines_json(card.scores.boards, "board");
    json["openings"] = score_lines_json(card.scores.openings, "opening");
    json["swaps"] = score_lines_json(card.scores.swaps, "choice");
    json["notes"] = card_notes(card);
    return json;
}

Table summary_table(const PlayerCard& card) {
    const ListedPlayer& player = card.player;
    const auto rivals = std::ranges::count_if(card.list.players, [&](const ListedPlayer& other) {
        return other.rating.group == player.rating.group;
    });
    const std::string remark(remark_on(player));
    Table table{{"Player", player.name},
                {{"Rating", spell_estimate(player.rating) + (remark.empty() ? "" : ", " + remark)},
                 {"Rank", fmt::format("{} of {}", player.rank, with_commas(rivals))},
                 {"Games", fmt::format("{}, of which {} won", with_commas(player.games),
                                       spell_wins(player.wins))},
                 {"Peak", spell_estimate(card.peak.rating) + ' ' + card.peak.when}}};
    if (!player.last_played.empty()) {
        table.rows.push_back({"Last game", player.last_played});
    }
    if (const std::string_view status = status_of(player); !status.empty()) {
        table.rows.push_back({"Status", std::string(status)});
    }
    return table;
}

Table steps_table(const PlayerCard& card, OutputFormat format) {
    Table table{{card.do_steps_count_games ? "After" : "Period", "Elo", "Games", "Note"}};
    std::vector<Estimate> estimates;
    for (const auto& [label, rating, games, remark] : card.steps) {
        const bool is_early = remark.empty() && games < least_established_games;
        table.rows.push_back({label, Field::fixed(rating.elo, 1), games,
                              is_early ? "provisional" : std::string(remark)});
        estimates.push_back(rating);
    }
    insert_intervals(table, 2, estimates, format);
    return table;
}

Table score_table(const char* heading, const std::vector<ScoreLine>& lines, OutputFormat format) {
    const std::size_t most = format == OutputFormat::csv ? lines.size() : 12;
    Table table{{heading, "Games", "Wins", "Score"}};
    for (const auto& [label, games, wins] : std::span(lines).first(std::min(most, lines.size()))) {
        table.rows.push_back({label, games, Field::figure(spell_wins(wins)),
                              Field::percent(wins / static_cast<double>(games))});
    }
    if (lines.size() > most) {
        table.notes = {fmt::format("And {} more; --format json or csv has all.",
                                   with_commas(std::int64_t(lines.size() - most)))};
    }
    return table;
}

std::vector<Table> card_tables(const PlayerCard& card, OutputFormat format) {
    Table opponents = score_table("Opponent", card.scores.opponents, format);
    opponents.headings.emplace_back("Elo");
    for (std::vector<Field>& row : opponents.rows) {
        row.push_back(Field::fixed(card.elo_by_name.at(row.front().text()), 1));
    }
    return {summary_table(card),
            steps_table(card, format),
            opponents,
            score_table("Board", card.scores.boards, format),
            score_table("Opening", card.scores.openings, format),
            score_table("Swap", card.scores.swaps, format),
            {.notes = card_notes(card)}};
}

int print_player_card(const PlayerRequest& request) {
    PlayerScoreCounter counter(
        resolve_alias(request.sources.source.aliases,
                      resolve_alias(request.sources.results.aliases, request.player)));
    const ReadResults read =
        read_for_rating(request, std::bind_front(&PlayerScoreCounter::add, std::ref(counter)));
    PlayerCard card = make_card(read.results, read.results.player_named(request.player, "player"),
                                request.rating, request.history);
    card.scores = counter.scores(card.player.number, card.list.names);
    if (request.format == OutputFormat::json) {
        write_json(card_json(card));
    } else {
        write_tables(card_tables(card, request.format), request.format);
    }
    return read.exit_status;
}

} // namespace

ToolCommand player_command() {
    ToolCommand command("player", 40,
                        "One player's rating over time, opponents, boards, openings and swaps",
                        "hex-rate player mohex league.db\n"
                        "hex-rate player 'Ada Lee' exports/ --by quarter");
    auto& request = command.runs(print_player_card);
    command.option("NAME", request.player, "", "The player")->required();
    add_step_options(command, request.history);
    add_rating_request(command, request);
    return command;
}

} // namespace hexarena
