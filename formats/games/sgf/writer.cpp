#include "formats/games/sgf/writer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/games/record_fields.hpp"
#include "formats/games/sgf/values.hpp"
#include "lib/base/core/version.hpp"

namespace hexarena {
namespace {

void add_root_text(SgfTree& tree, std::string_view id, std::string_view text) {
    if (!text.empty()) {
        tree.add(SgfTree::root, id, escape_sgf(text));
    }
}

void add_header(SgfTree& tree, const GameRecord& record) {
    add_root_text(tree, "FF", "4");
    add_root_text(tree, "GM", "11");
    add_root_text(tree, "CA", "UTF-8");
    add_root_text(tree, "AP", sgf_application());
    add_root_text(tree, "SZ", sgf_size(record.rules.size));
    add_root_text(tree, "RU", sgf_rules(record.rules));
    add_root_text(tree, "PB", record.players[Seat::first]);
    add_root_text(tree, "PW", record.players[Seat::second]);
    add_root_text(tree, "EV", record.event);
    add_root_text(tree, "RO", record.round);
    add_root_text(tree, "DT", record.date);
    add_root_text(tree, "GN", record.name);
    add_root_text(tree, sgf_id::pair, record.pair);
    add_root_text(tree, sgf_id::turning_points, record.turning_points);
    if (record.opening_length > 0) {
        add_root_text(tree, sgf_id::opening_length, std::to_string(record.opening_length));
    }
    for (const RecordField& field : origin_fields()) {
        add_root_text(tree, field.sgf_id, field.text_of(record));
    }
    if (!record.source.file.empty()) {
        add_root_text(tree, sgf_id::source_file, record.source.file);
        add_root_text(tree, sgf_id::source_game, std::to_string(record.source.game));
    }
}

void add_setup(SgfTree& tree, const Setup& setup) {
    for (const Colour colour : both_colours) {
        for (const Cell cell : setup.stones[colour]) {
            add_root_text(tree, colour == Colour::black ? "AB" : "AW", to_string(cell));
        }
    }
    add_root_text(tree, "PL", id_of(setup.to_move));
}

} // namespace

void add_sgf_result(SgfTree& tree, const Result& result, SwapForm current_form) {
    add_root_text(tree, "RE",
                  sgf_result(translated(colour_of(result.winner), current_form), result.reason));
    constexpr std::array nonstandard_reasons{Reason::crash, Reason::illegal_move, Reason::protocol,
                                             Reason::adjudication, Reason::ruling};
    if (std::ranges::find(nonstandard_reasons, result.reason) != nonstandard_reasons.end()) {
        add_root_text(tree, sgf_id::reason, name_of(result.reason));
    }
}

SgfTree to_sgf_tree(const GameRecord& record, SwapForm form) {
    SgfTree tree;
    add_header(tree, record);
    SgfTree::Node node = SgfTree::root;
    SwapForm current_form = SwapForm::pieces;
    Colour turn = record.setup ? record.setup->to_move : Colour::black;
    for (std::size_t index = 0; index < record.moves.size(); ++index, turn = other(turn)) {
        const Move move = record.moves[index];
        node = tree.add_node(node);
        const std::string_view id = id_of(translated(turn, current_form));
        if (move.is_swap()) {
            tree.add_borrowed(node, id, sgf_swap_word(form));
            current_form = form;
        } else {
            tree.add(node, id,
                     move.is_pass() ? "pass" : to_string(translated(move.cell, current_form)));
        }
        if (index < record.seconds.size()) {
            tree.add(node, sgf_id::seconds, fmt::format("{}", record.seconds[index]));
        }
        if (index < record.evaluations.size()) {
            tree.add(node, sgf_id::evaluation, evaluation_text(record.evaluations[index]));
        }
    }
    if (record.result) {
        add_sgf_result(tree, *record.result, current_form);
    } else if (record.is_void) {
        add_root_text(tree, "RE", "Void");
    }
    if (record.setup) {
        add_setup(tree, *record.setup);
    }
    return tree;
}

std::string to_sgf(const GameRecord& record, SwapForm form) {
    return to_sgf(to_sgf_tree(record, form));
}

std::string sgf_application() {
    return "Hexarena:" + std::string(version());
}

} // namespace hexarena
