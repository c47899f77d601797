#include "formats/games/sgf/read_ahead.hpp"

#include <algorithm>
#include <limits>

#include "formats/games/sgf/reader.hpp"
#include "formats/sgf/lookahead.hpp"
#include "formats/sgf/reader.hpp"
#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

std::vector<SgfReadAhead::Run> check_block(std::string_view block, std::uint64_t block_offset,
                                           const ReadOptions& options, const GameCounter& counter) {
    std::vector<SgfReadAhead::Run> runs;
    SgfTree tree;
    ParsedGame game{.findings = Findings(options.strict)};
    bool is_in_run = false;
    for (std::string_view rest = block;;) {
        const std::string_view between = rest.substr(0, find_tree(rest));
        rest.remove_prefix(between.size());
        if (rest.empty()) {
            break;
        }
        const std::uint64_t offset = block_offset + block.size() - rest.size();
        game.findings.clear();
        game.text = rest.substr(0, parse_sgf_tree(rest, tree, game.findings, hex_sgf_syntax));
        rest.remove_prefix(game.text.size());
        if (rest.size() < sgf_lookahead) {
            break;
        }
        interpret_sgf_tree(tree, options, game);
        if (!game.findings.empty() || !game.other_game.empty() || may_need_decoding(game.text) ||
            !counter.takes(game.record)) {
            is_in_run = false;
            continue;
        }
        if (!is_in_run || !trim(between).empty()) {
            runs.push_back({.offset = offset});
            is_in_run = true;
        }
        runs.back().length = offset + game.text.size() - runs.back().offset;
        ++runs.back().games;
    }
    return runs;
}

} // namespace

std::optional<SgfReadAhead::Run> SgfReadAhead::run_here() {
    if (!options_.counter || options_.line == GameLine::longest) {
        return std::nullopt;
    }
    const std::uint64_t here = stream_.offset();
    if (here >= block_offset_) {
        take_next_block();
    }
    while (passed_ < runs_.size() && runs_[passed_].offset < here) {
        ++passed_;
    }
    const bool is_checked = passed_ < runs_.size() && runs_[passed_].offset == here;
    return is_checked ? std::optional(runs_[passed_]) : std::nullopt;
}

/// Also starts on the block after it.
void SgfReadAhead::take_next_block() {
    constexpr std::size_t step = block_bytes / 32;
    if (checked_.valid()) {
        const bool is_ready =
            checked_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        gap_ = std::clamp(is_ready ? gap_ - step : gap_ + step, step, 2 * block_bytes);
        checked_.get();
        runs_.swap(next_runs_);
        passed_ = 0;
    }
    const std::size_t distance = block_.size() + gap_;
    const std::string_view ahead = stream_.peek(distance + block_bytes);
    if (ahead.size() <= distance) {
        block_offset_ = std::numeric_limits<std::uint64_t>::max();
        return;
    }
    block_offset_ = stream_.offset() + distance;
    block_ = ahead.substr(distance, block_bytes);
    checked_ = thread_.run(
        [this] { next_runs_ = check_block(block_, block_offset_, options_, *options_.counter); });
}

} // namespace hexarena
