#include "formats/source/stored_games.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include <fmt/format.h>

namespace hexarena {
namespace {

/// A row of an earlier release does not show its moves, and so fits any.
bool may_have_same_moves(const GameRecord& one, const GameRecord& another) {
    return !one.digest || !another.digest || one.digest->moves == another.digest->moves;
}

/// A tuning that goes on turns its final games into tuning games, and a test that goes on counts
/// more pairs, so a record that says either is the later one.
auto authority_of(const StoredCopy& copy) {
    const GameRecord& record = copy.record;
    const Origin& origin = record.origin;
    return std::tuple(origin.revision, copy.is_from_database, !origin.clocks[Seat::first].empty(),
                      origin.is_tuning, origin.test && origin.test->pair, record.digest.has_value(),
                      !record.pair.empty(), copy.is_whole);
}

} // namespace

StoredGames::Slot& StoredGames::slot_of(const Origin& game) {
    const std::size_t place = places_.try_emplace(game.tournament, places_.size()).first->second;
    tournaments_.resize(places_.size());
    Slot& slot = tournaments_[place][game.game];
    slot.revision = std::max(slot.revision, game.revision);
    return slot;
}

void StoredGames::set_aside(const Origin& game) {
    slot_of(game);
}

void StoredGames::add(StoredCopy copy) {
    const GameRecord& record = copy.record;
    std::vector<Candidate>& candidates = slot_of(record.origin).candidates;
    const auto agrees = [&](const Candidate& candidate) {
        const GameRecord& known = candidate.copy.record;
        return may_have_same_moves(known, record) && known.winner() == record.winner();
    };
    const auto same = keeps_repeats_ ? candidates.end() : std::ranges::find_if(candidates, agrees);
    if (same == candidates.end()) {
        candidates.push_back({std::move(copy)});
        return;
    }
    ++same->records;
    if (authority_of(copy) > authority_of(same->copy)) {
        same->copy = std::move(copy);
    }
}

std::set<ProgramEntry> StoredGames::settle() {
    std::set<ProgramEntry> entries;
    for (auto& slots : tournaments_) {
        for (auto& [game, slot] : slots) {
            if (!keeps_repeats_) {
                settle_slot(slot);
            }
            for (const Candidate& candidate : slot.candidates) {
                const GameRecord& record = candidate.copy.record;
                for (const Seat seat : both_seats) {
                    entries.insert({record.origin.tournament, record.players[seat],
                                    record.origin.programs[seat]});
                }
            }
        }
    }
    return entries;
}

void StoredGames::settle_slot(Slot& slot) {
    std::ranges::stable_sort(slot.candidates, std::greater(), [](const Candidate& candidate) {
        return authority_of(candidate.copy);
    });
    std::vector<Candidate> kept;
    std::set<std::size_t> disputed;
    for (Candidate& candidate : slot.candidates) {
        const StoredCopy& copy = candidate.copy;
        const auto rival = std::ranges::find_if(kept, [&](const Candidate& other) {
            return may_have_same_moves(other.copy.record, copy.record);
        });
        if (copy.record.origin.revision < slot.revision) {
            outdated_ += candidate.records;
        } else if (rival == kept.end()) {
            if (!kept.empty()) {
                report(copy, Severity::warning,
                       "has other moves in " + kept.front().copy.file + ", so both games count");
            }
            repeated_ += candidate.records - 1;
            kept.push_back(std::move(candidate));
        } else if (rival->copy.is_from_database && !copy.is_from_database) {
            report(copy, Severity::warning,
                   "has another result in the database " + rival->copy.file + ", which counts");
            outdated_ += candidate.records;
        } else {
            report(copy, Severity::error,
                   "has another result in " + rival->copy.file + ", so it is left out");
            disputed_ += candidate.records;
            disputed.insert(rival - kept.begin());
        }
    }
    disputed_ += std::ssize(disputed);
    slot.candidates.clear();
    for (std::size_t index = 0; index < kept.size(); ++index) {
        if (!disputed.contains(index)) {
            slot.candidates.push_back(std::move(kept[index]));
        }
    }
}

void StoredGames::report(const StoredCopy& copy, Severity severity,
                         const std::string& message) const {
    report_({.severity = severity,
             .code = "contradiction",
             .message = fmt::format("game {} {}", stored_game_name(copy.record.origin), message),
             .file = copy.file});
}

void StoredGames::release(const std::function<void(StoredCopy&)>& take) {
    for (auto& slots : tournaments_) {
        for (; !slots.empty(); slots.erase(slots.begin())) {
            for (Candidate& candidate : slots.begin()->second.candidates) {
                take(candidate.copy);
            }
        }
    }
}

} // namespace hexarena
