#include "formats/source/fullest_copies.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "formats/games/losses.hpp"
#include "formats/games/sgf/annotations.hpp"
#include "formats/games/sgf/reader.hpp"
#include "formats/games/sgf/writer.hpp"
#include "formats/sgf/parser.hpp"

namespace hexarena {

bool FullestCopies::offer(const GameRecord& record, const ParsedGame* game) {
    constexpr std::size_t already_kept = std::numeric_limits<std::size_t>::max();
    const bool is_valid = game != nullptr && game->findings.first_error().empty();
    // Any valid copy is fuller than an invalid one.
    const std::size_t fullness = is_valid ? 1 + fullness_of(*game) : 0;
    const Fingerprint identity = identity_of(record);
    std::size_t& needed = fullest_[identity];
    if (is_second_pass_ ? fullness >= needed : fullness > needed) {
        needed = is_second_pass_ ? already_kept : fullness;
        return true;
    }
    // The first pass rejects every copy after the fullest, and the second every copy before it.
    if (is_valid && needed != already_kept) {
        if (std::string text = annotated_sgf(*game); !text.empty()) {
            std::vector<std::string>& texts = others_[identity];
            if (std::ranges::find(texts, text) == texts.end()) {
                texts.push_back(std::move(text));
            }
        }
    }
    return false;
}

ParsedGame& FullestCopies::completed(ParsedGame& game) {
    if (others_.empty() || !game.findings.first_error().empty()) {
        return game;
    }
    const auto others = others_.extract(identity_of(game.record));
    if (others.empty()) {
        return game;
    }
    std::string own = annotated_sgf(game);
    own = own.empty() ? to_sgf(game.record) : own;
    Findings ignored;
    parse_sgf_tree(own, tree_, ignored);
    for (const std::string& other : others.mapped()) {
        add_annotations(tree_, other);
    }
    text_ = to_sgf(tree_);
    if (text_ == own) {
        return game;
    }
    completed_ = {.text = text_, .start = game.start};
    parse_sgf_tree(text_, tree_, completed_.findings);
    interpret_sgf_tree(tree_, {.line = GameLine::main}, completed_);
    completed_.record = game.record;
    return completed_;
}

} // namespace hexarena
