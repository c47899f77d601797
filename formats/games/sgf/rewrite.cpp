#include "formats/games/sgf/rewrite.hpp"

#include <algorithm>
#include <array>

#include "formats/games/sgf/dialect.hpp"
#include "formats/games/sgf/read_back.hpp"
#include "formats/games/sgf/values.hpp"
#include "formats/games/sgf/writer.hpp"
#include "formats/sgf/escape.hpp"
#include "formats/sgf/writer.hpp"
#include "formats/text/unicode.hpp"
#include "lib/core/ascii.hpp"
#include "lib/core/error.hpp"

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

class Rewriter {
public:
    Rewriter(const ParsedGame& game, SwapForm form)
        : game_(game), source_(*game.tree), record_(game.record), form_(form),
          producer_(producer_of(source_)), frames_(source_.size()) {}

    SgfTree run() {
        find_frames();
        // Readers look for these at the start. `complete_root` gives them their values.
        for (const char* id : {"FF", "GM"}) {
            if (source_.find(SgfTree::root, id) == nullptr) {
                tree_.add(SgfTree::root, id, "");
            }
        }
        for (SgfTree::Node node = SgfTree::root; node < source_.size(); ++node) {
            if (node != SgfTree::root) {
                tree_.add_node(source_.parent(node));
            }
            for (const SgfValue& value : source_.values(node)) {
                copy(node, value);
            }
        }
        complete_root();

        return std::move(tree_);
    }

private:
    struct Frame {
        bool swapped = false;  ///< At this node or above.
        bool swaps = false;    ///< At this node.
        bool mirrored = false; ///< The swap changes form.
        bool is_main_line = true;
        SgfTree::Node last = SgfTree::root; ///< The end of the line that goes on from here.
    };

    void find_frames() {
        for (SgfTree::Node node = SgfTree::root; node < source_.size(); ++node) {
            Frame& frame = frames_[node];
            if (const SgfTree::Node parent = source_.parent(node); parent != SgfTree::none) {
                frame = frames_[parent];
                frame.is_main_line = frame.is_main_line && source_.first_child(parent) == node;
            }
            frame.swaps = !frame.swapped && holds_swap(node);
            if (frame.swaps) {
                frame.swapped = true;
                frame.mirrored = swap_form_at(source_, node, producer_) != form_;
            }
        }
        for (SgfTree::Node node = source_.size() - 1; node >= SgfTree::root; --node) {
            const SgfTree::Node child = source_.first_child(node);
            frames_[node].last = child == SgfTree::none ? node : frames_[child].last;
        }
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
        const Frame& frame = frames_[node];
        // The swap itself, and the clock beside it, belong to the colour that its player had.
        const bool before_swap =
            frame.swaps && (is_move_id(value.id) || value.id == "BL" || value.id == "WL");
        const bool recoloured = (frame.mirrored && !before_swap) != is_hsgf();
        const SgfId id = recoloured ? SgfId(id_for_other_colour(value.id)) : value.id;
        is_ascii_ = is_ascii_ && is_ascii(value.raw);
        if (is_move_id(id)) {
            copy_move(node, id, value.raw);
        } else if (point_syntax_of(id) != PointSyntax::none) {
            copy_points(node, id, value.raw);
        } else if (id == "RE") {
            tree_.add(node, id, result_at(frame, value));
        } else if (const auto turn = id == "PL" ? parse_sgf_colour(value.raw) : std::nullopt;
                   turn && recoloured) {
            tree_.add(node, id, id_of(other(*turn)));
        } else if (id == "V" && recoloured) {
            tree_.add(node, id, negated(trim(value.raw)));
        } else if (!(is_hsgf() && id == "EV" && value.raw == "null")) {
            tree_.add_borrowed(node, id, value.raw);
        }
    }

    void copy_move(SgfTree::Node node, std::string_view id, std::string_view raw) {
        const SgfMove move = parse_sgf_move(raw, record_.rules.size);
        if (move.kind == SgfMove::Kind::stone) {
            tree_.add(node, id, name_at(node, move.cell));
        } else if (move.kind == SgfMove::Kind::swap) {
            tree_.add(node, id, sgf_swap_word(form_));

            const SgfValue* next = next_move(source_, source_.first_child(node));
            if (is_hsgf() && next != nullptr && next->id == "B" && parse_point(next->raw, {})) {
                throw Error(
                    "SGF would read a move out of turn after the swap as the other kind of swap");
            }
            // With no stone after it, a reader would go by the producer.
            needs_signature_ =
                needs_signature_ || (form_ == SwapForm::pieces && frames_[node].mirrored &&
                                     (next == nullptr || !parse_point(next->raw, {})));
        } else {
            tree_.add_borrowed(node, id, move.kind == SgfMove::Kind::pass ? "pass" : raw);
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
            tree_.add(node, id, name_at(node, cell) + rest);
        }
        if (cells.empty()) {
            tree_.add_borrowed(node, id, raw);
        }
    }

    std::string name_at(SgfTree::Node node, Cell cell) const {
        return to_string(frames_[node].mirrored ? reflected(cell) : cell);
    }

    std::string result_at(const Frame& frame, const SgfValue& value) {
        const std::string_view raw = value.raw;
        Findings ignored;
        const auto written = parse_sgf_result({raw}, ignored).result;
        const Frame& end = frames_[frame.last];
        if (!written || !(end.mirrored || is_hsgf())) {
            return std::string(raw);
        }
        const bool names_opener =
            producer_ == Producer::twogtp || form_ == SwapForm::sides || is_hsgf();
        Result result{names_opener ? written->winner : other(written->winner), written->reason};
        if (frame.is_main_line) {
            result = record_.result.value_or(result);
        } else if (game_.variation_results.contains(value.offset)) {
            result = game_.variation_results.at(value.offset);
        }
        needs_signature_ = needs_signature_ || (end.swapped && form_ == SwapForm::sides);
        const Colour winner = final_colour(frame, result.winner);
        const std::size_t plus = raw.find('+');
        return plus == raw.npos ? sgf_result(winner, result.reason)
                                : std::string(id_of(winner)).append(raw.substr(plus));
    }

    void complete_root() {
        tree_.set(SgfTree::root, "FF", "4");
        tree_.set(SgfTree::root, "GM", "11");
        if (!is_ascii_ || tree_.find(SgfTree::root, "CA") != nullptr) {
            tree_.set(SgfTree::root, "CA", "UTF-8");
        }
        if (is_hsgf() && !record_.name.empty()) {
            tree_.set(SgfTree::root, "GN", escape_sgf(record_.name));
        }
        // KataHex escapes nothing, so under its name our escapes would be read as backslashes.
        const bool is_katahex = producer_ == Producer::katahex;
        if (!needs_signature_ && !is_hsgf() &&
            !(is_katahex && (has_escapes("PB") || has_escapes("PW")))) {
            return;
        }
        tree_.set(SgfTree::root, "AP", sgf_application());
        // Under our name a final pass no longer loses.
        if (is_katahex && record_.result && record_.result->reason == Reason::resignation) {
            tree_.set(SgfTree::root, "RE",
                      sgf_result(final_colour(frames_.front(), record_.result->winner),
                                 Reason::resignation));
        }
    }

    Colour final_colour(const Frame& frame, Seat seat) const {
        return translated(colour_of(seat), frames_[frame.last].swapped ? form_ : SwapForm::pieces);
    }

    bool has_escapes(std::string_view id) const {
        const SgfValue* name = source_.find(SgfTree::root, id);
        return name != nullptr && name->raw.find('\\') != name->raw.npos;
    }

    bool is_hsgf() const { return producer_ == Producer::little_golem; }

    const ParsedGame& game_;
    const SgfTree& source_;
    const GameRecord& record_;
    SwapForm form_;
    Producer producer_;
    std::vector<Frame> frames_;
    SgfTree tree_;
    bool is_ascii_ = true;
    bool needs_signature_ = false; ///< The result is right only if readers know who wrote it.
};

} // namespace

std::string rewrite_sgf(const ParsedGame& game, SwapForm form) {
    std::string text = to_sgf(Rewriter(game, form).run());
    if (game.findings.first_error().empty() &&
        (!game.findings.empty() || has_awkward_name(game.record))) {
        require_same_game(text, game.record);
    }
    return text;
}

} // namespace hexarena
