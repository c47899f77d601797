#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/games/game_format.hpp"
#include "formats/games/parsed_game.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {

/// A format that can be written, as its index in `record_format_names`. A format that is added to
/// the registry needs no enumerator.
enum class RecordFormat : std::uint8_t { sgf, hsgf, jsonl, moves, hexworld, trmph, csv, pgn };

/// The words of `--to`, in the order of the enumeration.
std::vector<std::string> record_format_names();
std::string_view name_of(RecordFormat format);

/// The registry's entry. Throws `std::out_of_range` for a number that no format has.
const GameFormat& format_of(RecordFormat format);

/// The inverse of `name_of`.
std::optional<RecordFormat> parse_record_format(std::string_view name);

/// How games are to be written.
struct Target {
    RecordFormat format = RecordFormat::sgf;
    SwapForm swap = SwapForm::pieces; ///< Only SGF and HexWorld have both forms.
    bool metadata = false;            ///< Adds the optional keys of JSON.
    /// Set this for a game that follows one without moves in the same file. A move list writes
    /// that as a size alone, which would otherwise be read as the board of this game.
    bool follows_empty_game = false;

    /// The extension of the format's files, with its dot.
    std::string extension() const;

    /// The parts of a record that it keeps.
    RecordParts held_parts() const;

    /// The text that comes before the first game of a file; empty for most formats.
    std::string heading() const;

    /// Returns the text of one game, ending in a line break. Throws `Error` if that text would be
    /// read as a different game. `Losses` counts the parts that are merely left out.
    std::string write(const ParsedGame& game) const;

    /// As `write`, for a game that was not read from a text.
    std::string write_record(const GameRecord& record) const;

    /// Throws `UsageError` if the format cannot write the swap in this form.
    void validate() const;
};

} // namespace hexarena
