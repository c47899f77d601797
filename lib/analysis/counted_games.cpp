#include "lib/analysis/counted_games.hpp"

#include <unordered_map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/identity.hpp"
#include "lib/ratings/lists/result_set.hpp"

namespace hexarena {
namespace {

constexpr const char* read_twice = "read twice";
constexpr const char* repeated_moves = "repeated move for move";
constexpr const char* never_moved = "in which a player never moved";

} // namespace

CountedGames count_games(const std::vector<std::reference_wrapper<const GameRecord>>& games,
                         CountingOptions options) {
    CountedGames counted{std::vector<bool>(games.size(), true)};
    const auto leave_out = [&](std::size_t index, const char* why) {
        counted.counts[index] = false;
        ++counted.left_out[why];
    };
    std::unordered_map<Fingerprint, std::size_t, Fingerprint::Hash> latest;
    for (std::size_t index = 0; index < games.size() && !options.keep_repeats; ++index) {
        const auto [known, is_new] = latest.try_emplace(identity_of(games[index]), index);
        if (!is_new) {
            const bool is_later =
                games[index].get().origin.revision > games[known->second].get().origin.revision;
            leave_out(is_later ? std::exchange(known->second, index) : index, read_twice);
        }
    }
    ResultSet results({.keep_repeats = options.keep_repeats});
    std::vector<std::size_t> rated;
    for (std::size_t index = 0; index < games.size(); ++index) {
        const GameRecord& record = games[index];
        if (!counted.counts[index]) {
            continue;
        }
        if (options.keep_unplayed ? record.is_unplayed_forfeit() : record.is_unplayed()) {
            leave_out(index, never_moved);
        } else if (results.add(record)) {
            rated.push_back(index);
        }
    }
    const std::vector<bool> is_copy = results.copies();
    for (std::size_t index = 0; index < rated.size(); ++index) {
        if (is_copy[index]) {
            leave_out(rated[index], repeated_moves);
        }
    }
    return counted;
}

bool is_anonymous_opening(const GameRecord& record) {
    constexpr std::size_t longest_opening = 12;
    return record.moves.size() <= longest_opening &&
           (!record.result || record.result->reason == Reason::unknown) &&
           record.players[Seat::first].empty() && record.players[Seat::second].empty() &&
           record.date.empty() && record.event.empty() && record.round.empty() &&
           record.name.empty();
}

std::vector<std::string> left_out_notes(const std::map<std::string, std::int64_t>& left_out) {
    if (left_out.empty()) {
        return {};
    }
    std::vector<std::string> reasons;
    reasons.reserve(left_out.size());
    for (const auto& [why, count] : left_out) {
        reasons.push_back(counted(count, "game") + ' ' + why);
    }
    std::string note = fmt::format("Left out: {}.", fmt::join(reasons, ", "));
    if (left_out.contains(read_twice) || left_out.contains(repeated_moves)) {
        note += " --keep-repeats counts repeats.";
    }
    if (left_out.contains(never_moved)) {
        note += " --keep-unplayed counts other programs' unplayed games.";
    }
    return {note};
}

} // namespace hexarena
