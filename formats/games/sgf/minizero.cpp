#include "formats/games/sgf/minizero.hpp"

#include <optional>

#include <fmt/format.h>

#include "formats/games/sgf/values.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {
namespace {

constexpr std::string_view minizero_prefix = "hex_";

/// The board that `GM` names.
std::optional<BoardSize> minizero_board(const SgfTree& tree) {
    const SgfValue* game = tree.find(SgfTree::root, "GM");
    const std::string_view name = game != nullptr ? trim(game->raw) : "";
    if (!equals_ignoring_case(name.substr(0, minizero_prefix.size()), minizero_prefix)) {
        return std::nullopt;
    }
    const auto size = parse_board_size(name.substr(minizero_prefix.size()));
    return size && size->is_square() ? size : std::nullopt;
}

class MiniZeroTranslation {
public:
    MiniZeroTranslation(const SgfTree& source, Findings& findings)
        : source_(source), findings_(findings), size_(minizero_board(source).value_or(BoardSize{})),
          board_(size_) {}

    SgfTree run() {
        SgfTree::Node main_line = SgfTree::root;
        for (SgfTree::Node node = SgfTree::root; node < source_.size(); ++node) {
            if (node != SgfTree::root) {
                tree_.add_node(source_.parent(node));
            }
            is_on_main_line_ = node == main_line;
            main_line = is_on_main_line_ ? source_.first_child(node) : main_line;
            for (const SgfValue& value : source_.values(node)) {
                copy(node, value);
            }
        }
        if (const SgfValue* result = source_.find(SgfTree::root, "RE")) {
            add(SgfTree::root, *result, result_of(result->raw));
        }
        return std::move(tree_);
    }

private:
    void add(SgfTree::Node node, const SgfValue& source, std::string_view raw) {
        tree_.add_borrowed(node, source.id, tree_.keep(raw), source.offset);
    }

    void copy(SgfTree::Node node, const SgfValue& value) {
        const bool is_root = node == SgfTree::root;
        if (is_move_id(value.id)) {
            add(node, value, move_of(value));
        } else if (is_root && value.id == "GM") {
            findings_.add(checks::nonstandard_value, value.offset,
                          "this is MiniZero's dialect: cells and the result are numbers");
            add(node, value, "11");
            tree_.add_borrowed(node, "SZ", tree_.keep(sgf_size(size_)), value.offset);
        } else if (value.id == "SZ" ? parse_board_size(value.raw) != size_
                                    : !is_root || !(value.id == "RE")) {
            tree_.add_borrowed(node, value.id, value.raw, value.offset);
        }
    }

    std::string move_of(const SgfValue& move) {
        const int number = parse_number<int>(trim(move.raw)).value_or(-1);
        moves_ += is_on_main_line_ ? 1 : 0;
        if (number < 0 || number >= size_.cell_count()) {
            findings_.add(checks::bad_move, move.offset,
                          fmt::format("{} is not one of MiniZero's cells, from 0 to {}",
                                      in_quotes(move.raw), size_.cell_count() - 1));
            return "pass";
        }
        const Cell cell{size_.rows - 1 - number / size_.rows, number % size_.rows};
        if (is_on_main_line_ && board_.is_empty(cell)) {
            board_.place(cell, colour_of_id(move.id));
        } else if (is_on_main_line_ && moves_ == 2) {
            board_ = board_.swapped();
            return "swap-pieces";
        }
        return to_string(cell);
    }

    /// The result is Black's return. MiniZero records a game that stops early as resigned.
    std::string result_of(std::string_view raw) const {
        const std::optional<double> value = parse_number<double>(trim(raw));
        if (value == 1.0 || value == -1.0) {
            return sgf_result(*value > 0 ? Colour::black : Colour::white,
                              board_.winner() ? Reason::connection : Reason::resignation);
        }
        return std::string(value == 0.0 ? "?" : raw);
    }

    const SgfTree& source_;
    Findings& findings_;
    BoardSize size_;
    Board board_; ///< Of the main line.
    SgfTree tree_;
    int moves_ = 0;
    bool is_on_main_line_ = true;
};

} // namespace

bool is_minizero_hex(const SgfTree& tree) {
    return minizero_board(tree).has_value();
}

SgfTree translate_minizero(const SgfTree& tree, Findings& findings) {
    return MiniZeroTranslation(tree, findings).run();
}

} // namespace hexarena
