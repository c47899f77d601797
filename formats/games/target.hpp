#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/games/game_format.hpp"
#include "formats/games/parsed_game.hpp"
#include "lib/hex/side.hpp"

namespace hexarena {

/// A format that can be written, as its place among `record_format_names`. Only the first ones have
/// enumerators.
enum class RecordFormat : std::uint8_t { sgf, hsgf, jsonl, moves, hexworld, trmph, csv, pgn };

/// The words of `--to`, in the order of the enumeration.
std::vector<std::string> record_format_names();
std::string_view name_of(RecordFormat format);
const GameFormat& format_of(RecordFormat format);

/// The inverse of `name_of`.
std::optional<RecordFormat> parse_record_format(std::string_view name);

/// How games are to be written.
struct Target {
    RecordFormat format = RecordFormat::sgf;
    SwapForm swap = SwapForm::pieces; ///< Only SGF and HexWorld have both forms.
    bool metadata = false;            ///< Adds the optional keys of JSON and columns of CSV.

    /// With its dot.
    std::string extension() const;

    /// What a file begins with.
    std::string heading() const;

    /// One game, ending in a line break. Throws `Error` where the format would turn it into
    /// another game; for what is only left out, see `Losses`.
    std::string write(const ParsedGame& game) const;

    /// The same for a game that was not read from a text.
    std::string write_record(const GameRecord& record) const;

    /// Throws `UsageError` if the format cannot write the swap in this form.
    void validate() const;
};

} // namespace hexarena
