#include "lib/archive/target.hpp"

#include <array>

#include <fmt/format.h>

#include "formats/games/board_url.hpp"
#include "formats/games/hsgf_writer.hpp"
#include "formats/games/json_game.hpp"
#include "formats/games/move_list.hpp"
#include "formats/games/results_writer.hpp"
#include "formats/games/sgf_rewrite.hpp"
#include "formats/games/sgf_writer.hpp"
#include "formats/text/checks.hpp"
#include "lib/core/ascii.hpp"
#include "lib/core/error.hpp"
#include "lib/hex/variant_name.hpp"

namespace hexarena {
namespace {

constexpr std::array<std::string_view, 8> record_formats{"sgf",      "hsgf",  "jsonl", "moves",
                                                         "hexworld", "trmph", "csv",   "pgn"};

bool is_bare_line(RecordFormat format) {
    return format == RecordFormat::moves || format == RecordFormat::hexworld ||
           format == RecordFormat::trmph;
}

/// Whether the record is less than what was written, because some of it made no sense.
bool is_illegible(const ParsedGame& game) {
    return game.is_damaged() || game.findings.has(checks::bad_size) ||
           game.findings.has(checks::bad_move) || game.findings.has(checks::bad_value);
}

std::string copy_illegible(const ParsedGame& game, RecordFormat format) {
    const bool is_json = game.text.starts_with('{');
    const bool same_kind = game.tree != nullptr
                               ? format == RecordFormat::sgf || format == RecordFormat::hsgf
                           : is_json ? format == RecordFormat::jsonl
                                     : is_bare_line(format);
    if (!same_kind || game.findings.has(checks::too_large)) {
        throw Error("a game that cannot be made out can only be copied to its own format");
    }
    return std::string(trim(game.text)) + '\n';
}

} // namespace

std::vector<std::string> record_format_names() {
    return {record_formats.begin(), record_formats.end()};
}

std::string_view name_of(RecordFormat format) {
    return record_formats[static_cast<std::size_t>(format)];
}

std::string Target::extension() const {
    return is_bare_line(format) ? ".txt" : '.' + std::string(name_of(format));
}

std::string Target::heading() const {
    return format == RecordFormat::csv ? csv_heading(metadata) : "";
}

std::string Target::write(const ParsedGame& game) const {
    const GameRecord& record = game.record;
    if (is_illegible(game)) {
        return copy_illegible(game, format);
    }
    if (is_bare_line(format) && !record.rules.variant.is_ordinary()) {
        throw Error(fmt::format("{} cannot hold the variant \"{}\"", name_of(format),
                                to_string(record.rules.variant)));
    }
    switch (format) {
    case RecordFormat::sgf:
        return game.tree != nullptr ? rewrite_sgf(game, swap) : to_sgf(record, swap);
    case RecordFormat::hsgf:
        return to_hsgf(record);
    case RecordFormat::jsonl:
        return to_json_line(record, {metadata, game.findings.first_error()}) + '\n';
    case RecordFormat::moves:
        return to_move_list(record) + '\n';
    case RecordFormat::hexworld:
        return to_hexworld_url(record, swap) + '\n';
    case RecordFormat::trmph:
        return to_trmph_url(record) + '\n';
    case RecordFormat::csv:
        return to_csv_line(record, metadata);
    case RecordFormat::pgn:
        break;
    }
    return to_pgn(record);
}

} // namespace hexarena
