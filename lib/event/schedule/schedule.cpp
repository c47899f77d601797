#include "lib/event/schedule/schedule.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <limits>
#include <utility>

#include <range/v3/numeric/accumulate.hpp>

namespace hexarena {

Schedule::Schedule(Ledger ledger, const FormatSettings& settings)
    : ledger_(std::move(ledger)), roster_(ledger_.roster()), format_(settings.kind),
      system_(make_pairing_system(settings)),
      games_played_(ranges::accumulate(ledger_.matches(), 0, std::plus(), &Match::played)) {}

std::vector<int> Schedule::replan() {
    if (results_before_replan_ > 0) {
        return {};
    }
    plan_ = system_->plan(ledger_);
    if (plan_.tuning) {
        std::ranges::move(std::exchange(plan_.tuning->new_probes, {}),
                          std::back_inserter(ledger_.probes));
        if (const auto stage = plan_.tuning->final_stage) {
            ledger_.tuned_values[*stage] = best_values(plan_.tuning->values);
        }
    }
    std::vector<int> changed = ledger_.apply(plan_.encounters);
    std::int64_t left = plan_.games_to_come;
    cursors_.resize(ledger_.matches().size());
    queue_ = MatchQueue(format_, static_cast<int>(ledger_.lineup.size()));
    set_aside_.clear();
    std::int64_t awaited = 0;
    for (int index = 0; index < std::ssize(cursors_); ++index) {
        if (const int open = open_games(ledger_.matches()[index]); open > 0) {
            left += open;
            awaited += open - std::ssize(ledger_.matches()[index].abandoned());
            enqueue(index);
        }
    }
    results_before_replan_ = system_->waits_for_all_games() ? awaited : 0;
    games_left_ =
        static_cast<int>(std::min<std::int64_t>(left, std::numeric_limits<int>::max() / 2));
    return changed;
}

std::optional<Fixture> Schedule::next() {
    return next([](const Match&) { return true; });
}

std::optional<Fixture> Schedule::next(const std::function<bool(const Match&)>& is_ready) {
    while (const auto index = queue_.pop()) {
        if (!is_ready(ledger_.matches()[*index])) {
            set_aside_.push_back(*index);
            continue;
        }
        const Fixture fixture{*index, cursors_[*index]++};
        enqueue(*index);
        if (wants(fixture)) {
            return fixture;
        }
    }
    return std::nullopt;
}

void Schedule::offer_again() {
    for (const int index : std::exchange(set_aside_, {})) {
        enqueue(index);
    }
}

bool Schedule::wants(Fixture fixture) const {
    const Match& match = ledger_.matches()[fixture.match];
    return fixture.number < match.length && match.score(fixture.number) == GameScore::unplayed &&
           !plan_.needs_no_more_games && match.b && roster_.is_active(match.a) &&
           roster_.is_active(*match.b);
}

void Schedule::record(Fixture fixture, std::optional<Seat> winner) {
    record(fixture, winner, {});
}

void Schedule::record(Fixture fixture, std::optional<Seat> winner, GameTrace trace) {
    if (wants(fixture) && results_before_replan_ > 0) {
        --results_before_replan_;
        --games_left_;
    } else {
        results_before_replan_ = 0;
    }
    ++games_played_;
    ledger_.match(fixture.match).record(fixture.number, winner, trace);
}

void Schedule::abandon(Fixture fixture) {
    --results_before_replan_;
    ledger_.match(fixture.match).abandon(fixture.number);
}

void Schedule::withdraw(const std::vector<PlayerId>& players, WithdrawalTerms terms) {
    ledger_.withdraw(players, terms);
    roster_ = ledger_.roster();
    results_before_replan_ = 0;
}

bool Schedule::has_games_for(PlayerId player) const {
    if (games_left_ == 0 || !roster_.is_active(player)) {
        return false;
    }
    const auto is_open = [&](const Match& match) {
        return (match.a == player || match.b == player) && open_games(match) > 0;
    };
    const auto awaits_opponent = [&](const BracketMatch& match) {
        return !match.winner && std::ranges::count(match.players, player) > 0;
    };
    using enum TournamentFormat;
    const bool pairs_everyone_again =
        format_ == adaptive || ((format_ == swiss || format_ == ladder) && plan_.games_to_come > 0);
    return pairs_everyone_again || std::ranges::any_of(ledger_.matches(), is_open) ||
           std::ranges::any_of(plan_.bracket, awaits_opponent);
}

/// Abandoned games count as open, and so are tried again, until the plan needs no more games.
int Schedule::open_games(const Match& match) const {
    return plan_.needs_no_more_games ? 0 : roster_.open_games(match);
}

void Schedule::enqueue(int match) {
    const Match& entry = ledger_.matches()[match];
    int& cursor = cursors_[match];
    while (entry.score(cursor) != GameScore::unplayed) {
        ++cursor;
    }
    if (cursor < entry.length) {
        queue_.push(match, entry, cursor);
    }
}

} // namespace hexarena
