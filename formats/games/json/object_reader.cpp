// Interprets the keys of one JSON game. A value of another type or spelling than ours is accepted
// where it has one clear meaning, and is otherwise reported. Null counts as an absent key.

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/games/json/json_game.hpp"
#include "formats/games/sgf/values.hpp"
#include "lib/core/ascii.hpp"
#include "lib/hex/rules.hpp"
#include "lib/record/checks.hpp"
#include "lib/record/replay.hpp"

namespace hexarena {
namespace {

using nlohmann::json;

/// The content of a string, or empty for a value of any other type.
std::string_view string_in(const json& value) {
    return value.is_string() ? std::string_view(value.get_ref<const std::string&>()) : "";
}

/// The value of a key, or null if the key is absent or its value is null.
const json* member_of(const json& object, std::string_view key) {
    const auto found = object.find(key);
    return found == object.end() || found->is_null() ? nullptr : &*found;
}

/// Accepts a number, and a string that holds one.
std::optional<double> number_in(const json& value) {
    return value.is_number() ? value.get<double>() : parse_number<double>(trim(string_in(value)));
}

/// Accepts a whole number that is not negative, also as `11.0` or `"11"`.
std::optional<int> count_in(const json& value) {
    const double number = number_in(value).value_or(-1);
    const bool is_count =
        number >= 0 && number <= std::numeric_limits<int>::max() && number == std::floor(number);
    return is_count ? std::optional(static_cast<int>(number)) : std::nullopt;
}

/// Accepts a boolean, 0 or 1, and the usual words for them in either case.
std::optional<bool> boolean_in(const json& value) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 5> words{
        {{"true", "false"}, {"yes", "no"}, {"on", "off"}, {"t", "f"}, {"y", "n"}}};
    if (value.is_boolean()) {
        return value.get<bool>();
    }
    if (const std::optional<int> number = count_in(value); number && *number <= 1) {
        return *number == 1;
    }
    const std::string word = to_lower(trim(string_in(value)));
    for (const auto& [yes, no] : words) {
        if (word == yes || word == no) {
            return word == yes;
        }
    }
    return std::nullopt;
}

/// Accepts a list of finite numbers. Null stands for a move that was not timed, and becomes 0.
std::optional<std::vector<float>> times_in(const json& value) {
    if (!value.is_array()) {
        return std::nullopt;
    }
    std::vector<float> times;
    times.reserve(value.size());
    for (const json& entry : value) {
        const std::optional<double> time = entry.is_null() ? 0 : number_in(entry);
        if (!time || !std::isfinite(static_cast<float>(*time))) {
            return std::nullopt;
        }
        times.push_back(static_cast<float>(*time));
    }
    return times;
}

/// Reads one move's entries of "evaluations", "visits" and "lines". The last two may be null.
std::optional<Evaluation> evaluation_in(const json& rate, const json& visits, const json& line) {
    std::string text = fmt::format("{} {:.0f}", number_in(rate).value_or(-1),
                                   visits.is_null() ? 0 : number_in(visits).value_or(-1));
    for (const json& move : line) {
        text.append(" ").append(move.is_string() ? string_in(move) : "?");
    }
    return parse_evaluation(text);
}

std::optional<Evaluations> evaluations_in(const json& rates, const json* visits,
                                          const json* lines) {
    const auto fits = [&](const json* list) {
        return list == nullptr || (list->is_array() && list->size() == rates.size());
    };
    if (!rates.is_array() || !fits(visits) || !fits(lines)) {
        return std::nullopt;
    }
    const json absent;
    Evaluations evaluations;
    for (std::size_t index = 0; index < rates.size(); ++index) {
        evaluations.push_back(evaluation_in(rates[index], visits ? (*visits)[index] : absent,
                                            lines ? (*lines)[index] : absent));
        if (!evaluations.back() && !rates[index].is_null()) {
            return std::nullopt;
        }
    }
    return evaluations;
}

/// A list with an item for each move may count the moves of the record or the entries of "moves".
/// These differ by a final "resign", by play after the end, and by the pass that is added when
/// White begins.
struct MoveCounts {
    std::size_t entries = 0;
    std::size_t skipped_turns = 0;
    std::size_t moves = 0;

    /// Gives the list one item for each move of the record, unless it is empty. Returns false if it
    /// has neither length.
    template <typename Item>
    bool align(std::vector<Item>& items) const {
        if (!items.empty() && items.size() == entries) {
            items.insert(items.begin(), skipped_turns, Item());
            items.resize(moves);
        }
        return items.empty() || items.size() == moves;
    }
};

/// Adds the stones of one colour, given as a list of cells or as a single cell. Returns false for
/// anything else, and for a cell that is off the board or that the other colour has too.
bool add_setup_stones(const json& cells, Colour colour, BoardSize size, Placements& placements) {
    // nlohmann iterates over a string as over a list of one.
    return !cells.is_object() && std::all_of(cells.begin(), cells.end(), [&](const json& name) {
        const std::optional<Cell> cell = parse_cell(string_in(name));
        return cell && size.contains(*cell) &&
               placements.try_emplace(*cell, colour).first->second == colour;
    });
}

/// Fills the record and the findings of a game from its JSON object.
class JsonGameReader {
public:
    JsonGameReader(const json& object, ParsedGame& game) : object_(object), game_(game) {}

    void read() {
        GameRecord& record = game_.record;
        read_metadata(record);
        const json* moves = find("moves");
        if (moves == nullptr || !moves->is_array()) {
            report_bad_value("moves", R"(a list of cells, "swap" and "pass")");
        } else if (read_rules(record.rules)) {
            Replay replay(record, game_.findings);
            read_setup(replay);
            const std::size_t skipped_turns =
                replay.turn() == Colour::white && !record.setup ? 1 : 0;
            read_moves(*moves, replay);
            replay.conclude(read_claim());
            const MoveCounts counts{moves->size(), skipped_turns, record.moves.size()};
            read_seconds(record, counts);
            read_evaluations(record, counts);
        }
    }

private:
    const json* find(std::string_view key) const { return member_of(object_, key); }

    /// Where the key is in the game's text, or 0 if it cannot be found.
    std::size_t offset_of(std::string_view key) const {
        const std::size_t at = game_.text.find(fmt::format("\"{}\":", key));
        return at == std::string_view::npos ? 0 : at;
    }

    void report_bad_value(std::string_view key, std::string_view expected) {
        game_.findings.add(checks::bad_value, offset_of(key),
                           fmt::format("\"{}\" must be {}", key, expected));
    }

    /// Accepts a string, and a number as its digits. Returns an empty text for an absent key.
    std::string text(std::string_view key) {
        const json* value = find(key);
        if (value == nullptr) {
            return {};
        }
        if (!value->is_string() && !value->is_number()) {
            report_bad_value(key, "text");
        }
        return value->is_number() ? value->dump() : std::string(string_in(*value));
    }

    void read_metadata(GameRecord& record) {
        record.players = {{text("first"), text("second")}};
        record.event = text("event");
        record.round = text("round");
        record.date = text("date");
        record.name = text("name");
        record.pair = text("pair");
        const json* length = find("opening_length");
        const std::optional<int> count = length == nullptr || *length == "" ? 0 : count_in(*length);
        if (!count) {
            report_bad_value("opening_length", "a whole number, 0 or more");
        }
        record.opening_length = count.value_or(0);
    }

    /// Returns nothing for an absent key, and 0, which no board has, for a bad value.
    std::optional<int> side_length(std::string_view key) {
        const json* value = find(key);
        if (value != nullptr && value->is_structured()) {
            report_bad_value(key, "a number");
        }
        return value == nullptr ? std::nullopt : std::optional(count_in(*value).value_or(0));
    }

    /// Returns false, with a finding, if the rules are unclear, so that no move can be judged.
    bool read_rules(Rules& rules) {
        const std::optional<int> columns = side_length("columns");
        const std::optional<int> rows = side_length("rows");
        const BoardSize size{columns.value_or(rows.value_or(rules.size.columns)),
                             rows.value_or(columns.value_or(rules.size.rows))};
        const std::optional<Variant> variant = parse_variant(text("variant"));
        const json* swap_value = find("swap");
        const std::optional<bool> swap = swap_value == nullptr ? true : boolean_in(*swap_value);
        if (!size.is_valid()) {
            game_.findings.add(checks::bad_size, offset_of("columns"),
                               R"("columns" and "rows" must be whole numbers from 1 to 63)");
        } else if (!variant) {
            report_bad_value("variant", "words from beck, free-sides and stones=N");
        } else if (!swap) {
            report_bad_value("swap", "true or false");
        } else {
            rules = {.size = size, .swap = *swap, .variant = *variant};
            return true;
        }
        return false;
    }

    void read_setup(Replay& replay) {
        const json* setup = find("setup");
        if (setup == nullptr) {
            return;
        }
        Placements placements;
        bool is_valid = setup->is_object();
        for (const Colour colour : both_colours) {
            if (const json* cells = member_of(*setup, name_of(colour))) {
                is_valid =
                    is_valid && add_setup_stones(*cells, colour, replay.board().size(), placements);
            }
        }
        const json* to_move = member_of(*setup, "to_move");
        const std::optional<Colour> turn =
            to_move == nullptr ? Colour::black : parse_sgf_colour(string_in(*to_move));
        replay.set_up(placements);
        replay.set_turn(turn.value_or(Colour::black));
        if (!is_valid || !turn) {
            report_bad_value(
                "setup", R"(cells of the board under "black" and "white", and a colour "to_move")");
        }
    }

    void read_moves(const json& moves, Replay& replay) {
        std::size_t offset = game_.text.find('[', offset_of("moves"));
        for (const json& entry : moves) {
            offset =
                std::min(game_.text.find_first_not_of(" \t\r\n", offset + 1), game_.text.size());
            const Token token{entry.is_string() ? string_in(entry) : entry.type_name(), offset};
            if (const auto move = parse_move(trim(token.text))) {
                replay.play(replay.turn(), *move, token);
            } else if (equals_ignoring_case(token.text, "resign")) {
                replay.concede(replay.turn(), Reason::resignation, token);
            } else {
                replay.reject(token);
            }
            offset = std::min(game_.text.find(',', offset), game_.text.size());
        }
    }

    Claim read_claim() {
        winner_ = to_lower(trim(text("winner")));
        const std::string reason_name = to_lower(trim(text("reason")));
        const auto seat = parse_seat(winner_);
        const auto reason = reason_name.empty() ? Reason::unknown : parse_reason(reason_name);
        Claim claim{.is_draw = winner_ == "draw", .token = {winner_, offset_of("winner")}};
        if (!reason) {
            report_bad_value("reason",
                             R"(null or a reason such as "connection", "resignation" or "time")");
        } else if (seat) {
            claim.result = {*seat, *reason};
        } else if (!claim.is_draw && !winner_.empty()) {
            report_bad_value("winner", R"("first", "second" or null)");
        }
        return claim;
    }

    void read_seconds(GameRecord& record, const MoveCounts& counts) {
        const json* value = find("seconds");
        auto times = value == nullptr ? std::vector<float>() : times_in(*value);
        if (times && counts.align(*times)) {
            record.seconds = std::move(*times);
        } else {
            report_bad_value("seconds", "a list with one number for each move");
        }
    }

    void read_evaluations(GameRecord& record, const MoveCounts& counts) {
        const json* rates = find("evaluations");
        auto evaluations = rates == nullptr ? Evaluations()
                                            : evaluations_in(*rates, find("visits"), find("lines"));
        if (evaluations && counts.align(*evaluations)) {
            record.evaluations = std::move(*evaluations);
        } else {
            report_bad_value("evaluations",
                             R"(a list with a number from 0 to 1, or null, for each move; any )"
                             R"("visits" and "lines" must have a count or a list of moves, or )"
                             "null, for each");
        }
    }

    const json& object_;
    ParsedGame& game_;
    std::string winner_; ///< Owns the text of the claim's token.
};

} // namespace

void read_json_object(ParsedGame& game) {
    if (game.text.size() > TextStream::longest_line) {
        game.findings.add(checks::too_large, 0, "the game is longer than 1 MiB");
        return;
    }
    try {
        JsonGameReader(json::parse(game.text), game).read();
    } catch (const json::parse_error& error) {
        const bool cut = error.byte > game.text.size();
        game.findings.add(cut ? checks::truncated : checks::syntax,
                          std::min(error.byte - 1, game.text.size()),
                          cut ? "the JSON object ends too early" : "this is not valid JSON");
    } catch (const json::out_of_range&) {
        game.findings.add(checks::syntax, 0, "the JSON object holds a number that is too large");
    }
}

} // namespace hexarena
