#include "lib/config/opening_book.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "formats/text/phrases.hpp"
#include "lib/core/random.hpp"
#include "lib/source/source_reader.hpp"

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
            throw Error("it holds a pass");
        }
    } catch (const Error& error) {
        throw UsageError(
            fmt::format("{}: \"{}\" is no opening: {}", place, to_string(line), error.what()));
    }
}

Lines read_opening_source(const OpeningsConfig& config, const Rules& rules) {
    Lines lines;
    std::set<std::vector<Move>> starts_of_games;
    std::string complaint;
    // Not thrown from the callbacks, which the reader would take for a damaged file.
    SourceReader reader({.sources = {config.source}, .default_size = rules.size},
                        [&](const Diagnostic& diagnostic) {
                            if (diagnostic.severity == Severity::error && complaint.empty()) {
                                complaint = to_string(diagnostic);
                            }
                        });
    std::vector<std::string> places;
    reader.read([&](const SourceGame& game) {
        const GameRecord& record = game.record;
        // A collection of games may well hold other boards; a list of lines should not.
        const bool is_whole_game = record.result || !record.players[Seat::first].empty();
        if (!is_whole_game && record.rules.size != rules.size && complaint.empty()) {
            complaint =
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
    if (!complaint.empty()) {
        throw PlacedUsageError(complaint);
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
        require_playable(lines[i], rules, places[i]);
    }
    return lines;
}

} // namespace

OpeningBook::OpeningBook(const OpeningsConfig& config, const Rules& rules, std::uint64_t seed) {
    using enum OpeningsConfig::Kind;
    Random random(derive_seed(seed, "openings"));
    // In Beck's Hex the first stone is the second player's to choose.
    if (config.kind == none || (config.kind == every_first_move && rules.variant.beck)) {
        lines_.emplace_back();
        description_ = "none";
        return;
    }
    if (config.kind == every_first_move) {
        for (const Cell cell : Board(rules.size).empty_cells()) {
            lines_.push_back({Move::stone(cell)});
        }
        random.shuffle(lines_);
        description_ = "every first move";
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

} // namespace hexarena
