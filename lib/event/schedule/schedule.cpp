#include "lib/event/schedule/schedule.hpp"

#include <algorithm>

#include <range/v3/numeric/accumulate.hpp>

namespace hexarena {

Schedule::Schedule(Ledger ledger, AnyFormat format, const PairingTerms& terms)
    : ledger_(std::move(ledger)), roster_(ledger_.roster()), format_(std::move(format)),
      games_played_(ranges::accumulate(ledger_.matches(), 0, std::plus(), &Match::played)) {
    format_->begin(terms);
}

std::vector<int> Schedule::replan() {
    if (!is_plan_due()) {
        return {};
    }
    std::vector<int> changed = format_->replan(ledger_);

    std::int64_t left = format_->last_plan().games_to_come;
    cursors_.resize(ledger_.matches().size());
    queue_ = MatchQueue(format_->traits().order, static_cast<int>(ledger_.lineup.size()));
    set_aside_.clear();
    std::int64_t awaited = 0;
    for (int index = 0; index < std::ssize(cursors_); ++index) {
        if (const int open = open_games(ledger_.matches()[index]); open > 0) {
            left += open;
            awaited += open - std::ssize(ledger_.matches()[index].abandoned());
            enqueue(index);
        }
    }
    results_before_replan_ = format_->traits().waits_for_all_games ? awaited : 0;
    games_left_ =
        static_cast<int>(std::min<std::int64_t>(left, std::numeric_limits<int>::max() / 2));
    return changed;
}

std::optional<Fixture> Schedule::next(const std::function<bool(const Match&)>& is_ready) {
    while (const auto index = queue_.pop()) {
        if (is_ready && !is_ready(ledger_.matches()[*index])) {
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
           !format_->last_plan().needs_no_more_games && match.b && roster_.is_active(match.a) &&
           roster_.is_active(*match.b);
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
    return format_->has_later_games(player) || std::ranges::any_of(ledger_.matches(), is_open);
}

/// Abandoned games count as open, and so are tried again, until the plan needs no more games.
int Schedule::open_games(const Match& match) const {
    return format_->last_plan().needs_no_more_games ? 0 : roster_.open_games(match);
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
