#include "formats/games/sgf/line.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "formats/games/sgf/game_info.hpp"
#include "formats/games/sgf/values.hpp"
#include "formats/games/sgf/writer.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {
namespace {

bool is_stone_list(SgfId id) {
    return id == "AB" || id == "AW" || id == "AE";
}

} // namespace

SgfLine::SgfLine(Producer producer, ParsedGame& game)
    : tree_(game.tree), producer_(producer), record_(&game.record), game_(&game),
      findings_(&game.findings), replay_(game.record, game.findings) {
    if (const std::optional<int> length = katago_opening_length(*tree_)) {
        has_katago_values_ = true;
        record_->opening_length = *length;
    }
}

SgfLine SgfLine::variation() const {
    SgfLine copy = *this;
    copy.replay_.stop_recording();
    copy.record_ = nullptr;
    copy.result_ = nullptr;
    copy.reason_.reset();
    return copy;
}

[[gnu::always_inline]] inline void SgfLine::place(const SgfValue& move, Cell written) {
    last_move_ = &move;
    replay_.place(translate(colour_of_id(move.id)), translated(written, form_), move.token());
}

SgfTree::Node SgfLine::follow(SgfTree::Node node) {
    const SgfTree& tree = *tree_;
    do {
        const SgfValue* only = tree.only_value(node);
        if (only == nullptr || !is_move_id(only->id)) {
            read_node(node);
        } else if (is_letter_pair(only->raw)) {
            place(*only, letter_pair_cell(only->raw, replay_.board().size()));
        } else {
            play(node, *only);
        }
        node = tree.first_child(node);
    } while (node != SgfTree::none && tree.next_sibling(node) == SgfTree::none &&
             !(producer_ == Producer::morat && ends_before(node)));
    return node;
}

bool SgfLine::ends_before(SgfTree::Node node) const {
    return producer_ == Producer::morat && record_ != nullptr && begins_search_tree(*tree_, node);
}

void SgfLine::read_node(SgfTree::Node node) {
    // Properties may be in any order, but set-up stones apply before the move and markup after it.
    const SgfValue* move = nullptr;
    bool has_setup = false;
    bool has_others = false;
    for (const SgfValue& value : tree_->values(node)) {
        if (is_move_id(value.id)) {
            move = &value;
        } else {
            has_others = true;
            has_setup = has_setup || is_stone_list(value.id) || value.id == "PL";
        }
    }
    if (has_setup) {
        set_up(node);
    }
    if (move != nullptr) {
        play(node, *move);
    }
    if (has_others) {
        for (const SgfValue& value : tree_->values(node)) {
            read_other(value);
        }
        const SgfValue* comment = has_katago_values_ ? tree_->find(node, "C") : nullptr;
        if (comment != nullptr && move != nullptr && record_ != nullptr) {
            add_evaluation(parse_katago_comment(comment->raw, colour_of_id(move->id)));
        }
    }
}

void SgfLine::finish() {
    if (producer_ == Producer::katahex && last_move_ != nullptr && !replay_.is_decided() &&
        parse_sgf_move(last_move_->raw, {}).kind == SgfMove::Kind::pass) {
        replay_.concede(translate(colour_of_id(last_move_->id)), Reason::resignation,
                        last_move_->token());
    }
    const std::optional<Result> result = replay_.conclude(claim());
    if (record_ == nullptr && result_ != nullptr && result) {
        game_->variation_results[result_->offset] = *result;
    }
    if (record_ != nullptr && record_->seconds.size() != record_->moves.size()) {
        record_->seconds.clear();
    }
    if (record_ != nullptr && !record_->evaluations.empty()) {
        record_->evaluations.resize(record_->moves.size());
    }
}

void SgfLine::play(SgfTree::Node node, const SgfValue& value) {
    const Colour colour = translate(colour_of_id(value.id));
    const SgfMove move = parse_sgf_move(value.raw, replay_.board().size());
    last_move_ = &value;
    switch (move.kind) {
    case SgfMove::Kind::stone:
        place(value, move.cell);
        break;
    case SgfMove::Kind::swap:
        swap(node, colour, value);
        break;
    case SgfMove::Kind::pass:
        replay_.play(colour, Move::pass(), value.token());
        break;
    case SgfMove::Kind::resign:
        replay_.concede(colour, Reason::resignation, value.token());
        break;
    case SgfMove::Kind::forfeit:
        replay_.concede(colour, Reason::forfeit, value.token());
        break;
    case SgfMove::Kind::nonsense:
        replay_.reject(value.token());
    }
}

void SgfLine::swap(SgfTree::Node node, Colour colour, const SgfValue& value) {
    if (!replay_.play(colour, Move::swap(), value.token()) || producer_ == Producer::little_golem) {
        return;
    }
    form_ = swap_form_at(*tree_, node, producer_);
    const std::string_view right_word = sgf_swap_word(form_);
    if (!equals_ignoring_case(trim(value.raw), right_word)) {
        findings_->add(checks::swap_word, value.offset,
                       fmt::format("{} stands for {}", in_quotes(value.raw), right_word),
                       replay_.move_count());
    }
}

void SgfLine::set_up(SgfTree::Node node) {
    const BoardSize size = replay_.board().size();
    Placements placements;
    for (const SgfValue& value : tree_->values(node)) {
        if (!is_stone_list(value.id) || trim(value.raw).empty()) {
            continue;
        }
        const std::vector<Cell> cells = parse_points(value.raw, size);
        const auto fits = [&](Cell cell) { return size.contains(translated(cell, form_)); };
        if (cells.empty()) {
            findings_->add(checks::bad_value, value.offset,
                           in_quotes(value.raw) + " is not a cell or a rectangle");
        } else if (!std::ranges::all_of(cells, fits)) {
            findings_->add(checks::off_board, value.offset,
                           fmt::format("{} is off the board, which is {}", in_quotes(value.raw),
                                       to_string(size)));
        } else {
            const auto stone = parse_sgf_colour(value.id.substr(1));
            for (const Cell cell : cells) {
                placements[translated(cell, form_)] =
                    stone ? std::optional(translate(*stone)) : stone;
            }
        }
    }
    if (!placements.empty()) {
        replay_.set_up(placements);
        if (markup_ != nullptr) {
            markup_->clear(); // The record now begins here.
        }
    }
    if (const SgfValue* turn = tree_->find(node, "PL")) {
        if (const auto colour = parse_sgf_colour(turn->raw)) {
            replay_.set_turn(translate(*colour));
        } else {
            findings_->add(checks::bad_value, turn->offset,
                           in_quotes(turn->raw) + " is not B or W");
        }
    }
}

void SgfLine::read_other(const SgfValue& value) {
    if (value.id == "RE") {
        if (result_ != nullptr) {
            findings_->add(checks::duplicate_property, value.offset,
                           "RE is given twice; the first counts");
        }
        result_ = result_ != nullptr ? result_ : &value;
    } else if (value.id.is(sgf_id::reason)) {
        reason_ = parse_reason(value.raw);
    } else if (record_ != nullptr && value.id.is(sgf_id::seconds)) {
        if (const auto seconds = parse_number<float>(value.raw);
            seconds && std::isfinite(*seconds)) {
            record_->seconds.push_back(*seconds);
        }
    } else if (record_ != nullptr && value.id.is(sgf_id::evaluation)) {
        add_evaluation(parse_evaluation(value.raw));
    } else if (record_ == nullptr || !read_game_info(value, producer_, *record_, *findings_)) {
        check_markup(value);
    }
}

/// It belongs to the last move, unless that has one already, as when play goes on after the end.
void SgfLine::add_evaluation(std::optional<Evaluation> evaluation) {
    if (record_->evaluations.size() < record_->moves.size()) {
        record_->evaluations.resize(record_->moves.size());
        record_->evaluations.back() = std::move(evaluation);
    }
}

void SgfLine::check_markup(const SgfValue& value) {
    const PointSyntax syntax = point_syntax_of(value.id);
    if (syntax == PointSyntax::none || is_stone_list(value.id) || trim(value.raw).empty()) {
        return;
    }
    const BoardSize size = replay_.board().size();
    const auto fits = [&](std::string_view raw) {
        const auto cell = parse_point(raw, size);
        return cell && size.contains(translated(*cell, form_));
    };
    const std::size_t colon = value.raw.find(':');
    if (!fits(value.raw.substr(0, colon)) ||
        (colon != value.raw.npos && syntax != PointSyntax::label &&
         !fits(value.raw.substr(colon + 1)))) {
        findings_->add(checks::bad_markup, value.offset,
                       fmt::format("{} in {} is not on the board", in_quotes(value.raw), value.id));
    } else if (markup_ != nullptr && record_ != nullptr && !findings_->has(checks::after_end)) {
        add_markup(value);
    }
}

void SgfLine::add_markup(const SgfValue& value) {
    for (Markup mark : parse_markup(value, replay_.board().size())) {
        mark.move_count = record_->moves.size();
        mark.cell = translated(mark.cell, form_);
        mark.end = translated(mark.end, form_);
        markup_->push_back(std::move(mark));
    }
}

Claim SgfLine::claim() {
    if (result_ == nullptr) {
        return {};
    }
    if (producer_ == Producer::little_golem && is_move_id(result_->raw)) {
        return {.result =
                    Result{seat_of(colour_of_id(result_->raw)), reason_.value_or(Reason::unknown)},
                .token = result_->token()};
    }
    Claim claim = parse_sgf_result(result_->token(), *findings_);
    claim.is_draw = claim.is_draw && !has_katago_move_limit(*tree_);
    if (claim.result && producer_ == Producer::morat) {
        claim.result->winner = other(claim.result->winner);
    }
    if (claim.result && reason_) {
        claim.result->reason = *reason_;
    }
    if (!claim.result || form_ != SwapForm::sides) {
        return claim;
    }
    claim.is_ambiguous = producer_ != Producer::hexarena;
    if (producer_ != Producer::twogtp) {
        claim.result->winner = other(claim.result->winner);
        if (claim.is_ambiguous && !replay_.is_decided()) {
            report_ambiguous_result(claim, *findings_);
        }
    }
    return claim;
}

Colour SgfLine::translate(Colour written) const {
    return white_opens(producer_) ? other(written) : translated(written, form_);
}

} // namespace hexarena
