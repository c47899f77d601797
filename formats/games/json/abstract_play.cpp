#include "formats/games/json/abstract_play.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "formats/games/json/json_game.hpp"
#include "formats/games/registry.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"
#include "lib/game/record/date.hpp"
#include "lib/game/record/replay.hpp"

namespace hexarena {
namespace {

/// The value of a key, or null. Iterating over null gives nothing.
const GameJson& value_at(const GameJson& object, std::string_view key) {
    static const GameJson absent;
    const GameJson* value = member_of(object, key);
    return value != nullptr ? *value : absent;
}

std::string_view text_at(const GameJson& object, std::string_view key) {
    return trim(string_in(value_at(object, key)));
}

/// What a state and a record both say.
struct AbstractPlayGame {
    std::string_view title;
    const GameJson* variants = nullptr;
    std::vector<std::string_view> moves; ///< The last may be a word such as "resign".
    std::vector<int> winners;            ///< From 1. A draw has both players.
    bool is_swapped = false;
};

/// The site's word for a step: a cell, or how the game ended without a move.
std::string_view word_of_step(const GameJson& step) {
    for (const GameJson& result : value_at(step, "_results")) {
        if (const std::string_view cell = text_at(result, "where"); !cell.empty()) {
            return cell;
        }
        if (const std::string_view type = text_at(result, "type"); !type.empty()) {
            return type;
        }
    }
    return text_at(step, "lastmove");
}

AbstractPlayGame game_in_state(const GameJson& state) {
    AbstractPlayGame game{text_at(state, "game"), &value_at(state, "variants")};
    const GameJson& stack = value_at(state, "stack");
    for (std::size_t index = 1; index < stack.size(); ++index) {
        game.moves.push_back(word_of_step(stack[index]));
    }
    for (const GameJson& winner : value_at(state, "winner")) {
        game.winners.push_back(count_in(winner).value_or(0));
    }
    return game;
}

AbstractPlayGame game_in_record(const GameJson& object, GameRecord& record) {
    const GameJson& header = value_at(object, "header");
    const GameJson& kind = value_at(header, "game");
    AbstractPlayGame game{text_at(kind, "name"), &value_at(kind, "variants")};
    game.is_swapped = boolean_in(value_at(header, "pie-invoked")).value_or(false);
    for (const GameJson& round : value_at(object, "moves")) {
        for (const GameJson& move : round) {
            if (!move.is_null()) {
                game.moves.push_back(move.is_object() ? text_at(move, "move") : string_in(move));
            }
        }
    }
    int number = 0;
    for (const GameJson& player : value_at(header, "players")) {
        ++number;
        record.players[(number == 1) != game.is_swapped ? Seat::first : Seat::second] =
            text_at(player, "name");
        if (const GameJson& result = value_at(player, "result");
            result == 0.5 || count_in(result) > 0) {
            game.winners.push_back(number);
        }
    }
    record.event = text_at(header, "event");
    record.round = text_at(header, "round");
    record.name = text_at(value_at(header, "site"), "gameid");
    record.date = first_date(text_at(header, "date-start")).value_or("");
    return game;
}

/// The variants are called `size-11` in a state, and "Size-11 board" in a record.
std::optional<BoardSize> board_of_variants(const GameJson& variants) {
    for (const GameJson& variant : variants) {
        const std::string_view name = string_in(variant);
        if (const auto digits = std::ranges::find_if(name, is_digit); digits != name.end()) {
            return parse_board_size({digits, std::find_if_not(digits, name.end(), is_digit)});
        }
    }
    return BoardSize{13, 13};
}

void play_abstract_play(const AbstractPlayGame& source, ParsedGame& game) {
    Replay replay(game.record, game.findings);
    SwapForm form = SwapForm::pieces;
    Reason reason = Reason::unknown;
    std::size_t offset = 0;
    for (const std::string_view word : source.moves) {
        // The search is bounded, since a word may be written with escapes and so never be found.
        constexpr std::size_t longest_step = 8192;
        const std::size_t ahead = game.text.substr(offset, longest_step).find(in_quotes(word));
        offset += ahead != game.text.npos ? ahead : 0;
        const Token token{word, offset};
        const std::string ending = to_lower(word);
        if (const std::optional<Cell> cell = parse_cell(word)) {
            replay.place(replay.turn(), translated(*cell, form), token);
        } else if (is_one_of(ending, {"resign", "resigned", "timeout"})) {
            // Either player may give up at any time, so only the result says who did.
            reason = ending == "timeout" ? Reason::time : Reason::resignation;
        } else if (!is_one_of(ending, {"draw", "drawagreed", "abandoned", "gameabandoned"})) {
            replay.reject(token);
        }
        if (source.is_swapped && form == SwapForm::pieces) {
            replay.play(replay.turn(), Move::swap(), {"pie-invoked", offset});
            form = SwapForm::sides;
        }
    }
    Claim claim{.is_draw = source.winners.size() > 1, .token = {"of both players", 0}};
    if (source.winners == std::vector{1} || source.winners == std::vector{2}) {
        const Colour colour = source.winners[0] == 1 ? Colour::black : Colour::white;
        claim = {.result = Result{seat_of(translated(colour, form)), reason},
                 .token = {source.winners[0] == 1 ? "player 1" : "player 2", 0}};
    } else if (source.winners.size() == 1 ||
               (source.winners.empty() && reason != Reason::unknown)) {
        game.findings.add(checks::bad_value, 0, "the winner must be player 1 or player 2");
    }
    replay.conclude(claim);
}

} // namespace

bool is_from_abstract_play(const GameJson& object) {
    return (value_at(object, "stack").is_array() && value_at(object, "game").is_string()) ||
           (value_at(value_at(object, "header"), "game").contains("name") &&
            object.contains("moves"));
}

void read_abstract_play(const GameJson& object, ParsedGame& game) {
    const AbstractPlayGame source = value_at(object, "stack").is_array()
                                        ? game_in_state(object)
                                        : game_in_record(object, game.record);
    if (!equals_ignoring_case(source.title, "hex")) {
        game.other_game = "the game that Abstract Play calls " + in_quotes(source.title);
    } else if (const std::optional<BoardSize> size = board_of_variants(*source.variants)) {
        game.record.rules.size = *size;
        play_abstract_play(source, game);
    } else {
        game.findings.add(checks::bad_size, 0, R"("variants" must name a board from 1 to 63)");
    }
}

constinit const GameFormat abstract_play_format{
    .name = "abstract-play",
    .title = "Abstract Play's JSON",
    .recognise =
        [](const TextSample& sample) {
            const auto has = [&](std::string_view key) {
                return sample.head.find(key) != key.npos;
            };
            return sample.has_json && has("\"stack\"") && has("\"_results\"") ? Likeness::certain
                                                                              : Likeness::none;
        },
    .read_games = read_json_games,
};

} // namespace hexarena
