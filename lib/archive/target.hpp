#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/games/parsed_game.hpp"
#include "lib/hex/swap_form.hpp"

namespace hexarena {

enum class RecordFormat : std::uint8_t { sgf, hsgf, jsonl, moves, hexworld, trmph, csv, pgn };

/// The words of `--to`, in the order of the enumeration.
std::vector<std::string> record_format_names();
std::string_view name_of(RecordFormat format);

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
};

} // namespace hexarena
