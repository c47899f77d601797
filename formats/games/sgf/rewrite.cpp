
#include <algorithm>

#include "formats/games/sgf/dialect.hpp"
#include "formats/games/sgf/game_info.hpp"
#include "formats/games/sgf/reader.hpp"
#include "formats/games/sgf/values.hpp"
#include "formats/games/sgf/writer.hpp"
#include "formats/sgf/tree.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"

namespace hexarena {
namespace {

std::string_view id_for_other_colour(std::string_view id) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 6> pairs{
        {{"B", "W"}, {"AB", "AW"}, {"BL", "WL"}, {"OB", "OW"}, {"GB", "GW"}, {"TB", "TW"}}};
    for (const auto& [black, white] : pairs) {
        if (id == black || id == white) {
            return id == black ? white : black;
        }
    }
    return id;
}

std::string negated(std::string_view number) {
    number.remove_prefix(number.starts_with('+') ? 1 : 0);
    return number.starts_with('-') ? std::string(number.substr(1)) : '-' + std::string(number);
}

/// The resignation or forfeit that ends the main line of a valid game, or null. PlayHex cannot open
/// a file that has one as a move, so `RE` takes its place.
const SgfValue* final_concession(const ParsedGame& game) {
    const SgfValue* last = nullptr;
    for (auto node = SgfTree::root; node != SgfTree::none; node = game.tree->first_child(node)) {
        for (const SgfValue& value : game.tree->values(node)) {
            last = is_move_id(value.id) ? &value : last;
        }
    }
    using enum SgfMove::Kind;
    const SgfMove::Kind kind = last != nullptr ? parse_sgf_move(last->raw, {}).kind : pass;
    const bool is_valid =
        (game.record.result || game.tree_result) && game.findings.first_error().empty();
    return (kind == resign || kind == forfeit) && is_valid ? last : nullptr;
}

class Rewriter {
public:
    Rewriter(const ParsedGame& game, SwapForm form)
        : game_(game), source_(*game.tree), record_(game.record), form_(form),
          producer_(producer_of(source_)), contexts_(source_.size()),
          concession_(final_concession(game)),
          edits_(changed_game_info(source_, producer_, record_)) {}

    SgfTree run() {
        find_contexts();
        // Readers look for these at the start. `complete_root` gives them their values.
        for (const char* id : {"FF", "GM"}) {
            if (source_.find(SgfTree::root, id) == nullptr) {
                tree_.add(SgfTree::root, id, "");
            }
        }
        for (SgfTree::Node node = SgfTree::root; node < source_.size(); ++node) {
            if (node != SgfTree::root && !add_node(node)) {
                continue;
            }
            for (const SgfValue& value : source_.values(node)) {
                copy(node, value);
            }
        }
        complete_root();
        return std::move(tree_);
    }

private:
    /// What is known about the swap on the line through one node.
    struct NodeContext {
        bool swapped = false;  ///< There is a swap at this node or before it.
        bool swaps = false;    ///< The swap is at this node.
        bool mirrored = false; ///< That swap changes form, so cells and colours are mirrored.
        bool is_main_line = true;
        SgfTree::Node last = SgfTree::root; ///< The last node of the line that continues from here.
        SgfTree::Node copy = SgfTree::root; ///< Its number in the new tree.
    };

    void find_contexts() {
        for (SgfTree::Node node = SgfTree::root; node < source_.size(); ++node) {
            NodeContext& context = contexts_[node];
            if (const SgfTree::Node parent = source_.parent(node); parent != SgfTree::none) {
                context = contexts_[parent];
                context.is_main_line = context.is_main_line && source_.first_child(parent) == node;
            }
            context.swaps = !context.swapped && holds_swap(node);
            if (context.swaps) {
                context.swapped = true;
                context.mirrored = swap_form_at(source_, node, producer_) != form_;
            }
        }
        for (SgfTree::Node node = source_.size() - 1; node >= SgfTree::root; --node) {
            const SgfTree::Node child = source_.first_child(node);
            contexts_[node].last = child == SgfTree::none ? node : contexts_[child].last;
        }
    }

    /// Returns false for a last node that holds nothing but the concession.
    bool add_node(SgfTree::Node node) {
        NodeContext& context = contexts_[node];
        const NodeContext& parent = contexts_[source_.parent(node)];
        if (concession_ != nullptr && source_.only_value(node) == concession_ &&
            context.last == node && source_.next_sibling(node) == SgfTree::none) {
            return false;
        }
        // An empty node ends the main line, and so Morat's search tree stays a set of variations.
        if (producer_ == Producer::morat && context.is_main_line && !has_ended_main_line_ &&
            begins_search_tree(source_, node)) {
            tree_.add_node(parent.copy);
            has_ended_main_line_ = true;
        }
        context.copy = tree_.add_node(parent.copy);
        return true;
    }

    bool holds_swap(SgfTree::Node node) const {
        for (const SgfValue& value : source_.values(node)) {
            if (is_move_id(value.id) && parse_sgf_move(value.raw, {}).kind == SgfMove::Kind::swap) {
                return true;
            }
        }
        return false;
    }

    void copy(SgfTree::Node node, const SgfValue& value) {
        const NodeContext& context = contexts_[node];
        // The swap itself, and the clock beside it, belong to the colour that its player had.
        const bool before_swap =
            context.swaps && (is_move_id(value.id) || value.id == "BL" || value.id == "WL");
        const bool recoloured = (context.mirrored && !before_swap) != white_opens(producer_);
        const SgfId id = recoloured ? SgfId(id_for_other_colour(value.id)) : value.id;
        is_ascii_ = is_ascii_ && is_ascii(value.raw);
        const bool is_outdated = has_new_result() && (id == "RE" || id.is(sgf_id::reason));
        if (&value == concession_ ||
            (context.is_main_line && (is_outdated || edits_.contains(id)))) {
            return;
        }
        if (is_move_id(id)) {
            copy_move(node, id, value.raw);
        } else if (point_syntax_of(id) != PointSyntax::none) {
            copy_points(node, id, value.raw);
        } else if (id == "RE") {
            tree_.add(copy_of(node), id, result_at(context, value));
            has_result_ = has_result_ || context.is_main_line;
        } else if (const auto turn = id == "PL" ? parse_sgf_colour(value.raw) : std::nullopt;
                   turn && recoloured) {
            tree_.add(copy_of(node), id, id_of(other(*turn)));
        } else if (id == "V" && recoloured) {
            tree_.add(copy_of(node), id, negated(trim(value.raw)));
        } else if (!(is_hsgf() && id == "EV" && value.raw == "null")) {
            tree_.add_borrowed(copy_of(node), id, value.raw);
        }
    }

    void copy_move(SgfTree::Node node, std::string_view id, std::string_view raw) {
        const SgfMove move = parse_sgf_move(raw, record_.rules.size);
        if (move.kind == SgfMove::Kind::stone) {
            tree_.add(copy_of(node), id, name_at(node, move.cell));
        } else if (move.kind == SgfMove::Kind::swap) {
            tree_.add(copy_of(node), id, sgf_swap_word(form_));
            const SgfValue* next = next_move(source_, source_.first_child(node));
            if (is_hsgf() && next != nullptr && next->id == "B" && parse_point(next->raw, {})) {
                throw Error(
                    "SGF would read a move out of turn after the swap as the other kind of swap");
            }
            // If no stone follows the swap, we decide its form by the producer in `AP`. HexGui
            // always does.
            const bool is_last = next == nullptr || !parse_point(next->raw, {});
            needs_own_application_ =
                needs_own_application_ || (concession_ != nullptr && form_ == SwapForm::sides) ||
                (form_ == SwapForm::pieces &&
                 (producer_ == Producer::old_hexgui ||
                  (is_last && (contexts_[node].mirrored || concession_ != nullptr))));
        } else {
            tree_.add_borrowed(copy_of(node), id, move.kind == SgfMove::Kind::pass ? "pass" : raw);
        }
    }

    void copy_points(SgfTree::Node node, std::string_view id, std::string_view raw) {
        const BoardSize size = record_.rules.size;
        const PointSyntax syntax = point_syntax_of(id);
        const std::size_t colon = std::min(raw.find(':'), raw.size());
        const std::vector<Cell> cells =
            parse_points(syntax == PointSyntax::list ? raw : raw.substr(0, colon), size);
        std::string rest(syntax == PointSyntax::list ? "" : raw.substr(colon));
        if (syntax == PointSyntax::line && !rest.empty()) {
            const auto end = parse_point(rest.substr(1), size);
            rest = end ? ':' + name_at(node, *end) : rest;
        }
        for (const Cell cell : cells) {
            tree_.add(copy_of(node), id, name_at(node, cell) + rest);
        }
        if (cells.empty()) {
            tree_.add_borrowed(copy_of(node), id, raw);
        }
    }

    std::string name_at(SgfTree::Node node, Cell cell) const {
        return to_string(contexts_[node].mirrored ? reflected(cell) : cell);
    }

    SgfTree::Node copy_of(SgfTree::Node node) const { return contexts_[node].copy; }

    std::string result_at(const NodeContext& context, const SgfValue& value) {
        const std::string_view raw = value.raw;
        Findings ignored;
        const auto written = parse_sgf_result({raw}, ignored).result;
        const NodeContext& end = contexts_[context.last];
        if (concession_ != nullptr && context.is_main_line &&
            (!written || written->reason != record_.result->reason)) {
            return main_result();
        }
        if (!written ||
            !(end.mirrored || white_opens(producer_) || (end.swapped && concession_ != nullptr))) {
            return std::string(raw);
        }
        const bool names_opener =
            producer_ == Producer::twogtp || is_hsgf() ||
            (producer_ != Producer::morat && end.mirrored == (form_ == SwapForm::sides));
        Result result{names_opener ? written->winner : other(written->winner), written->reason};
        if (context.is_main_line) {
            result = record_.result.value_or(result);
        } else if (game_.variation_results.contains(value.offset)) {
            result = game_.variation_results.at(value.offset);
        }
        needs_own_application_ =
            needs_own_application_ || (end.swapped && form_ == SwapForm::sides);
        const Colour winner = final_colour(context, result.winner);
        const std::size_t plus = raw.find('+');
        return plus == raw.npos ? sgf_result(winner, result.reason)
                                : std::string(id_of(winner)).append(raw.substr(plus));
    }

    std::string main_result() const {
        return sgf_result(final_colour(contexts_.front(), record_.result->winner),
                          record_.result->reason);
    }

    void complete_root() {
        tree_.set(SgfTree::root, "FF", "4");
        tree_.set(SgfTree::root, "GM", "11");
        // HexGui and PlayHex have no default.
        Rules rules;
        Findings ignored;
        read_sgf_root(source_, producer_, rules, ignored);
        tree_.set(SgfTree::root, "SZ", sgf_size(rules.size));
        for (const auto& [id, text] : edits_) {
            is_ascii_ = is_ascii_ && is_ascii(text);
            if (!text.empty()) {
                tree_.add(SgfTree::root, id, escape_sgf(text));
            }
        }
        if (has_new_result()) {
            add_new_result();
        } else if (concession_ != nullptr && !has_result_) {
            tree_.add(SgfTree::root, "RE", main_result());
        }
        if (!is_ascii_ || tree_.find(SgfTree::root, "CA") != nullptr) {
            tree_.set(SgfTree::root, "CA", "UTF-8");
        }
        if (is_hsgf() && !record_.name.empty()) {
            tree_.set(SgfTree::root, "GN", escape_sgf(record_.name));
        }
        // KataHex escapes nothing, so with its name in `AP` our escapes would be read as
        // backslashes.
        const bool is_katahex = producer_ == Producer::katahex;
        if (!needs_own_application_ && !white_opens(producer_) &&
            !(is_katahex && (has_escapes("PB") || has_escapes("PW")))) {
            return;
        }
        tree_.set(SgfTree::root, "AP", sgf_application());
        // With our name in `AP` a final pass no longer loses, so `RE` must give the result.
        if (is_katahex && record_.result && record_.result->reason == Reason::resignation) {
            tree_.set(SgfTree::root, "RE", main_result());
        }
    }

    bool has_new_result() const { return record_.result != game_.tree_result; }

    void add_new_result() {
        const bool has_swap = contexts_[contexts_.front().last].swapped;
        if (record_.result) {
            add_sgf_result(tree_, *record_.result, has_swap ? form_ : SwapForm::pieces);
        }
        // Only our own RE is clear after a side swap, and KataHex's final pass would still lose.
        needs_own_application_ = needs_own_application_ || producer_ == Producer::katahex ||
                                 (has_swap && form_ == SwapForm::sides);
    }

    Colour final_colour(const NodeContext& context, Seat seat) const {
        return translated(colour_of(seat),
                          contexts_[context.last].swapped ? form_ : SwapForm::pieces);
    }

    bool has_escapes(std::string_view id) const {
        const SgfValue* name = tree_.find(SgfTree::root, id);
        return name != nullptr && name->raw.find('\\') != name->raw.npos;
    }

    bool is_hsgf() const { return producer_ == Producer::little_golem; }

    const ParsedGame& game_;
    const SgfTree& source_;
    const GameRecord& record_;
    SwapForm form_;
    Producer producer_;
    std::vector<NodeContext> contexts_;
    SgfTree tree_;
    const SgfValue* concession_;
    std::map<std::string_view, std::string> edits_; ///< New texts, by their properties.
    bool has_result_ = false;                       ///< The main line has `RE`.
    bool has_ended_main_line_ = false;
    bool is_ascii_ = true;
    /// The text is read correctly only if `AP` says that Hexarena wrote it.
    bool needs_own_application_ = false;
};

} // namespace

std::string rewrite_sgf(const ParsedGame& game, SwapForm form) {
    std::string text = to_sgf(Rewriter(game, form).run());
    if (game.findings.first_error().empty() &&
        (!game.findings.empty() || has_awkward_name(game.record) ||
         game.record.result != game.tree_result)) {
        require_same_game(text, game.record);
    }
    return text;
}

} // namespace hexarena
