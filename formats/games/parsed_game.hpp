#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "formats/sgf/tree.hpp"
#include "lib/messages/findings.hpp"
#include "lib/record/game_record.hpp"

namespace hexarena {

/// A game as a reader found it. What it points to is valid until the reader goes on.
struct ParsedGame {
    GameRecord record; ///< With an error among the findings, only what could be made out.
    Findings findings;
    std::string_view text; ///< The source, to which the findings' offsets refer.
    TextPosition start;
    const SgfTree* tree = nullptr; ///< For SGF and HSGF.
    /// Of each variation that has an `RE` of its own, by the offset of that value.
    std::map<std::size_t, Result> variation_results;
    std::string other_game; ///< The name of its game, if that is not Hex.

    /// Whether its syntax is so broken that `record` and `tree` are not worth keeping.
    bool is_damaged() const;

    /// The findings of game `number` in `file`; for a record of another game, one error that says
    /// so.
    std::vector<Diagnostic> diagnostics(const std::string& file, std::int64_t number) const;

    /// Empties the record for the next game, but keeps the memory of its moves.
    void reset_record();
};

struct ReadOptions {
    bool strict = false;
    BoardSize default_size; ///< For move lists and JSON that name none.
};

using ParsedGameVisitor = std::function<void(ParsedGame&)>;

} // namespace hexarena
