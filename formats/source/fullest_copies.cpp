#include "formats/source/fullest_copies.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "formats/games/losses.hpp"
#include "formats/games/sgf/annotations.hpp"
#include "formats/games/sgf/reader.hpp"
#include "formats/games/sgf/values.hpp"
#include "formats/games/sgf/writer.hpp"
#include "formats/sgf/parser.hpp"

namespace hexarena {
namespace {

/// Writes the record's times and evaluations to the moves of its main line.
void add_measurements(SgfTree& tree, const GameRecord& record) {
    std::size_t index = 0;
    for (auto node = SgfTree::root; node != SgfTree::none; node = tree.first_child(node)) {
        if (tree.find(node, "B") == nullptr && tree.find(node, "W") == nullptr) {
            continue;
        }
        if (index < record.seconds.size()) {
            tree.set(node, sgf_id::seconds, fmt::format("{}", record.seconds[index]));
        }
        if (index < record.evaluations.size()) {
            tree.set(node, sgf_id::evaluation, evaluation_text(record.evaluations[index]));
        }
        ++index;
    }
}

} // namespace

bool FullestCopies::offer(const GameRecord& record, const ParsedGame* game) {
    constexpr std::size_t already_kept = std::numeric_limits<std::size_t>::max();
    const bool is_valid = game != nullptr && game->findings.first_error().empty();
    // Any valid copy is fuller than an invalid one.
    const std::size_t fullness = is_valid ? 1 + fullness_of(*game) : 0;
    const Fingerprint identity = identity_of(record);
    auto& [needed, has_seconds, has_evaluations] = fullest_[identity];
    if (is_second_pass_ ? fullness >= needed : fullness > needed) {
        needed = is_second_pass_ ? already_kept : fullness;
        has_seconds = !record.seconds.empty();
        has_evaluations = !record.evaluations.empty();
        return true;
    }
    // The first pass rejects every copy after the fullest, and the second every copy before it.
    if (is_valid && needed != already_kept) {
        if (!has_seconds && !record.seconds.empty()) {
            missing_[identity].seconds = record.seconds;
        }
        if (!has_evaluations && !record.evaluations.empty()) {
            missing_[identity].evaluations = record.evaluations;
        }
        if (std::string text = annotated_sgf(*game); !text.empty()) {
            std::vector<std::string>& texts = others_[identity];
            if (std::ranges::find(texts, text) == texts.end()) {
                texts.push_back(std::move(text));
            }
        }
    }
    return false;
}

bool FullestCopies::fill(GameRecord& record, Fingerprint identity) {
    const auto found = missing_.extract(identity);
    if (found.empty()) {
        return false;
    }
    if (record.seconds.empty()) {
        record.seconds = std::move(found.mapped().seconds);
    }
    if (record.evaluations.empty()) {
        record.evaluations = std::move(found.mapped().evaluations);
    }
    return true;
}

ParsedGame& FullestCopies::completed(ParsedGame& game) {
    if ((others_.empty() && missing_.empty()) || !game.findings.first_error().empty()) {
        return game;
    }
    const Fingerprint identity = identity_of(game.record);
    const bool is_tree_outdated = fill(game.record, identity) && game.tree != nullptr;
    const std::vector<std::string> others = std::move(others_[identity]);
    others_.erase(identity);
    if (others.empty() && !is_tree_outdated) {
        return game;
    }
    std::string own = annotated_sgf(game);
    own = own.empty() ? to_sgf(game.record) : own;
    Findings ignored;
    parse_sgf_tree(own, tree_, ignored);
    for (const std::string& other : others) {
        add_annotations(tree_, other);
    }
    if (is_tree_outdated) {
        add_measurements(tree_, game.record);
    }
    text_ = to_sgf(tree_);
    if (text_ == own && !is_tree_outdated) {
        return game;
    }
    completed_ = {.text = text_, .start = game.start};
    parse_sgf_tree(text_, tree_, completed_.findings);
    interpret_sgf_tree(tree_, {.line = GameLine::main}, completed_);
    completed_.record = game.record;
    return completed_;
}

} // namespace hexarena
