#include "formats/source/restating_rows.hpp"

#include <set>
#include <utility>

#include "formats/text/unicode.hpp"

namespace hexarena {

void RestatingRows::note_record(const SourceGame& game) {
    if (game.number == 1 && game.record.result) {
        record_files_.insert(game.file);
    }
}

bool RestatingRows::hold(const ResultRow& row, const Input& input) {
    const bool waits = row.counts ? !input.is_named : !row.record_file.empty();
    if (waits) {
        (row.counts ? counts_ : games_).push_back({row, input.name});
    }
    return waits;
}

void RestatingRows::release_games(const Visitor& visit) const {
    for (const auto& [row, file] : games_) {
        const std::string folder = file.substr(0, file.rfind('/') + 1);
        visit(row, file, record_files_.contains(folder + row.record_file));
    }
}

void RestatingRows::release_counts(const ResultSet& results, const Aliases& aliases,
                                   const Visitor& visit) const {
    if (counts_.empty()) {
        return;
    }
    std::set<std::pair<int, int>> numbers;
    for (const RatedGame& game : results.games()) {
        numbers.emplace(game.first, game.second);
    }
    const auto pairing = [](std::string_view one, std::string_view another) {
        return std::set{folded(name_without_program(one)), folded(name_without_program(another))};
    };
    std::set<std::set<std::string>> met;
    for (const auto& [first, second] : numbers) {
        met.insert(pairing(results.names()[first], results.names()[second]));
    }
    for (const auto& [row, file] : counts_) {
        const auto& [first, second] = row.record.players.values;
        visit(row, file,
              met.contains(pairing(resolve_alias(aliases, first), resolve_alias(aliases, second))));
    }
}

} // namespace hexarena
