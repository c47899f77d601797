#include "lib/event/run/opening_book.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "formats/source/source_reader.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/random.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {
namespace {

using Lines = std::vector<std::vector<Move>>;

std::vector<Move> first_moves(const std::vector<Move>& moves, int count) {
    return {moves.begin(),
            count > 0 && count < std::ssize(moves) ? moves.begin() + count : moves.end()};
}

void require_playable(const std::vector<Move>& line, const Rules& rules, const std::string& place) {
    try {
        const Game game(rules, line);
        if (game.is_over()) {
            throw Error("the game is already over");
        }
        if (std::ranges::any_of(line, &Move::is_pass)) {
            throw Error("it contains a pass");
        }
    } catch (const Error& error) {
        throw UsageError(fmt::format("{}: \"{}\" is not a valid opening: {}", place,
                                     to_string(line), error.what()));
    }
}

Lines read_opening_source(const OpeningsConfig& config, const Rules& rules) {
    Lines lines;
    std::set<std::vector<Move>> starts_of_games;
    std::string first_error;
    // The error is thrown after reading, since the reader would take an exception from a callback
    // for a damaged file.
    SourceReader reader({.sources = {config.source},
                         .default_size = rules.size,
                         .read_swap = SwapForm::pieces,
                         .are_openings = true},
                        [&](const Diagnostic& diagnostic) {
                            if (diagnostic.severity == Severity::error && first_error.empty()) {
                                first_error = to_string(diagnostic);
                            }
                        });
    std::vector<std::string> places;
    reader.read([&](const SourceGame& game) {
        const GameRecord& record = game.record;
        // A collection of games may well hold other boards; a list of lines should not.
        const bool is_whole_game = record.result || !record.players[Seat::first].empty();
        if (!is_whole_game && record.rules.size != rules.size && first_error.empty()) {
            first_error =
                fmt::format("{}: error: opening {} is for {}, and the board is {}", game.file,
                            game.number, to_string(record.rules.size), to_string(rules.size));
        }
        auto line =
            first_moves(record.moves, config.moves == 0 && is_whole_game ? 1 : config.moves);
        if (record.rules.size == rules.size && !line.empty() &&
            (!is_whole_game || starts_of_games.insert(line).second)) {
            lines.push_back(std::move(line));
            places.push_back(fmt::format("{}, opening {}", game.file, game.number));
        }
    });
    if (!first_error.empty()) {
        throw PlacedUsageError(first_error);
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
        require_playable(lines[i], rules, places[i]);
    }
    return lines;
}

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

OpeningBook::OpeningBook(const OpeningsConfig& config, const Rules& rules, std::uint64_t seed)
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

    if (config.kind == source) {
        lines_ = read_opening_source(config, rules);
    } else {
        for (const std::vector<Move>& line : config.list) {
            require_playable(lines_.emplace_back(first_moves(line, config.moves)), rules,
                             "openings");
        }
    }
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
