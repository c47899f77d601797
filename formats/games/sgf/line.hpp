#pragma once

#include <optional>
#include <vector>

#include "formats/games/parsed_game.hpp"
#include "formats/games/sgf/dialect.hpp"
#include "lib/game/record/markup.hpp"
#include "lib/game/record/replay.hpp"

namespace hexarena {

/// Follows one line of an SGF tree from its root, translating each node into piece-swap form for
/// a `Replay`.
class SgfLine {
public:
    /// Starts the main line, which fills the record of `game`. The game's tree and rules must be
    /// set.
    SgfLine(Producer producer, ParsedGame& game);

    /// Returns a copy that follows a variation. A result stated earlier does not apply to the copy.
    SgfLine variation() const;

    /// Makes the main line add its labels and marks to `markup`.
    void collect_markup(std::vector<Markup>& markup) { markup_ = &markup; }

    /// Replays `node` and those after it, up to a fork. Returns the fork's first branch, or `none`
    /// at the end of the line.
    SgfTree::Node follow(SgfTree::Node node);

    /// Whether the main line ends at the fork whose first branch is `node`, because all of its
    /// branches are a program's analysis.
    bool ends_before(SgfTree::Node node) const;

    /// Checks the stated result against the moves. Call it after the last node.
    void finish();

private:
    void read_node(SgfTree::Node node);
    void place(const SgfValue& move, Cell written);
    void play(SgfTree::Node node, const SgfValue& value);
    void swap(SgfTree::Node node, Colour colour, const SgfValue& value);
    void set_up(SgfTree::Node node);
    void read_other(const SgfValue& value);
    void add_evaluation(std::optional<Evaluation> evaluation);
    void add_markup(const SgfValue& value);
    void check_markup(const SgfValue& value);
    Claim claim();
    Colour translate(Colour written) const;

    const SgfTree* tree_;
    Producer producer_;
    GameRecord* record_; ///< Null in a variation.
    ParsedGame* game_;
    Findings* findings_;
    Replay replay_;
    SwapForm form_ = SwapForm::pieces;
    const SgfValue* result_ = nullptr;
    const SgfValue* last_move_ = nullptr;
    std::optional<Reason> reason_;
    bool has_katago_values_ = false;
    std::vector<Markup>* markup_ = nullptr;
};

} // namespace hexarena
