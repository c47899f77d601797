#include "lib/ratings/lists/history.hpp"

#include <functional>
#include <string>
#include <utility>

#include <nlohmann/json.hpp>

#include "formats/source/read_results.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
#include "lib/ratings/stats/elo.hpp"
#include "tools/common/command.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/hex-rate/options.hpp"

namespace hexarena {
namespace {

struct HistoryRequest : RatingRequest {
    HistoryOptions history;
};

Table history_table(bool for_programs, const RatingHistory& history) {
    Table table{{history.unit == "games" ? "After" : "Period", "Group", "Rank", "Name", "Elo",
                 "±95%", "Games", "Note"}};
    if (for_programs) {
        table.headings = {"period", "group", "rank", "name", "elo", "se", "games", "note"};
    }
    for (const HistoryStep& step : history.steps) {
        for (const ListedPlayer& player : step.players) {
            const double error = (for_programs ? 1 : errors_in_margin) * player.rating.se;
            table.rows.push_back({step.label, player.rating.group + 1, player.rank, player.name,
                                  Field::fixed(player.rating.elo, 1), Field::fixed(error, 1),
                                  player.games, std::string(remark_on(player))});
        }
    }
    table.notes = history.notes;
    return table;
}

nlohmann::ordered_json history_json(const RatingHistory& history) {
    nlohmann::ordered_json steps = nlohmann::ordered_json::array();
    for (const HistoryStep& step : history.steps) {
        steps.push_back({{"period", step.label},
                         {"games", step.games},
                         {"players", players_json(step.players)}});
    }
    return {{"by", history.unit}, {"notes", history.notes}, {"periods", std::move(steps)}};
}

int print_rating_history(const HistoryRequest& request) {
    const ReadResults read = read_for_rating(request);
    // The static model fits each step afresh, and needs the overall errors only to know who is
    // provisional.
    RatingOptions overall_options = request.rating;
    if (request.rating.model == RatingModel::constant && request.rating.lists_provisional) {
        overall_options.fit.errors = ErrorMethod::none;
    }
    const RatingList overall = rate(read.results, overall_options);
    write_result(request.format, history_json,
                 std::bind_front(history_table, request.format == OutputFormat::csv),
                 rating_history(read.results, overall, request.history, request.rating.fit.errors));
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
