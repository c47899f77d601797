#include "formats/games/losses.hpp"

#include <fmt/format.h>

#include "formats/games/sgf/annotations.hpp"
#include "formats/games/sgf/dialect.hpp"
#include "formats/games/sgf/values.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {
namespace {

/// In the order of the bits of `record_part`.
constexpr std::array part_names{"moves",
                                "players' names",
                                "winners that the board does not show",
                                "resignations",
                                "forfeits",
                                "reasons such as time",
                                "events",
                                "games' names",
                                "dates and rounds",
                                "opening pairs and lengths",
                                "times and the swap rule",
                                "variants",
                                "variations",
                                "comments, markup and other properties",
                                "moves before a set-up or after the end",
                                "engines' evaluations",
                                "the identities of tournaments' games and programs",
                                "rulings",
                                "source files"};

constexpr RecordParts part_if(bool present, RecordParts parts) {
    return present ? parts : 0;
}

RecordParts parts_of_result(const Result& result) {
    switch (result.reason) {
    case Reason::connection:
        return 0;
    case Reason::unknown:
        return record_part::winner;
    case Reason::resignation:
        return record_part::winner | record_part::resignation;
    case Reason::forfeit:
        return record_part::winner | record_part::forfeit;
    case Reason::ruling:
        return record_part::winner | record_part::ruling;
    default:
        return record_part::winner | record_part::other_reason;
    }
}

RecordParts parts_of_record(const GameRecord& record) {
    return part_if(!record.moves.empty() || record.setup, record_part::moves) |
           part_if(record.players != PerSeat<std::string>{}, record_part::players) |
           (record.result ? parts_of_result(*record.result) : 0) |
           part_if(!record.event.empty(), record_part::event) |
           part_if(!record.name.empty(), record_part::name) |
           part_if(!record.date.empty() || !record.round.empty(), record_part::date) |
           part_if(!record.pair.empty() || record.opening_length > 0, record_part::pair) |
           part_if(record.origin.is_known(), record_part::origin) |
           part_if(record.is_void, record_part::ruling) |
           part_if(!record.source.file.empty(), record_part::source) |
           part_if(!record.seconds.empty() || !record.rules.swap, record_part::conditions) |
           part_if(!record.evaluations.empty(), record_part::evaluations) |
           part_if(!record.rules.variant.is_ordinary(), record_part::variant);
}

RecordParts parts_of_tree(const SgfTree& tree) {
    const bool is_hsgf = producer_of(tree) == Producer::little_golem;
    RecordParts parts = 0;
    bool has_moved = false;
    for (SgfTree::Node node = SgfTree::root; node != SgfTree::none; node = tree.first_child(node)) {
        parts |= part_if(tree.next_sibling(node) != SgfTree::none, record_part::variations);
        for (const auto& [id, raw, offset] : tree.values(node)) {
            if (is_move_id(id)) {
                has_moved = true;
                continue;
            }
            parts |= part_if(is_annotation(id, is_hsgf), record_part::annotations) |
                     part_if(has_moved && (id == "AB" || id == "AW" || id == "AE"),
                             record_part::outside_game);
        }
    }
    return parts;
}

} // namespace

std::size_t fullness_of(const ParsedGame& game) {
    const GameRecord& record = game.record;
    std::size_t fullness = record.seconds.size() + record.evaluations.size() + record.pair.size() +
                           (record.opening_length > 0 ? 1 : 0) +
                           (record.result && record.result->reason != Reason::unknown ? 1 : 0);
    // A later revision of a tournament's game replaces an earlier one, however full that is.
    fullness += (static_cast<std::size_t>(record.origin.revision) << 32) +
                record.origin.clocks[Seat::first].size();
    if (game.tree == nullptr) {
        return fullness;
    }
    const SgfTree& tree = *game.tree;
    const bool is_hsgf = producer_of(tree) == Producer::little_golem;
    SgfTree::Node main_line = SgfTree::root;
    for (SgfTree::Node node = SgfTree::root; node < tree.size(); ++node) {
        for (const auto& [id, raw, offset] : tree.values(node)) {
            // The copy that we wrote of an HSGF game has these as well as `GN`.
            const bool is_from_hsgf = (id == "GC" && trim(raw) == record.name) ||
                                      (id == "SO" && raw.find("littlegolem") != raw.npos);
            const bool counts = node != main_line || (is_annotation(id, is_hsgf) && !is_from_hsgf);
            fullness += counts ? raw.size() + 1 : 0;
        }
        main_line = node == main_line ? tree.first_child(node) : main_line;
    }
    return fullness;
}

void Losses::add(const ParsedGame& game) {
    const GameFormat& format = format_of(target_.format);
    const bool copies_tree = game.tree != nullptr && target_.format == RecordFormat::sgf;
    RecordParts lost = (parts_of_record(game.record) & ~target_.held_parts()) |
                       part_if(game.has_annotations, record_part::annotations);
    if (format.writes_result != nullptr && game.record.result &&
        !format.writes_result(game.record)) {
        lost |= parts_of_result(*game.record.result);
    }
    if (!copies_tree) {
        lost |= (game.tree != nullptr ? parts_of_tree(*game.tree) : 0) |
                part_if(game.findings.has(checks::after_end), record_part::outside_game);
    }
    for (std::size_t index = 0; lost != 0; ++index, lost >>= 1) {
        counts_[index] += lost & 1;
    }
}

std::string Losses::describe() const {
    std::string list;
    bool metadata_helps = false;
    const RecordParts with_metadata =
        part_if(!target_.metadata, format_of(target_.format).metadata_parts);
    for (std::size_t index = 0; index < part_names.size(); ++index) {
        if (counts_[index] > 0) {
            list += fmt::format("{}{} ({})", list.empty() ? "" : "; ", part_names[index],
                                counted(counts_[index], "game"));
            metadata_helps = metadata_helps || (with_metadata >> index & 1) != 0;
        }
    }
    return list.empty() ? list
                        : fmt::format("{} does not hold {}{}", name_of(target_.format), list,
                                      metadata_helps ? "; --metadata keeps more" : "");
}

} // namespace hexarena
