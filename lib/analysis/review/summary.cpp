#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/analysis/review/game_review.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/engines/gtp/advice.hpp"
#include "lib/game/rules/rules.hpp"
#include "lib/ratings/stats/proportion.hpp"
#include "lib/search/position.hpp"

namespace hexarena {
namespace {

using Json = nlohmann::ordered_json;

/// How often a seat played the engine's move.
Proportion agreement(const GameReview& review, Seat seat) {
    Proportion same;
    const std::vector<Move>& moves = review.record.moves;
    for (std::size_t count = review.record.opening_length; count < moves.size(); ++count) {
        const auto advised = review.positions[count].advice.move;
        if (advised && seat_of(both_colours[count % 2]) == seat) {
            same.add(advised == moves[count]);
        }
    }
    return same;
}

constexpr std::size_t most_listed_thrown_wins = 3;

std::string list_thrown_wins(const std::vector<TurningPoint>& thrown_wins) {
    const std::size_t skipped =
        thrown_wins.size() - std::min(thrown_wins.size(), most_listed_thrown_wins);
    std::string text = skipped > 0 ? fmt::format("{} earlier", skipped) : "";
    for (const TurningPoint& thrown : std::span(thrown_wins).subspan(skipped)) {
        text += fmt::format("{}{}.{}", text.empty() ? "" : ", ", thrown.number,
                            to_string(thrown.played));
        if (thrown.better) {
            text += fmt::format(" ({})", to_string(*thrown.better));
        }
    }
    return text;
}

std::string list_estimated_points(const GameReview& review) {
    std::string text;
    for (const TurningPoint& point : review.turning_points) {
        if (!point.is_proven) {
            text += fmt::format("{}{}.{} ({}{:.0f}% to {:.0f}%)", text.empty() ? "" : ", ",
                                point.number, to_string(point.played),
                                point.better ? to_string(*point.better) + ", " : "",
                                100 * point.before, 100 * point.after);
        }
    }
    return text;
}

/// Whether some position that an estimate could judge has neither that nor a proof.
bool lacks_estimates(const GameReview& review) {
    constexpr std::ptrdiff_t opening_positions = 2;
    return review.estimator == Estimator::none &&
           std::ssize(review.positions) > opening_positions &&
           std::any_of(review.positions.begin() + opening_positions, review.positions.end(),
                       [](const ReviewedPosition& position) { return !position.winner; });
}

std::string remark_on_game(const GameReview& review) {
    const Variant& variant = review.record.rules.variant;
    return has_ordinary_goal(variant) ? describe_needless_loss(review)
                                      : "the solver cannot judge " + to_string(variant);
}

Json colour_json(std::optional<Colour> colour) {
    return colour ? Json(name_of(*colour)) : Json();
}

template <typename Place>
Json move_json(const std::optional<Place>& move) {
    return move ? Json(to_string(*move)) : Json();
}

Json one_review_json(const GameReview& review, bool has_advice) {
    const GameRecord& record = review.record;
    Json thrown_wins = Json::array();
    for (const TurningPoint& thrown : review.thrown_wins()) {
        thrown_wins.push_back({{"number", thrown.number},
                               {"colour", name_of(thrown.colour())},
                               {"played", to_string(thrown.played)},
                               {"winning_move", move_json(thrown.better)}});
    }
    Json turning_points = Json::array();
    for (const TurningPoint& point : review.turning_points) {
        turning_points.push_back(turning_point_json(point));
    }
    Json positions = Json::array();
    for (const ReviewedPosition& position : review.positions) {
        const std::size_t count = positions.size();
        positions.push_back(
            {{"proven_winner", colour_json(position.winner)},
             {"black_chance", json_number(position.black_chance.value_or(NAN), 4)}});
        if (const Advice& advice = position.advice; has_advice) {
            positions.back()["engine"] = {
                {"move", move_json(advice.move)},
                {"black_win_rate",
                 json_number(chance_for_black(advice.win_rate.value_or(NAN), count), 4)},
                {"winner", colour_json(advice.winner)}};
        }
    }
    const std::array<Json, 4> estimators{nullptr, "search", "engine", "evaluations"};
    const auto proven_from = review.proven_from();
    return {{"game", review.number},
            {"source", review.source.file},
            {"source_game", review.source.game},
            {"first", record.players[Seat::first]},
            {"second", record.players[Seat::second]},
            {"moves", record.moves.size()},
            {"winner", record.result ? Json(name_of(record.result->winner)) : Json()},
            {"reason", record.result ? Json(name_of(record.result->reason)) : Json()},
            {"proven_winner", colour_json(review.positions.back().winner)},
            {"proven_from", proven_from ? Json(*proven_from) : Json()},
            {"thrown_wins", thrown_wins},
            {"turning_points", turning_points},
            {"estimated_by", estimators.at(static_cast<std::size_t>(review.estimator))},
            {"lost_in_won_position", review.was_lost_while_winning()},
            {"positions", positions}};
}

} // namespace

std::string describe_needless_loss(const GameReview& review) {
    if (!review.was_lost_while_winning()) {
        return "";
    }
    const Reason reason = review.record.result->reason;
    return fmt::format("{} {} in a won position", capital_name(*review.positions.back().winner),
                       reason == Reason::resignation ? "resigned"
                       : reason == Reason::time      ? "lost on time"
                                                     : "lost");
}

Table review_table(std::span<const GameReview> reviews, bool has_advice, bool stands_alone) {
    Table table{
        .headings = {"Game", "Black", "White", "Moves", "Winner", "Proven for", "From move"}};
    if (has_advice) {
        table.headings.insert(table.headings.end(), {"Black agrees", "White agrees"});
    }
    table.headings.insert(table.headings.end(), {"Wins thrown away", "Remark"});
    if (stands_alone) {
        table.headings.emplace_back("Estimated turning points");
    }
    const bool names_sources = std::ranges::any_of(reviews, [&](const GameReview& review) {
        return !review.record.source.file.empty() || review.source.file != reviews[0].source.file;
    });
    if (names_sources) {
        table.headings.insert(table.headings.end(), {"Source file", "Source game"});
    }
    std::int64_t proven = 0;
    std::int64_t thrown = 0;
    std::int64_t needless = 0;
    for (const GameReview& review : reviews) {
        const GameRecord& record = review.record;
        const auto from = review.proven_from();
        std::vector<Field> row{
            review.number,
            record.players[Seat::first],
            record.players[Seat::second],
            record.moves.size(),
            std::string(record.result ? name_of(colour_of(record.result->winner)) : ""),
            std::string(from ? name_of(*review.positions.back().winner) : "unknown"),
            from ? Field(*from) : Field()};
        for (const Seat seat : std::span(both_seats).first(has_advice ? 2 : 0)) {
            row.push_back(Field::percent(agreement(review, seat).share(), 0));
        }
        row.insert(row.end(), {list_thrown_wins(review.thrown_wins()), remark_on_game(review)});
        if (stands_alone) {
            row.emplace_back(list_estimated_points(review));
        }
        if (names_sources) {
            row.insert(row.end(), {review.source.file, review.source.game});
        }
        table.rows.push_back(std::move(row));
        proven += from ? 1 : 0;
        thrown += std::ssize(review.thrown_wins());
        needless += review.was_lost_while_winning() ? 1 : 0;
    }
    table.notes = {fmt::format(
        "{}: {} proven at the end, {} lost in a won position, {} thrown away.",
        counted(std::ssize(reviews), "game"), proven, needless, counted(thrown, "win"))};
    if (thrown > 0) {
        table.notes.emplace_back("A move in parentheses would have won.");
    }
    return table;
}

Table turning_points_table(std::span<const GameReview> reviews, std::string_view engine) {
    Table table;
    for (const GameReview& review : reviews) {
        std::size_t proven_left = review.thrown_wins().size();
        for (const TurningPoint& point : review.turning_points) {
            if (!point.is_proven || proven_left-- <= most_listed_thrown_wins) {
                table.rows.push_back(
                    {review.number, point.number, std::string(name_of(point.colour())),
                     to_string(point.played), point.better ? to_string(*point.better) : "",
                     Field::percent(point.before, 0), Field::percent(point.after, 0),
                     point.is_proven ? "proven" : "estimated"});
            }
        }
    }
    if (table.rows.empty()) {
        table.notes.emplace_back("No turning point was found.");
    } else {
        table.headings = {"Game",   "Turned at", "Colour", "Played",
                          "Better", "Before",    "After",  "Basis"};
        table.notes.emplace_back("Before and After are the chances of the colour that moved.");
    }
    if (const std::string estimators = describe_estimators(reviews, engine); !estimators.empty()) {
        table.notes.push_back(fmt::format("Estimates come from {}, and may be wrong.", estimators));
    }
    if (const auto lacking = std::ranges::count_if(reviews, lacks_estimates); lacking > 0) {
        table.notes.push_back(fmt::format("Nothing is estimated in {}, for lack of time (see "
                                          "--estimate) or as stones are limited.",
                                          counted(lacking, "game")));
    }
    return table;
}

std::string describe_estimators(std::span<const GameReview> reviews, std::string_view engine) {
    const std::array<std::string_view, 4> names{"", "Hexarena's search", engine,
                                                "the players' evaluations"};
    std::set<std::string_view> used;
    for (const GameReview& review : reviews) {
        used.insert(names.at(static_cast<std::size_t>(review.estimator)));
    }
    used.erase("");
    return fmt::format("{}", fmt::join(used, " and "));
}

Json turning_point_json(const TurningPoint& point) {
    return {{"move", point.number},
            {"played", to_string(point.played)},
            {"better", move_json(point.better)},
            {"before", json_number(point.before, 2)},
            {"after", json_number(point.after, 2)},
            {"proven", point.is_proven}};
}

std::string review_json(std::span<const GameReview> reviews, bool has_advice) {
    Json games = Json::array();
    for (const GameReview& review : reviews) {
        games.push_back(one_review_json(review, has_advice));
    }
    return json_text(Json{{"games", games}}) + '\n';
}

} // namespace hexarena
