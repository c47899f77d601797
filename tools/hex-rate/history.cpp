#include "lib/ratings/lists/history.hpp"

#include <cstddef>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "formats/source/read_results.hpp"
#include "formats/table/table_layout.hpp"
#include "lib/ratings/lists/intervals.hpp"
#include "lib/ratings/lists/mixture.hpp"
#include "lib/ratings/lists/model_choice.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
#include "tools/common/command.hpp"
#include "tools/hex-rate/options.hpp"

namespace hexarena {
namespace {

struct HistoryRequest : RatingRequest {
    HistoryOptions history;
};

std::vector<Field> history_row(const std::string& label, const ListedPlayer& player,
                               OutputFormat format) {
    constexpr std::size_t high_width = 5;
    const Rating& rating = player.rating;
    const bool is_csv = format == OutputFormat::csv;
    std::vector<Field> row{label,
                           rating.group + 1,
                           player.rank,
                           player.name,
                           Field::fixed(rating.elo, 1),
                           is_csv ? Field::fixed(rating.se, 1)
                                  : Field::figure(spell_interval(rating, high_width)),
                           player.games,
                           std::string(remark_on(player))};
    if (is_csv) {
        row.insert(row.end(), {Field::fixed(rating.low, 1), Field::fixed(rating.high, 1)});
    }
    return row;
}

/// The steps are printed as they are made, so the overall list stands in for their widest rows.
TableLayout history_layout(const Timeline& timeline, const RatingList& overall,
                           OutputFormat format) {
    if (format == OutputFormat::csv) {
        return {{{"period", "group", "rank", "name", "elo", "se", "games", "note", "low", "high"}},
                format};
    }
    Table sample{{timeline.counts_games() ? "After" : "Period", "Group", "Rank", "Name", "Elo",
                  std::string(interval_heading), "Games", "Note"}};
    for (ListedPlayer player : overall.players) {
        sample.rows.push_back(history_row(timeline.steps.back().label, player, format));
        player.rating = {{-1000, 100}};
        sample.rows.push_back(history_row("", player, format));
    }
    return {sample, format};
}

std::vector<std::string> history_notes(const HistoryWalk& walk, const RatingList& overall) {
    std::vector<std::string> notes = walk.notes();
    notes.insert(notes.begin() + 1, model_note(overall));
    notes.push_back(mixture_note(overall.mixture));
    notes.push_back(programs_note(overall.names));
    std::erase(notes, "");
    return notes;
}

void write_history_table(HistoryWalk& walk, const RatingList& overall, OutputFormat format) {
    const TableLayout layout = history_layout(walk.timeline(), overall, format);
    std::cout << layout.head();
    while (const std::optional<HistoryStep> step = walk.next()) {
        for (const ListedPlayer& player : step->players) {
            std::cout << layout.line(history_row(step->label, player, format));
        }
    }
    const std::vector<std::string> notes = history_notes(walk, overall);
    if (format == OutputFormat::csv) {
        std::cerr << to_text({.notes = notes});
    } else {
        std::cout << layout.foot(notes);
    }
}

void write_history_json(HistoryWalk& walk, const RatingList& overall) {
    using Json = nlohmann::ordered_json;
    std::cout << R"({"by":)" << json_text(Json(walk.timeline().unit)) << R"(,"model":)"
              << json_text(Json(name_of(overall.options.model))) << R"(,"periods":[)";
    const char* separator = "";
    while (const std::optional<HistoryStep> step = walk.next()) {
        Json json{{"period", step->label}, {"games", step->games}};
        json["players"] = players_json(step->players);
        std::cout << separator << json_text(json);
        separator = ",";
    }
    std::cout << R"(],"notes":)" << json_text(Json(history_notes(walk, overall))) << "}\n";
}

int print_rating_history(const HistoryRequest& request) {
    const ReadResults read = read_for_rating(request);
    RatingOptions options = request.rating;
    options.has_window = request.history.window > 0;
    // The static model fits each step afresh, and needs the overall errors only to know who is
    // provisional.
    if (options.lists_provisional &&
        choose_model(read.results, read.results.times(), options).model == RatingModel::constant) {
        options.fit.errors = ErrorMethod::none;
    }
    const RatingList overall = rate(read.results, options);
    HistoryWalk walk(read.results, overall, request.history, request.rating.fit.errors);
    if (request.format == OutputFormat::json) {
        write_history_json(walk, overall);
    } else {
        write_history_table(walk, overall, request.format);
    }
    return read.exit_status;
}

} // namespace

ToolCommand history_command() {
    ToolCommand command("history", 30, "Ratings over time",
                        "hex-rate history club.csv --by month\n"
                        "hex-rate history club.csv --by quarter --window 4 --format csv\n"
                        "hex-rate history league.db --by 100");
    auto& request = command.runs(print_rating_history);
    add_step_options(command, request.history);
    add_rating_request(command, request);
    return command;
}

} // namespace hexarena
