#include <algorithm>

#include <fmt/format.h>

#include "formats/source/source_reader.hpp"
#include "lib/event/run/run_start.hpp"

namespace hexarena {
namespace {

using Lines = OpeningBook::Lines;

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

} // namespace

OpeningBook load_openings(const OpeningsConfig& config, const Rules& rules, std::uint64_t seed) {
    Lines lines;
    if (config.kind == OpeningsConfig::Kind::source) {
        lines = read_opening_source(config, rules);
    } else {
        for (const std::vector<Move>& line : config.list) {
            require_playable(lines.emplace_back(first_moves(line, config.moves)), rules,
                             "openings");
        }
    }
    return {config, rules, seed, std::move(lines)};
}

} // namespace hexarena
