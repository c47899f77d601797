#include "tools/hex-analyze/comparable_games.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>

#include "formats/source/source_reader.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/rules/rules.hpp"
#include "tools/common/files/sources.hpp"

namespace hexarena {

ComparableGames read_comparable_games(const SourceOptions& sources, std::size_t most_moves) {
    struct Kind {
        std::vector<GameRecord> games;
        std::int64_t repeats = 0;
    };
    std::map<std::string, Kind> kinds;
    std::unordered_set<Fingerprint, Fingerprint::Hash> seen;
    const SourceSummary summary = read_sources(sources, [&](const SourceGame& game) {
        const GameRecord& record = game.record;
        const std::string name =
            to_string(record.rules.size) + ' ' + to_string(record.rules.variant);
        Kind& kind = kinds[std::string(trim(name))];
        kind.repeats += seen.insert(identity_of(record)).second ? 0 : 1;
        const auto end = record.moves.begin() + std::min(most_moves, record.moves.size());
        kind.games.push_back({.rules = record.rules,
                              .moves = {record.moves.begin(), end},
                              .result = record.result,
                              .pair = record.pair.empty() ? "" : record.event + '\n' + record.pair,
                              .opening_length = record.opening_length});
    });
    if (kinds.empty()) {
        summary.fail_for_lack_of_games();
    }
    auto& [name, kind] = *std::ranges::max_element(
        kinds, {}, [](const auto& entry) { return entry.second.games.size(); });
    ComparableGames comparable{.rules = kind.games.front().rules,
                               .exit_status = summary.exit_status()};
    if (const std::int64_t others = summary.games - std::ssize(kind.games); others > 0) {
        comparable.notes.push_back(
            fmt::format("Only {} is counted, not {} of other kinds; --board chooses another board.",
                        name, counted(others, "game")));
    }
    if (kind.repeats > 0) {
        comparable.notes.push_back(
            fmt::format("{} counted more than once; --unique prevents that.",
                        counted(kind.repeats, "record") + (kind.repeats == 1 ? " is" : " are")));
    }
    comparable.games = std::move(kind.games);
    return comparable;
}

} // namespace hexarena
