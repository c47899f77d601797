// Nearly every JSON game is a flat object as our writer makes it, and has no fault. Reading those
// without building a JSON value is four times as fast. Whatever is unusual or wrong is left to
// object_reader.cpp, which alone defines what other spellings mean, and words the findings.

#include <algorithm>
#include <optional>
#include <string_view>

#include "formats/games/json/json_game.hpp"
#include "formats/games/record_fields.hpp"
#include "formats/text/byte_search.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/game/record/replay.hpp"

namespace hexarena {
namespace {

/// Takes tokens from the front of a text. After a failure, the rest has no meaning.
class PlainTokens {
public:
    explicit PlainTokens(std::string_view text) : rest_(text) {}

    bool is_at_end() const { return rest_.empty(); }
    std::size_t size() const { return rest_.size(); }

    /// Takes this text if it comes next, and a space after it, as Python writes one.
    bool take(std::string_view text) {
        if (!rest_.starts_with(text)) {
            return false;
        }
        rest_.remove_prefix(text.size());
        rest_.remove_prefix(rest_.starts_with(' ') ? 1 : 0);
        return true;
    }

    /// A string without escapes.
    std::optional<std::string_view> string() {
        return enclosed('"', '"',
                        [](auto c) { return (c == '"') | (c == '\\') | ((c >= 0) & (c < ' ')); });
    }

    /// The text of a list that holds no other.
    std::optional<std::string_view> list() {
        return enclosed('[', ']', [](auto c) { return c == ']'; });
    }

    /// The digits of a number from 1 to 999.
    std::optional<std::string_view> count() {
        std::size_t length = 0;
        while (length < std::min<std::size_t>(rest_.size(), 3) && is_digit(rest_[length])) {
            ++length;
        }
        const std::string_view digits = rest_.substr(0, length);
        rest_.remove_prefix(length);
        return digits.empty() || digits[0] == '0' ? std::nullopt : std::optional(digits);
    }

private:
    template <typename Test>
    std::optional<std::string_view> enclosed(char opening, char closing, Test is_end) {
        if (!rest_.starts_with(opening)) {
            return std::nullopt;
        }
        const std::string_view inside = rest_.substr(1, length_before(rest_.substr(1), is_end));
        if (!rest_.substr(1 + inside.size()).starts_with(closing)) {
            return std::nullopt;
        }
        rest_.remove_prefix(inside.size() + 2);
        return inside;
    }

    std::string_view rest_;
};

/// It takes the keys only in our writer's order, and so none twice.
class PlainObjectReader {
public:
    explicit PlainObjectReader(ParsedGame& game) : game_(game), tokens_(game.text) {}

    bool read() {
        GameRecord& record = game_.record;
        if (!tokens_.take(R"({"columns":)")) {
            return false;
        }
        record.rules.size.columns = number(tokens_.count());
        record.rules.size.rows = has_key(R"("rows":)") ? number(tokens_.count()) : 0;
        record.players[Seat::first] = text(R"("first":)");
        record.players[Seat::second] = text(R"("second":)");
        const auto moves = has_key(R"("moves":)") ? tokens_.list() : std::nullopt;
        const std::string_view winner = text(R"("winner":)");
        const std::string_view reason = text(R"("reason":)");
        read_labels(record);
        if (!is_plain_ || !moves || !record.rules.size.is_valid() || !tokens_.take("}") ||
            !tokens_.is_at_end()) {
            return false;
        }
        Replay replay(record, game_.findings);
        return play(*moves, replay) && conclude(winner, reason, replay) && game_.findings.empty();
    }

private:
    bool has_key(std::string_view key) {
        PlainTokens ahead = tokens_;
        const bool is_next = ahead.take(",") && ahead.take(key);
        tokens_ = is_next ? ahead : tokens_;
        return is_next;
    }

    template <typename Value>
    Value required(std::optional<Value> value) {
        is_plain_ = is_plain_ && value;
        return value.value_or(Value());
    }

    int number(std::optional<std::string_view> digits) {
        return required(parse_number<int>(required(digits)));
    }

    /// Empty if the key does not come next, or is null.
    std::string_view text(std::string_view key) {
        return !has_key(key) || tokens_.take("null") ? "" : required(tokens_.string());
    }

    void read_labels(GameRecord& record) {
        record.event = text(R"("event":)");
        record.round = text(R"("round":)");
        record.date = text(R"("date":)");
        record.name = text(R"("name":)");
        record.pair = text(R"("pair":)");
        record.opening_length = has_key(R"("opening_length":)") ? number(tokens_.count()) : 0;
        const auto fields = origin_fields();
        for (auto field = fields.begin(); is_plain_ && tokens_.take(","); ++field) {
            field = std::ranges::find(field, fields.end(), required(tokens_.string()),
                                      &RecordField::key);
            const std::string_view value = tokens_.take(":") ? required(tokens_.string()) : "";
            if (field == fields.end() || value.empty() || !field->read(value, record) ||
                !record.origin.is_known()) {
                is_plain_ = false;
                return;
            }
        }
    }

    static bool play(std::string_view list, Replay& replay) {
        for (const char *at = list.data(), *end = at + list.size(); at != end;) {
            if (const std::size_t length = place_short_name({at, end}, replay); length > 0) {
                at += length;
                continue;
            }
            PlainTokens tokens({at, end});
            const std::string_view word = tokens.string().value_or("");
            const std::optional<Move> move = parse_move(word);
            if (!move || (!tokens.is_at_end() && (!tokens.take(",") || tokens.is_at_end()))) {
                return false;
            }
            replay.play(replay.turn(), *move, {});
            at = end - tokens.size();
        }
        return true;
    }

    /// Places a stone written as `"c2",` or `"c12", ` that is not the last, and returns the length
    /// of that text, or else 0. Whether a row has two digits cannot be predicted, so no branch
    /// asks.
    static std::size_t place_short_name(std::string_view text, Replay& replay) {
        if (text.size() < 8) {
            return 0;
        }
        const auto column = static_cast<unsigned>(text[1] - 'a');
        const auto digit = static_cast<unsigned>(text[2] - '0');
        const auto next_digit = static_cast<unsigned>(text[3] - '0');
        const unsigned is_long = next_digit < 10 ? 1 : 0;
        if (text[0] != '"' || column >= 26 || digit >= 10 || text[3 + is_long] != '"' ||
            text[4 + is_long] != ',') {
            return 0;
        }
        const unsigned row = digit + is_long * (9 * digit + next_digit);
        replay.place(replay.turn(), {static_cast<int>(column), static_cast<int>(row) - 1}, {});
        return 5 + is_long + (text[5 + is_long] == ' ' ? 1 : 0);
    }

    static bool conclude(std::string_view winner, std::string_view why, Replay& replay) {
        const std::optional<Seat> seat = parse_seat(winner);
        const std::optional<Reason> reason = why.empty() ? Reason::unknown : parse_reason(why);
        if (!reason || (!seat && !winner.empty())) {
            return false;
        }
        replay.conclude({.result = seat ? std::optional(Result{*seat, *reason}) : std::nullopt});
        return true;
    }

    ParsedGame& game_;
    PlainTokens tokens_;
    bool is_plain_ = true;
};

} // namespace

bool read_plain_json_object(ParsedGame& game) {
    return game.text.size() <= TextStream::longest_line && PlainObjectReader(game).read();
}

} // namespace hexarena
