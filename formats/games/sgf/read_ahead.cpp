#include "formats/games/sgf/read_ahead.hpp"

#include <algorithm>
#include <chrono>
#include <limits>
#include <utility>

#include "formats/games/sgf/reader.hpp"
#include "formats/sgf/lookahead.hpp"
#include "formats/sgf/reader.hpp"

namespace hexarena {
namespace {

/// A block takes about a millisecond, which is long beside the start of a thread.
constexpr std::size_t block_bytes = std::size_t{256} << 10;
constexpr std::size_t gap_step = block_bytes / 32;

// These two bound the memory that a block keeps, whatever the text.
constexpr std::size_t most_games_in_block = 2048;
constexpr std::size_t longest_reused_game = 2048;

} // namespace

ParsedGame* SgfReadAhead::game_here() {
    const std::uint64_t here = stream_.offset();
    if (here >= next_offset_) {
        take_next_block();
    }
    while (passed_ < current_.count && current_.offset_of(current_.games[passed_]) < here) {
        ++passed_;
    }
    const bool is_read =
        passed_ < current_.count && current_.offset_of(current_.games[passed_]) == here;
    return is_read ? &current_.games[passed_] : nullptr;
}

/// Also starts on the block after it, with the memory of the one before.
void SgfReadAhead::take_next_block() {
    Block block = std::exchange(current_, {});
    passed_ = 0;
    if (next_.valid()) {
        const bool is_ready = next_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        gap_ = std::clamp(is_ready ? gap_ - gap_step : gap_ + gap_step, gap_step, 2 * block_bytes);
        current_ = next_.get();
    }
    const std::size_t distance = current_.text.size() + gap_;
    const std::string_view ahead = stream_.peek(distance + block_bytes);
    if (ahead.size() <= distance) {
        next_offset_ = std::numeric_limits<std::uint64_t>::max();
        return;
    }
    next_offset_ = block.offset = stream_.offset() + distance;
    block.text = ahead.substr(distance, block_bytes);
    // If no thread can be started, the second policy has `get` do the work.
    next_ = std::async(std::launch::async | std::launch::deferred,
                       [block = std::move(block), strict = strict_]() mutable {
                           block.read_games(strict);
                           return std::move(block);
                       });
}

void SgfReadAhead::Block::read_games(bool strict) {
    SgfTree tree;
    std::string_view rest = text;
    for (count = 0; count < most_games_in_block;) {
        rest.remove_prefix(std::min(find_tree(rest), rest.size()));
        if (rest.empty()) {
            return;
        }
        if (count == games.size()) {
            games.push_back({.findings = Findings(strict)});
        } else if (games[count].text.size() > longest_reused_game) {
            games[count] = {.findings = Findings(strict)};
        }
        ParsedGame& game = games[count];
        game.findings.clear();
        game.text = rest.substr(0, parse_sgf_tree(rest, tree, game.findings, hex_sgf_syntax));
        rest.remove_prefix(game.text.size());
        if (rest.size() < sgf_lookahead) {
            return;
        }
        if (!game.is_damaged() && !may_need_decoding(game.text)) {
            interpret_sgf_tree(tree, game);
            game.tree = nullptr;
            ++count;
        }
    }
}

} // namespace hexarena
