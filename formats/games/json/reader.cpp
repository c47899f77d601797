#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/games/json/json_game.hpp"
#include "formats/games/sgf/values.hpp"
#include "formats/text/charset.hpp"
#include "lib/core/ascii.hpp"
#include "lib/hex/rules.hpp"
#include "lib/record/checks.hpp"
#include "lib/record/replay.hpp"

namespace hexarena {
namespace {

/// The length of the object that begins `text`. One that was cut short ends with its line.
std::size_t object_length(std::string_view text) {
    int depth = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (is_line_break(c) && (in_string || text.substr(at + 1).starts_with('{'))) {
            return at;
        }
        if (in_string && c == '\\' && !text.substr(at + 1).starts_with('\n')) {
            ++at;
        } else if (c == '"') {
            in_string = !in_string;
        } else if (!in_string && c == '{') {
            ++depth;
        } else if (!in_string && c == '}') {
            --depth;
        }
        if (depth == 0) {
            return at + 1;
        }
    }
    return text.size();
}

/// Moves to the next `{`, and returns the object's bytes; none at the end.
std::string_view next_object(TextStream& stream) {
    std::string_view window = stream.peek(2);
    while (window.find('{') == window.npos) {
        if (stream.is_drained()) {
            return {};
        }
        stream.skip(window.size() - (window.ends_with('\r') ? 1 : 0));
        window = stream.peek(2);
    }
    stream.skip(window.find('{'));
    for (window = stream.peek(1);; window = stream.peek(2 * window.size())) {
        const std::size_t length = object_length(window);
        if (length < window.size() || length > TextStream::longest_line || stream.is_drained()) {
            return window.substr(0, length);
        }
    }
}

using nlohmann::json;

/// Reads one object's keys into a record, and finds their places in the text for messages.
class JsonGame {
public:
    JsonGame(const json& object, ParsedGame& game) : object_(object), game_(game) {}

    void read() {
        GameRecord& record = game_.record;
        read_metadata(record);
        if (!object_.contains("moves") || !object_["moves"].is_array()) {
            complain("moves", "a list of cells, \"swap\" and \"pass\"");
        } else if (read_rules(record.rules)) {
            Replay replay(record, game_.findings);
            read_setup(replay);
            read_moves(replay);
            replay.conclude(read_claim());
            read_seconds(record);
        }
    }

private:
    std::size_t offset_of(std::string_view key) const {
        const std::size_t at = game_.text.find(fmt::format("\"{}\":", key));
        return at == std::string_view::npos ? 0 : at;
    }

    void complain(std::string_view key, std::string_view expected) {
        game_.findings.add(checks::bad_value, offset_of(key),
                           fmt::format("\"{}\" must be {}", key, expected));
    }

    const json* find(const char* key) const {
        const auto found = object_.find(key);
        return found == object_.end() || found->is_null() ? nullptr : &*found;
    }

    std::string text(const char* key) {
        const json* value = find(key);
        if (value != nullptr && value->is_structured()) {
            complain(key, "text");
        } else if (value != nullptr) {
            return value->is_string() ? value->get<std::string>() : value->dump();
        }
        return {};
    }

    /// Also as `11.0` or `"11"`, as other programs write it. -1 for anything else.
    int count(const char* key, int absent) {
        if (find(key) == nullptr) {
            return absent;
        }
        const double number = parse_number<double>(trim(text(key))).value_or(-1);
        return number >= 0 && number < 1e6 && number == std::floor(number)
                   ? static_cast<int>(number)
                   : -1;
    }

    void read_metadata(GameRecord& record) {
        record.players = {{text("first"), text("second")}};
        record.event = text("event");
        record.round = text("round");
        record.date = text("date");
        record.name = text("name");
        record.pair = text("pair");
        record.opening_length = std::max(count("opening_length", 0), 0);
    }

    bool read_rules(Rules& rules) {
        const int columns = count("columns", count("rows", rules.size.columns));
        const BoardSize size{columns,
                             count("rows", find("columns") != nullptr ? columns : rules.size.rows)};
        const auto variant = parse_variant(text("variant"));
        if (!size.is_valid()) {
            game_.findings.add(checks::bad_size, offset_of("columns"),
                               R"("columns" and "rows" must be whole numbers from 1 to 63)");
        } else if (!variant) {
            complain("variant", "words from beck, free-sides and stones=N");
        } else {
            rules = {.size = size, .swap = text("swap") != "false", .variant = *variant};
        }
        return size.is_valid() && variant;
    }

    void read_setup(Replay& replay) {
        const json* setup = find("setup");
        if (setup == nullptr) {
            return;
        }
        Placements placements;
        bool sound = setup->is_object();
        for (const Colour colour : both_colours) {
            const auto cells = setup->find(name_of(colour));
            if (cells == setup->end()) {
                continue;
            }
            for (const json& name : *cells) {
                const auto cell = parse_cell(string_in(name));
                sound = sound && cell && replay.board().size().contains(*cell);
                if (sound) {
                    placements[*cell] = colour;
                }
            }
        }
        const auto turn = setup->contains("to_move")
                              ? parse_sgf_colour(string_in((*setup)["to_move"]))
                              : Colour::black;
        replay.set_up(placements);
        replay.set_turn(turn.value_or(Colour::black));
        if (!sound || !turn) {
            complain("setup",
                     R"(cells of the board under "black" and "white", and a colour "to_move")");
        }
    }

    void read_moves(Replay& replay) {
        std::size_t offset = game_.text.find('[', offset_of("moves"));
        for (const json& entry : object_["moves"]) {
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
            complain("reason",
                     "null or a reason such as \"connection\", \"resignation\" or \"time\"");
        } else if (seat) {
            claim.result = {*seat, *reason};
        } else if (!claim.is_draw && !winner_.empty()) {
            complain("winner", R"("first", "second" or null)");
        }
        return claim;
    }

    void read_seconds(GameRecord& record) {
        const json* seconds = find("seconds");
        if (seconds != nullptr && seconds->size() == record.moves.size()) {
            for (const json& entry : *seconds) {
                const float time = entry.is_number() ? entry.get<float>() : 0;
                record.seconds.push_back(std::isfinite(time) ? time : 0);
            }
        }
    }

    static std::string_view string_in(const json& value) {
        return value.is_string() ? std::string_view(value.get_ref<const std::string&>()) : "";
    }

    const json& object_;
    ParsedGame& game_;
    std::string winner_;
};

} // namespace

void read_json_games(TextStream& stream, const ReadOptions& options,
                     const ParsedGameVisitor& visit) {
    ParsedGame game{.findings = Findings(options.strict)};
    for (std::string_view bytes = next_object(stream); !bytes.empty();
         bytes = next_object(stream)) {
        const std::string text = decode_undeclared(bytes);
        game.reset_record();
        game.record.rules.size = options.default_size;
        game.findings.clear();
        game.text = text;
        game.start = stream.position();
        read_json_object(game);
        visit(game);
        stream.skip(bytes.size());
    }
}

void read_json_object(ParsedGame& game) {
    if (game.text.size() > TextStream::longest_line) {
        game.findings.add(checks::too_large, 0, "the game is longer than 1 MiB");
        return;
    }
    try {
        JsonGame(json::parse(game.text), game).read();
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
