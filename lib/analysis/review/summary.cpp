#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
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

std::string list_thrown_wins(const std::vector<ThrownWin>& thrown_wins) {
    constexpr std::size_t most_listed = 3;
    const std::size_t skipped = thrown_wins.size() - std::min(thrown_wins.size(), most_listed);
    std::string text = skipped > 0 ? fmt::format("{} earlier", skipped) : "";
    for (const ThrownWin& thrown : std::span(thrown_wins).subspan(skipped)) {
        text += fmt::format("{}{}.{}", text.empty() ? "" : ", ", thrown.number,
                            to_string(thrown.played));
        if (thrown.winning_move) {
            text += fmt::format(" ({})", to_string(*thrown.winning_move));
        }
    }
    return text;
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
    for (const ThrownWin& thrown : review.thrown_wins()) {
        thrown_wins.push_back({{"number", thrown.number},
                               {"colour", name_of(thrown.colour)},
                               {"played", to_string(thrown.played)},
                               {"winning_move", move_json(thrown.winning_move)}});
    }
    Json positions = Json::array();
    for (const ReviewedPosition& position : review.positions) {
        positions.push_back({{"proven_winner", colour_json(position.winner)}});
        if (const Advice& advice = position.advice; has_advice) {
            positions.back()["engine"] = {
                {"move", move_json(advice.move)},
                {"black_win_rate", json_number(advice.win_rate ? *position.black_chance : NAN, 4)},
                {"winner", colour_json(advice.winner)}};
        }
    }
    const auto proven_from = review.proven_from();
    return {{"game", review.number},
            {"first", record.players[Seat::first]},
            {"second", record.players[Seat::second]},
            {"moves", record.moves.size()},
            {"winner", record.result ? Json(name_of(record.result->winner)) : Json()},
            {"reason", record.result ? Json(name_of(record.result->reason)) : Json()},
            {"proven_winner", colour_json(review.positions.back().winner)},
            {"proven_from", proven_from ? Json(*proven_from) : Json()},
            {"thrown_wins", thrown_wins},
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

Table review_table(std::span<const GameReview> reviews, bool has_advice) {
    Table table{
        .headings = {"Game", "Black", "White", "Moves", "Winner", "Proven for", "From move"}};
    if (has_advice) {
        table.headings.insert(table.headings.end(), {"Black agrees", "White agrees"});
    }
    table.headings.insert(table.headings.end(), {"Wins thrown away", "Remark"});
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

std::string review_json(std::span<const GameReview> reviews, bool has_advice) {
    Json games = Json::array();
    for (const GameReview& review : reviews) {
        games.push_back(one_review_json(review, has_advice));
    }
    return json_text(Json{{"games", games}}) + '\n';
}

} // namespace hexarena
