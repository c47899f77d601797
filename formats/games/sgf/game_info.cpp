#include "formats/games/sgf/game_info.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/games/record_fields.hpp"
#include "formats/games/sgf/values.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {
namespace {

void check_root_against_specification(const SgfTree& tree, Producer producer, Findings& findings) {
    if (producer == Producer::little_golem) {
        findings.add(checks::little_golem, 0,
                     "this is Little Golem's dialect: no GM, W opens, cells are two letters");
        return;
    }
    for (const std::string_view id : {"GM", "FF"}) {
        if (tree.find(SgfTree::root, id) == nullptr) {
            findings.add(checks::missing_property, 0, fmt::format("the root node has no {}", id));
        }
    }
    const SgfValue* handicap = tree.find(SgfTree::root, "HA");
    if (handicap != nullptr && !parse_number<int>(trim(handicap->raw))) {
        findings.add(checks::nonstandard_value, handicap->offset, "HA is not a whole number");
    }
    const SgfValue* opening = next_move(tree, SgfTree::root);
    if (opening != nullptr && is_letter_pair(opening->raw)) {
        findings.add(checks::nonstandard_value, opening->offset,
                     "cells are written as two letters instead of a letter and a number");
    }
}

std::string* field_of(SgfId id, Producer producer, GameRecord& record) {
    switch (two_letter_code(id)) {
    case two_letter_code("PB"):
        return &record.players[Seat::first];
    case two_letter_code("PW"):
        return &record.players[Seat::second];
    case two_letter_code("GC"):
        return producer == Producer::little_golem ? &record.name : nullptr;
    case two_letter_code("GN"):
        return producer == Producer::little_golem ? nullptr : &record.name;
    case two_letter_code("EV"):
        return &record.event;
    case two_letter_code("RO"):
        return &record.round;
    case two_letter_code("DT"):
        return &record.date;
    default:
        return id.is(sgf_id::pair)             ? &record.pair
               : id.is(sgf_id::source_file)    ? &record.source.file
               : id.is(sgf_id::turning_points) ? &record.turning_points
                                               : nullptr;
    }
}

/// Returns false for a value that is none of the `origin_fields`.
bool read_origin_property(const SgfValue& value, GameRecord& record, Findings& findings) {
    const auto fields = origin_fields();
    const auto field = std::ranges::find(fields, std::string_view(value.id), &RecordField::sgf_id);
    if (field == fields.end()) {
        return false;
    }
    if (const std::string_view text = trim(value.raw);
        !text.empty() && !field->read(text, record)) {
        findings.add(checks::bad_value, value.offset, describe_bad_field(value.id, text));
    }
    return true;
}

} // namespace

bool read_sgf_root(const SgfTree& tree, Producer producer, Rules& rules, Findings& findings) {
    if (findings.wants(checks::missing_property)) {
        check_root_against_specification(tree, producer, findings);
    }
    bool has_size = false;
    for (const SgfValue& value : tree.values(SgfTree::root)) {
        if (value.id == "RU") {
            read_sgf_rules(value.raw, rules);
        } else if (value.id == "GM" && trim(value.raw) != "11") {
            findings.add(producer == Producer::katahex || equals_ignoring_case(value.raw, "hex")
                             ? checks::nonstandard_value
                             : checks::wrong_game_number,
                         value.offset, "this was read as Hex, which is GM[11]");
        } else if (value.id == "SZ") {
            const auto size = parse_board_size(value.raw);
            if (!size || (has_size && *size != rules.size)) {
                findings.add(
                    checks::bad_size, value.offset,
                    in_quotes(value.raw) +
                        (size ? " contradicts an earlier SZ"
                              : " is not a board size, N or COLUMNS:ROWS, each from 1 to 63"));
                return false;
            }
            rules.size = *size;
            has_size = true;
        }
    }
    return true;
}

bool read_game_info(const SgfValue& value, Producer producer, GameRecord& record,
                    Findings& findings) {
    if (value.id.is(sgf_id::opening_length)) {
        record.opening_length = std::max(parse_number<int>(value.raw).value_or(0), 0);
        return true;
    }
    if (value.id.is(sgf_id::source_game)) {
        record.source.game = std::max(parse_number<int>(value.raw).value_or(0), 0);
        return true;
    }
    std::string* field = field_of(value.id, producer, record);
    if (field == nullptr) {
        return value.id.starts_with("HX") && read_origin_property(value, record, findings);
    }
    if (!field->empty()) {
        findings.add(checks::duplicate_property, value.offset,
                     fmt::format("{} is given twice; the first counts", value.id));
        return true;
    }
    const bool is_hsgf = producer == Producer::little_golem;
    const bool means_none = is_hsgf && field == &record.event && value.raw == "null";
    if (!means_none) {
        append_sgf_simple_text(*field,
                               is_hsgf && field == &record.name ? trim(value.raw) : value.raw);
    }
    return true;
}

std::map<std::string_view, std::string> changed_game_info(const SgfTree& tree, Producer producer,
                                                          const GameRecord& record) {
    GameRecord read;
    Findings ignored;
    for (auto node = SgfTree::root; node != SgfTree::none; node = tree.first_child(node)) {
        for (const SgfValue& value : tree.values(node)) {
            read_game_info(value, producer, read, ignored);
        }
    }
    std::map<std::string_view, std::string> changes;
    const auto compare = [&](std::string_view id, const std::string& old, const std::string& now) {
        if (old != now) {
            changes.emplace(id, now);
        }
    };
    compare("PB", read.players[Seat::first], record.players[Seat::first]);
    compare("PW", read.players[Seat::second], record.players[Seat::second]);
    compare("EV", read.event, record.event);
    compare("RO", read.round, record.round);
    compare("DT", read.date, record.date);
    compare("GN", read.name, record.name);
    compare(sgf_id::pair, read.pair, record.pair);
    compare(sgf_id::opening_length, std::to_string(read.opening_length),
            std::to_string(record.opening_length));
    compare(sgf_id::source_file, read.source.file, record.source.file);
    compare(sgf_id::source_game, std::to_string(read.source.game),
            std::to_string(record.source.game));
    for (const RecordField& field : origin_fields()) {
        compare(field.sgf_id, field.text_of(read), field.text_of(record));
    }
    return changes;
}

} // namespace hexarena
