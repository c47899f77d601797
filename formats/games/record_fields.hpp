#pragma once

// The added keys, columns, tags and properties in which exports carry a game's identity, and all
// that decides how it is rated. Each is one text, which is the same in every format.

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "lib/game/record/game_record.hpp"

namespace hexarena {

struct RecordField {
    std::string_view key;     ///< In JSON, and as the heading of a column.
    std::string_view pgn_tag; ///< Empty where PGN has a usual tag for it.
    std::string_view sgf_id;  ///< Only for the `origin_fields`.

    /// Empty if the record has no such thing.
    std::string (*text_of)(const GameRecord& record) = nullptr;

    /// Takes a text that is not empty, and returns whether it is valid. Null for a label, such as
    /// the event, which any table may have.
    bool (*read)(std::string_view text, GameRecord& record) = nullptr;

    bool is_flag = false; ///< JSON has `true` in place of its text.
};

/// What a row of results holds after its players and winner, in the order of CSV's columns.
std::span<const RecordField> row_fields();

/// The last of those, which records with moves have too: the `Origin`, and whether a game is void.
std::span<const RecordField> origin_fields();

/// Whether a field can be taken to be ours. Other programs use some of the same names for other
/// things, so most count only in a record whose `game_id` has been read.
bool is_own_field(const RecordField& field, const GameRecord& record);

/// Fills a row's record, whose result is set, from the text of each of the `row_fields`, which
/// `text_at` gives by index. Returns what is wrong with the first invalid one, or an empty text.
std::string read_row_fields(const std::function<std::string_view(std::size_t)>& text_at,
                            GameRecord& record);

/// The message for a field whose text is invalid.
std::string describe_bad_field(std::string_view name, std::string_view text);

} // namespace hexarena
