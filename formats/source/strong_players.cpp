#include "formats/source/strong_players.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "formats/source/read_results.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/ratings/lists/rating_list.hpp"

namespace hexarena {
namespace {

ResultSources all_games_of(const SourceOptions& options) {
    ResultSources sources{options};
    SourceOptions& all = sources.source;
    all.default_size = options.selection.size.value_or(options.default_size);
    all.selection = {.unique = options.selection.unique};
    all.keep_positions = all.keep_invalid = all.only_counts = false;
    return sources;
}

RatingOptions listing_everybody(const RatingOptions* given) {
    RatingOptions options = given != nullptr ? *given : RatingOptions{};
    options.least_games = 0;
    options.lists_provisional = options.lists_inactive = true;
    return options;
}

} // namespace

StrongPlayers::StrongPlayers(const SourceOptions& options, const DiagnosticSink& report) {
    const double least = options.selection.least_rating.value();
    std::unordered_map<std::string, std::string> program_names;
    const auto note_programs = [&](const GameRecord& record, const RatedGame&, bool) {
        for (const Seat seat : both_seats) {
            program_names.try_emplace(record.origin.programs[seat], record.players[seat]);
        }
    };
    const ReadResults read =
        read_results(all_games_of(options), [](const Diagnostic&) {}, note_programs);
    if (read.results.games().empty()) {
        report({Severity::warning, "no-ratings",
                "no decided game names both its players, so nobody has a rating"});
        return;
    }
    const RatingList list = rate(read.results, listing_everybody(options.rating.get()));
    std::int64_t count = 0;
    std::set<int> groups;
    for (const ListedPlayer& player : list.players) {
        const bool reaches = player.rating.elo >= least;
        by_name_[player.name] = by_folded_name_[folded(player.name)] = reaches;
        count += reaches ? 1 : 0;
        if (reaches) {
            groups.insert(player.rating.group);
        }
    }
    program_names.erase("");
    for (const auto& [program, name] : program_names) {
        by_program_[program] = is_strong(name, "");
    }
    if (groups.size() > 1) {
        report({Severity::warning, "separate-groups",
                fmt::format("the players of at least {:g} Elo are in {} groups that never met, "
                            "each with a scale of its own",
                            least, groups.size())});
    }
    const auto elo_of = [](const ListedPlayer& player) { return player.rating.elo; };
    const auto [worst, best] = std::ranges::minmax_element(list.players, {}, elo_of);
    if (options.notify) {
        options.notify(fmt::format("In these sources, ratings run from {:.0f} to {:.0f}. Rated at "
                                   "least {:g}: {} of {}.",
                                   elo_of(*worst), elo_of(*best), least, with_commas(count),
                                   counted(std::ssize(list.players), "player")));
    }
}

bool StrongPlayers::is_strong(const std::string& name, const std::string& program) const {
    for (const auto& [verdicts, key] : {std::pair(&by_name_, name_with_program(name, program)),
                                        {&by_name_, name},
                                        {&by_program_, program},
                                        {&by_folded_name_, folded(name)}}) {
        if (const auto verdict = verdicts->find(key); verdict != verdicts->end()) {
            return verdict->second;
        }
    }
    return false;
}

bool StrongPlayers::played(const GameRecord& record) const {
    return std::ranges::all_of(both_seats, [&](Seat seat) {
        return is_strong(normal_name(record.players[seat]), record.origin.programs[seat]);
    });
}

} // namespace hexarena
