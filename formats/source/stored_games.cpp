#include "formats/source/stored_games.hpp"

#include <algorithm>
#include <optional>
#include <string_view>

#include <fmt/format.h>

#include "lib/game/record/identity.hpp"
#include "lib/ratings/lists/game_trace.hpp"

namespace hexarena {
namespace {

/// A row of an earlier release does not show its moves, and so fits any.
bool may_have_same_moves(const GameRecord& one, const GameRecord& another) {
    return !one.digest || !another.digest || one.digest->moves == another.digest->moves;
}

/// A tuning that goes on turns its final games into tuning games, and a test that goes on counts
/// more pairs, so a record that says either is the later one. At last the file's name decides,
/// so that all games take their players' names from one file.
auto authority_of(const StoredCopy& copy) {
    const GameRecord& record = copy.record;
    const Origin& origin = record.origin;
    return std::tuple(origin.revision, copy.is_from_database, !origin.clocks[Seat::first].empty(),
                      origin.is_tuning, origin.test && origin.test->pair, record.digest.has_value(),
                      !record.pair.empty(), copy.is_whole,
                      -std::ranges::count(origin.programs.values, ""), std::string_view(copy.file));
}

/// HSGF has no pairs either, but it also has neither dates nor rounds.
bool was_entered(const GameRecord& record) {
    return !states_opening(record) && !(record.date.empty() && record.round.empty()) &&
           record.length() > 0;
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
    for (const std::string& name : record.players.values) {
        const auto key = std::tie(copy.file, record.origin.tournament, name);
        if (!copy.is_from_database && !exported_names_.contains(key)) {
            exported_names_.emplace(key);
        }
    }
    const auto agrees = [&](const Candidate& candidate) {
        const GameRecord& known = candidate.copy.record;
        return may_have_same_moves(known, record) && known.winner() == record.winner() &&
               known.players == record.players;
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
            return may_have_same_moves(other.copy.record, copy.record) &&
                   may_have_same_players(other.copy, copy);
        });
        if (copy.record.origin.revision < slot.revision) {
            outdated_ += candidate.records;
        } else if (rival == kept.end()) {
            if (!kept.empty()) {
                const StoredCopy& first = kept.front().copy;
                report(copy, Severity::warning,
                       fmt::format("has other {} in {}, so both games count",
                                   may_have_same_moves(first.record, copy.record) ? "players"
                                                                                  : "moves",
                                   first.file));
            }
            repeated_ += candidate.records - 1;
            kept.push_back(std::move(candidate));
        } else if (rival->copy.record.winner() == copy.record.winner()) {
            repeated_ += candidate.records;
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

/// An alias removes the hash of a program, and any other renaming leaves no export with both names.
bool StoredGames::may_have_same_players(const StoredCopy& one, const StoredCopy& another) const {
    const auto has_name_of = [&](const StoredCopy& holder, const StoredCopy& copy, Seat seat) {
        return exported_names_.contains(
            std::tie(holder.file, copy.record.origin.tournament, copy.record.players[seat]));
    };
    return std::ranges::all_of(both_seats, [&](Seat seat) {
        return one.record.players[seat] == another.record.players[seat] ||
               one.record.origin.programs[seat].empty() !=
                   another.record.origin.programs[seat].empty() ||
               (!has_name_of(one, another, seat) && !has_name_of(another, one, seat));
    });
}

void StoredGames::drop_entered_copies(const ResultSet& others, const Aliases& aliases) {
    using Play = std::tuple<std::string, std::string, std::uint32_t>;
    const auto play_of = [&](const GameRecord& record) {
        return Play(resolve_alias(aliases, record.players[Seat::first]),
                    resolve_alias(aliases, record.players[Seat::second]), trace_of(record).course);
    };
    const auto for_each_decided = [&](bool is_entered, const auto& visit) {
        for (auto& slots : tournaments_) {
            for (auto& [game, slot] : slots) {
                for (const Candidate& candidate : slot.candidates) {
                    const GameRecord& record = candidate.copy.record;
                    if (record.result && was_entered(record) == is_entered) {
                        visit(record);
                    }
                }
            }
        }
    };
    std::map<Play, Origin> entered;
    for_each_decided(
        true, [&](const GameRecord& record) { entered.emplace(play_of(record), record.origin); });
    if (entered.empty() || keeps_repeats_) {
        return;
    }
    const auto drop = [&](const Play& play, const std::string& tournament) {
        if (const auto copy = entered.find(play);
            copy != entered.end() && copy->second.tournament != tournament) {
            std::erase_if(slot_of(copy->second).candidates, [&](const Candidate& candidate) {
                return play_of(candidate.copy.record) == play;
            });
            ++repeated_;
            entered.erase(copy);
        }
    };
    for_each_decided(
        false, [&](const GameRecord& record) { drop(play_of(record), record.origin.tournament); });
    for (std::size_t index = 0; index < others.games().size(); ++index) {
        const RatedGame& game = others.games()[index];
        drop({others.names()[game.first], others.names()[game.second], others.course(index)}, "");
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
