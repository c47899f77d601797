#include "formats/games/record_fields.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/games/sgf/values.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/identity.hpp"

namespace hexarena {
namespace {

using FieldText = std::string_view;

template <std::string GameRecord::* member>
std::string label_text(const GameRecord& record) {
    return record.*member;
}

/// Programs for tables write a column with empty cells as `1.0`.
bool read_field_count(FieldText text, int& count) {
    const double number = parse_number<double>(text).value_or(-1);
    const bool is_count =
        number >= 0 && number <= std::numeric_limits<int>::max() && number == std::floor(number);
    count = is_count ? static_cast<int>(number) : 0;
    return is_count;
}

bool read_field_flag(FieldText text, bool& flag) {
    const std::string word = to_lower(text);
    flag = is_one_of(word, {"yes", "true", "1"});
    return flag || is_one_of(word, {"no", "false", "0"});
}

bool read_reason_field(FieldText text, GameRecord& record) {
    const std::optional<Reason> reason = parse_reason(to_lower(text));
    if (reason && record.result) {
        record.result->reason = *reason;
    }
    return reason.has_value();
}

bool read_board_field(FieldText text, GameRecord& record) {
    const std::optional<BoardSize> size = parse_board_size(to_lower(text));
    record.rules.size = size.value_or(BoardSize());
    return size.has_value();
}

/// The letter in front keeps a spreadsheet from taking it for a number.
std::string play_hash_text(const GameRecord& record) {
    const PlayDigest digest = digest_of(record);
    return fmt::format("h{:016x}{:016x}{:016x}", digest.record, digest.start,
                       static_cast<std::uint64_t>(digest.moves));
}

bool read_play_hash(FieldText text, GameRecord& record) {
    constexpr std::size_t digits = 16;
    std::array<std::uint64_t, 3> parts{};
    if (text.size() != 1 + parts.size() * digits) {
        return false;
    }
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const char* start = &text[1 + index * digits];
        if (std::from_chars(start, start + digits, parts[index], 16).ptr != start + digits) {
            return false;
        }
    }
    record.digest = {parts[0], parts[1], static_cast<std::int64_t>(parts[2])};
    return true;
}

template <Seat seat>
std::string program_text(const GameRecord& record) {
    return record.origin.programs[seat];
}

template <Seat seat>
bool read_program_field(FieldText text, GameRecord& record) {
    record.origin.programs[seat] = to_lower(text);
    return is_hexadecimal(record.origin.programs[seat], program_digits);
}

std::string clocks_text(const GameRecord& record) {
    const auto& [first, second] = record.origin.clocks.values;
    return first == second ? first : first + " v " + second;
}

bool read_clocks_field(FieldText text, GameRecord& record) {
    const std::vector<FieldText> words = split_words(text);
    if (words.size() != 1 && (words.size() != 3 || to_lower(words[1]) != "v")) {
        return false;
    }
    record.origin.clocks = {{to_lower(words.front()), to_lower(words.back())}};
    return true;
}

std::string test_place_text(const GameRecord& record) {
    const std::optional<TestPlace>& test = record.origin.test;
    return !test ? ""
                 : fmt::format("{} {}{}", name_of(test->tested), fmt::join(test->settings, " "),
                               test->pair ? fmt::format(" {}", *test->pair) : "");
}

bool read_test_place(FieldText text, GameRecord& record) {
    const std::vector<FieldText> words = split_words(text);
    const auto tested =
        words.size() == 5 || words.size() == 6 ? parse_seat(to_lower(words[0])) : std::nullopt;
    if (!tested) {
        return false;
    }
    TestPlace& test = record.origin.test.emplace(TestPlace{*tested});
    for (std::size_t index = 0; index < test.settings.size(); ++index) {
        test.settings[index] = parse_number<double>(words[index + 1]).value_or(NAN);
    }
    return std::ranges::all_of(test.settings, [](double value) { return std::isfinite(value); }) &&
           (words.size() == 5 || read_field_count(words[5], test.pair.emplace()));
}

constexpr std::array<RecordField, 17> record_fields{{
    {"reason", "HexReason", "",
     [](const GameRecord& record) {
         return std::string(record.result ? name_of(record.result->reason) : "");
     },
     read_reason_field},
    {"board", "HexBoard", "", [](const GameRecord& record) { return to_string(record.rules.size); },
     read_board_field},
    {"moves", "HexMoves", "",
     [](const GameRecord& record) { return std::to_string(record.length()); },
     [](FieldText text, GameRecord& record) {
         return !record.digest || read_field_count(text, record.digest->length);
     }},
    {"event", "", "", label_text<&GameRecord::event>},
    {"round", "", "", label_text<&GameRecord::round>},
    {"date", "", "", label_text<&GameRecord::date>},
    {"name", "HexName", "", label_text<&GameRecord::name>},
    {"pair", "", "", label_text<&GameRecord::pair>},
    {"opening_length", "HexOpeningLength", "",
     [](const GameRecord& record) {
         return record.opening_length > 0 ? std::to_string(record.opening_length) : "";
     },
     [](FieldText text, GameRecord& record) {
         return read_field_count(text, record.opening_length);
     }},
    {"play_hash", "HexPlayHash", "", play_hash_text, read_play_hash},
    {"game_id", "HexGameId", "HXI", [](const GameRecord& record) { return game_id(record.origin); },
     [](FieldText text, GameRecord& record) { return read_game_id(text, record.origin); }},
    {"first_program", "HexFirstProgram", "HXB", program_text<Seat::first>,
     read_program_field<Seat::first>},
    {"second_program", "HexSecondProgram", "HXW", program_text<Seat::second>,
     read_program_field<Seat::second>},
    {"clocks", "HexClocks", "HXC", clocks_text, read_clocks_field},
    {"sprt", "HexSprt", "HXS", test_place_text, read_test_place},
    {"tuning", "HexTuning", "HXU",
     [](const GameRecord& record) { return std::string(record.origin.is_tuning ? "yes" : ""); },
     [](FieldText text, GameRecord& record) {
         return read_field_flag(text, record.origin.is_tuning);
     },
     true},
    {"void", "HexVoid", sgf_id::is_void,
     [](const GameRecord& record) { return std::string(record.is_void ? "yes" : ""); },
     [](FieldText text, GameRecord& record) { return read_field_flag(text, record.is_void); },
     true},
}};

consteval std::size_t index_of_field(std::string_view key) {
    return std::ranges::find(record_fields, key, &RecordField::key) - record_fields.begin();
}

} // namespace

std::span<const RecordField> row_fields() {
    return record_fields;
}

std::span<const RecordField> origin_fields() {
    return row_fields().subspan(index_of_field("game_id"));
}

bool is_own_field(const RecordField& field, const GameRecord& record) {
    return record.origin.is_known() || field.key == "void";
}

std::string read_row_fields(const std::function<std::string_view(std::size_t)>& text_at,
                            GameRecord& record) {
    record.rules = {};
    record.opening_length = 0;
    record.is_void = false;
    record.origin = {};
    record.digest.reset();
    record.round = text_at(index_of_field("round"));
    record.name = text_at(index_of_field("name"));
    // Only a hash or an identity shows that the other columns are ours, and not a club's own
    // `board` or `moves`.
    constexpr std::size_t hash = index_of_field("play_hash");
    if (text_at(hash).empty()) {
        const std::string_view id = text_at(index_of_field("game_id"));
        if (id.empty() || !read_game_id(id, record.origin)) {
            recover_origin(record);
            return {};
        }
    } else if (!read_play_hash(text_at(hash), record)) {
        return describe_bad_field(record_fields[hash].key, text_at(hash));
    }
    for (std::size_t index = 0; index < record_fields.size(); ++index) {
        const RecordField& field = record_fields[index];
        const std::string_view text = text_at(index);
        if (index != hash && field.read != nullptr && !text.empty() && !field.read(text, record)) {
            return describe_bad_field(field.key, text);
        }
    }
    if (record.is_void && record.result) {
        return "the game is void, and yet has a winner; remove one or the other";
    }
    const std::string_view moves = text_at(index_of_field("moves"));
    // With a reason and no digest, or without its length, the row would pass for a game in which
    // nobody moved.
    if (!record.digest && record.result &&
        (record.result->reason != Reason::forfeit || parse_number<double>(moves).value_or(0) > 0)) {
        record.result->reason = Reason::unknown;
    }
    return record.digest && moves.empty() ? describe_bad_field("moves", "") : "";
}

std::string describe_bad_field(std::string_view name, std::string_view text) {
    return fmt::format(
        "the value of {} is {}, which is not as Hexarena writes it; export the game again", name,
        text.empty() ? "missing" : in_quotes(text));
}

} // namespace hexarena
