#include "lib/event/config/opening_book.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "lib/base/core/random.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {
namespace {

/// The length is odd, so that the second seat moves next as it does after one stone, and is too
/// short to end a game.
int long_line_length(const Rules& rules) {
    const int most_of_one_colour = std::min(std::min(rules.size.columns, rules.size.rows) - 1,
                                            rules.variant.stones.value_or(3));
    const int length = std::min(5, 2 * most_of_one_colour - 1);
    return length > 1 ? length : 0;
}

/// A step size that visits each of `count` places once, with consecutive visits far apart.
std::uint64_t scattering_step(std::uint64_t count) {
    std::uint64_t step = count * 618 / 1000;
    while (std::gcd(step, count) != 1) {
        ++step;
    }
    return step;
}

} // namespace

OpeningBook::OpeningBook(const OpeningsConfig& config, const Rules& rules, std::uint64_t seed,
                         Lines given)
    : seed_(seed) {
    using enum OpeningsConfig::Kind;
    Random random(derive_seed(seed, "openings"));
    // In Beck's Hex the first stone is the second player's to choose.
    if (config.kind == none || (config.kind == every_first_move && rules.variant.beck)) {
        lines_.emplace_back();
        description_ = "none";
        return;
    }
    if (config.kind == every_first_move) {
        cells_ = Board(rules.size).empty_cells();
        long_length_ = long_line_length(rules);
        for (const Cell cell : cells_) {
            lines_.push_back({Move::stone(cell)});
        }
        random.shuffle(lines_);
        description_ = default_openings;
        return;
    }

    lines_ = std::move(given);
    if (lines_.empty()) {
        throw UsageError(fmt::format("there is no opening for {} in {}", to_string(rules.size),
                                     config.kind == source ? config.source : "\"openings\""));
    }
    if (config.shuffle) {
        random.shuffle(lines_);
    }
    std::uint64_t hash = 0;
    for (const std::vector<Move>& line : lines_) {
        hash = derive_seed(hash, to_string(line));
    }
    description_ = fmt::format("{} ({:08x})", counted(std::ssize(lines_), "line"), hash >> 32);
}

std::vector<Move> OpeningBook::spread_at(int player, int opponent, std::size_t index) const {
    const std::uint64_t higher = std::max(player, opponent);
    const std::uint64_t pairing = higher * (higher - 1) / 2 + std::min(player, opponent);
    if (index < size() || long_length_ == 0) {
        return at(index + pairing * scattering_step(size()));
    }
    return long_line(pairing, index - size());
}

/// The index is permuted and then read as mixed-radix digits, each of which picks an empty cell, so
/// that the lines of one pairing all differ. The first stone stays in one half of the board, since
/// the other half would give rotations of the same lines.
std::vector<Move> OpeningBook::long_line(std::uint64_t pairing, std::size_t index) const {
    const auto choices_at = [&](int move) {
        return move == 0 ? cells_.size() / 2 : cells_.size() - move;
    };
    constexpr std::uint64_t most_lines = std::uint64_t{1} << 32;
    std::uint64_t lines = 1;
    int numbered = 0;
    for (; numbered < long_length_ && lines * choices_at(numbered) < most_lines; ++numbered) {
        lines *= choices_at(numbered);
    }
    const std::uint64_t shift = derive_seed(derive_seed(seed_, "longer openings"), pairing);
    std::uint64_t digits = (index % lines * scattering_step(lines) + shift % lines) % lines;
    Random random(derive_seed(shift, index));
    std::vector<Cell> free = cells_;
    std::vector<Move> line;
    for (int move = 0; move < long_length_; ++move) {
        const std::size_t choices = choices_at(move);
        const auto cell =
            free.begin() +
            static_cast<std::ptrdiff_t>(move < numbered ? digits % choices : random.below(choices));
        digits /= choices;
        line.push_back(Move::stone(*cell));
        free.erase(cell);
    }
    return line;
}

} // namespace hexarena
