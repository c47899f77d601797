// Interprets the keys of one JSON game, and reports each value that has no clear meaning.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/games/json/json_game.hpp"
#include "formats/games/json/spellings.hpp"
#include "formats/games/record_fields.hpp"
#include "formats/games/sgf/values.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"
#include "lib/game/record/replay.hpp"
#include "lib/game/rules/rules.hpp"

namespace hexarena {
namespace {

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
bool add_setup_stones(const GameJson& cells, Colour colour, BoardSize size,
                      Placements& placements) {
    // nlohmann iterates over a string as over a list of one.
    return !cells.is_object() && std::all_of(cells.begin(), cells.end(), [&](const GameJson& name) {
        const std::optional<Cell> cell = parse_cell(string_in(name));
        return cell && size.contains(*cell) &&
               placements.try_emplace(*cell, colour).first->second == colour;
    });
}

/// Fills the record and the findings of a game from its JSON object.
class JsonGameReader {
public:
    JsonGameReader(const GameJson& object, ParsedGame& game) : object_(object), game_(game) {}

    void read() {
        GameRecord& record = game_.record;
        read_metadata(record);
        read_origin(record);
        const GameJson* moves = find("moves");
        const GameJson words = moves != nullptr && moves->is_string()
                                   ? GameJson(split_words(string_in(*moves)))
                                   : GameJson();
        moves = words.is_null() ? moves : &words;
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
    const GameJson* find(std::string_view key) const { return member_of(object_, key); }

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
        const GameJson* value = find(key);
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
        const GameJson* length = find("opening_length");
        const std::optional<int> count = length == nullptr || *length == "" ? 0 : count_in(*length);
        if (!count) {
            report_bad_value("opening_length", "a whole number, 0 or more");
        }
        record.opening_length = count.value_or(0);
        // Other programs have a `source_file` too, but not with the number.
        if (const GameJson* number = find("source_game"); number != nullptr && count_in(*number)) {
            record.source = {text("source_file"), count_in(*number).value_or(0)};
        }
    }

    void read_origin(GameRecord& record) {
        if (const GameJson* id = find("game_id")) {
            read_game_id(string_in(*id), record.origin);
        }
        for (const RecordField& field : origin_fields()) {
            const GameJson* value = is_own_field(field, record) ? find(field.key) : nullptr;
            if (value == nullptr) {
                continue;
            }
            const std::string written = value->is_boolean() ? value->dump() : text(field.key);
            if (!written.empty() && !field.read(written, record)) {
                game_.findings.add(checks::bad_value, offset_of(field.key),
                                   describe_bad_field(field.key, written));
            }
        }
    }

    /// Returns nothing for an absent key, and 0, which no board has, for a bad value.
    std::optional<int> side_length(std::string_view key) {
        const GameJson* value = find(key);
        if (value != nullptr && value->is_structured()) {
            report_bad_value(key, "a number");
        }
        return value == nullptr ? std::nullopt : std::optional(count_in(*value).value_or(0));
    }

    /// The board under "size". A bad value gives one without cells.
    std::optional<BoardSize> named_size() const {
        const GameJson* value = find("size");
        if (value == nullptr) {
            return std::nullopt;
        }
        const int side = count_in(*value).value_or(0);
        return parse_board_size(string_in(*value)).value_or(BoardSize{side, side});
    }

    /// Returns false, with a finding, if the rules are unclear, so that no move can be judged.
    bool read_rules(Rules& rules) {
        const std::optional<int> columns = side_length("columns");
        const std::optional<int> rows = side_length("rows");
        const std::optional<BoardSize> named = named_size();
        game_.is_unsized = !columns && !rows && !named;
        const BoardSize size{
            columns.value_or(named ? named->columns : rows.value_or(rules.size.columns)),
            rows.value_or(named ? named->rows : columns.value_or(rules.size.rows))};
        const std::optional<Variant> variant = parse_variant(text("variant"));
        const GameJson* swap_value = find("swap");
        const std::optional<bool> swap = swap_value == nullptr ? true : boolean_in(*swap_value);
        if (named && (size != named || !named->is_valid())) {
            game_.findings.add(
                checks::bad_size, offset_of("size"),
                R"("size" must be N or "COLUMNSxROWS", each from 1 to 63, and agree )"
                R"(with any "columns" and "rows")");
        } else if (!size.is_valid()) {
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
        const GameJson* setup = find("setup");
        if (setup == nullptr) {
            return;
        }
        Placements placements;
        bool is_valid = setup->is_object();
        for (const Colour colour : both_colours) {
            if (const GameJson* cells = member_of(*setup, name_of(colour))) {
                is_valid =
                    is_valid && add_setup_stones(*cells, colour, replay.board().size(), placements);
            }
        }
        const GameJson* to_move = member_of(*setup, "to_move");
        const std::optional<Colour> turn =
            to_move == nullptr ? Colour::black : parse_sgf_colour(string_in(*to_move));
        replay.set_up(placements);
        replay.set_turn(turn.value_or(Colour::black));
        if (!is_valid || !turn) {
            report_bad_value(
                "setup", R"(cells of the board under "black" and "white", and a colour "to_move")");
        }
    }

    void read_moves(const GameJson& moves, Replay& replay) {
        const char separator = find("moves")->is_string() ? ' ' : ',';
        std::size_t offset =
            game_.text.find_first_of("[\"", game_.text.find(':', offset_of("moves")));
        for (const GameJson& entry : moves) {
            offset =
                std::min(game_.text.find_first_not_of(" \t\r\n", offset + 1), game_.text.size());
            const Token token{entry.is_string() ? string_in(entry) : entry.type_name(), offset};
            if (const auto move = parse_move(trim(token.text))) {
                replay.play(replay.turn(), *move, token);
            } else if (equals_ignoring_case(token.text, "swap-pieces")) {
                replay.play(replay.turn(), Move::swap(), token);
            } else if (equals_ignoring_case(token.text, "resign")) {
                replay.concede(replay.turn(), Reason::resignation, token);
            } else {
                replay.reject(token);
            }
            offset = std::min(game_.text.find(separator, offset), game_.text.size());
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
        const GameJson* value = find("seconds");
        auto times = value == nullptr ? std::vector<float>() : times_in(*value);
        if (times && counts.align(*times)) {
            record.seconds = std::move(*times);
        } else {
            report_bad_value("seconds", "a list with one number for each move");
        }
    }

    void read_evaluations(GameRecord& record, const MoveCounts& counts) {
        const GameJson* rates = find("evaluations");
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

    const GameJson& object_;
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
        GameJson object = GameJson::parse(game.text);
        for (const std::string& key : translate_json_keys(object)) {
            game.findings.add(checks::unknown_key, 0, "this key was not read: " + key);
        }
        JsonGameReader(object, game).read();
    } catch (const GameJson::parse_error& error) {
        const bool cut = error.byte > game.text.size();
        game.findings.add(cut ? checks::truncated : checks::syntax,
                          std::min(error.byte - 1, game.text.size()),
                          cut ? "the JSON object ends too early" : "this is not valid JSON");
    } catch (const GameJson::out_of_range&) {
        game.findings.add(checks::syntax, 0, "the JSON object holds a number that is too large");
    }
}

} // namespace hexarena
