#include "lib/archive/losses.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/games/sgf_dialect.hpp"
#include "formats/games/sgf_values.hpp"
#include "formats/text/checks.hpp"
#include "formats/text/phrases.hpp"

namespace hexarena {
namespace {

/// A set of the parts that a record can have.
using Parts = std::uint32_t;

namespace part {
enum : Parts {
    moves = 1 << 0,
    players = 1 << 1,
    winner = 1 << 2, ///< Where the board does not show it.
    resignation = 1 << 3,
    forfeit = 1 << 4,
    other_reason = 1 << 5,
    event = 1 << 6,
    name = 1 << 7,
    date = 1 << 8,
    pair = 1 << 9,
    conditions = 1 << 10,
    variant = 1 << 11,
    variations = 1 << 12,
    annotations = 1 << 13,
    outside_game = 1 << 14,
    reasons = resignation | forfeit | other_reason,
};
} // namespace part

constexpr std::array part_names{"moves",
                                "players' names",
                                "winners that the board does not show",
                                "resignations",
                                "forfeits",
                                "reasons such as time",
                                "events",
                                "games' names",
                                "dates and rounds",
                                "opening pairs",
                                "times, opening lengths and the swap rule",
                                "variants",
                                "variations",
                                "comments, markup and other properties",
                                "moves before a set-up or after the end"};

Parts parts_held(const Target& target) {
    const Parts outcome = part::players | part::winner;
    const Parts labels = part::event | part::name | part::date | part::pair;
    switch (target.format) {
    case RecordFormat::sgf:
        return ~Parts{0};
    case RecordFormat::hsgf:
        return part::moves | outcome | part::resignation | part::event | part::name | part::variant;
    case RecordFormat::jsonl:
        return part::moves | outcome | part::reasons | part::variant |
               (target.metadata ? labels | part::conditions : 0);
    case RecordFormat::hexworld:
        return part::moves | part::winner | part::resignation | part::forfeit;
    case RecordFormat::csv:
        return outcome | (target.metadata ? labels | part::reasons : 0);
    case RecordFormat::pgn:
        return outcome | part::event | part::date | part::pair;
    default:
        return part::moves;
    }
}

constexpr Parts part_if(bool present, Parts parts) {
    return present ? parts : 0;
}

Parts parts_of_result(const Result& result) {
    switch (result.reason) {
    case Reason::connection:
        return 0;
    case Reason::unknown:
        return part::winner;
    case Reason::resignation:
        return part::winner | part::resignation;
    case Reason::forfeit:
        return part::winner | part::forfeit;
    default:
        return part::winner | part::other_reason;
    }
}

Parts parts_of_record(const GameRecord& record) {
    return part_if(!record.moves.empty() || record.setup, part::moves) |
           part_if(record.players != PerSeat<std::string>{}, part::players) |
           (record.result ? parts_of_result(*record.result) : 0) |
           part_if(!record.event.empty(), part::event) | part_if(!record.name.empty(), part::name) |
           part_if(!record.date.empty() || !record.round.empty(), part::date) |
           part_if(!record.pair.empty(), part::pair) |
           part_if(record.opening_length > 0 || !record.seconds.empty() || !record.rules.swap,
                   part::conditions) |
           part_if(!record.rules.variant.is_ordinary(), part::variant);
}

Parts parts_of_tree(const SgfTree& tree) {
    static constexpr std::array<std::string_view, 17> in_record{"FF", "GM", "CA", "AP", "SZ", "RU",
                                                                "PB", "PW", "EV", "RO", "DT", "GN",
                                                                "RE", "AB", "AW", "AE", "PL"};
    const bool is_hsgf = producer_of(tree) == Producer::little_golem;
    Parts parts = 0;
    bool has_moved = false;
    for (SgfTree::Node node = SgfTree::root; node != SgfTree::none; node = tree.first_child(node)) {
        parts |= part_if(tree.next_sibling(node) != SgfTree::none, part::variations);
        for (const auto& [id, raw, offset] : tree.values(node)) {
            const bool kept = is_move_id(id) ||
                              std::ranges::find(in_record, id) != in_record.end() ||
                              id.starts_with("HX") || (is_hsgf && (id == "GC" || id == "SO"));
            parts |=
                part_if(!kept, part::annotations) |
                part_if(has_moved && (id == "AB" || id == "AW" || id == "AE"), part::outside_game);
            has_moved = has_moved || is_move_id(id);
        }
    }
    return parts;
}

} // namespace

void Losses::add(const ParsedGame& game) {
    const Parts held = parts_held(target_);
    const bool copies_tree = game.tree != nullptr && target_.format == RecordFormat::sgf;
    Parts lost = parts_of_record(game.record) & ~held;
    if (!copies_tree) {
        lost |= (game.tree != nullptr ? parts_of_tree(*game.tree) : 0) |
                part_if(game.findings.has(checks::after_end), part::outside_game);
    }
    for (std::size_t index = 0; lost != 0; ++index, lost >>= 1) {
        counts_[index] += lost & 1;
    }
}

std::string Losses::describe() const {
    std::string list;
    bool metadata_helps = false;
    const Parts with_metadata =
        parts_held({.format = target_.format, .metadata = true}) & ~parts_held(target_);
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
