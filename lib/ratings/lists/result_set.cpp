#include "lib/ratings/lists/result_set.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/identity.hpp"
#include "lib/ratings/lists/game_trace.hpp"

namespace hexarena {
namespace {

std::optional<float> first_score_in(const GameRecord& record) {
    return record.result ? std::optional(record.winner() == Seat::first ? 1.0F : 0.0F)
                         : std::nullopt;
}

/// The games of two players in the same seats, from records that do not state their openings.
class SeatingRepeats {
public:
    void add(std::uint32_t course) {
        ++games_;
        const int count = ++counts_[course];
        most_ = std::max(most_, count);
        reaching_.resize(most_);
        ++reaching_[count - 1];
    }

    /// Returns the trace with which to look for copies, given one whose opening is taken to be its
    /// first move. It is empty if repeats look like chance.
    GameTrace judge(GameTrace trace) const {
        constexpr std::size_t least_repeats = 3;
        const std::size_t repeats = games_ - counts_.size();
        if (repeats < std::max(least_repeats, counts_.size())) {
            return {}; // Most games differ, as those of people do.
        }
        // If all the different games occurred about equally often, an opening book was played
        // repeatedly, and each of them had its own opening.
        const bool is_cycle = reaching_[std::max(most_ - 2, 1)] == counts_.size();
        return {is_cycle ? trace.course : trace.start, trace.course};
    }

private:
    std::size_t games_ = 0;
    int most_ = 0;
    std::map<std::uint32_t, int> counts_;
    std::vector<std::size_t> reaching_; ///< How many different games came at least 1, 2... times.
};

} // namespace

bool ResultSet::add(const GameRecord& record) {
    return add(record, first_score_in(record));
}

bool ResultSet::add(const GameRecord& record, std::optional<float> first_score, Naming naming,
                    GameGaps gaps) {
    const std::string& first = record.players[Seat::first];
    const std::string& second = record.players[Seat::second];
    naming = record.origin.is_known() ? Naming::entrant : naming;
    if (record.is_unplayed_forfeit()) {
        leave_out(LeftOut::forfeit);
    } else if (record.origin.is_tuning) {
        leave_out(LeftOut::tuning);
    } else if (!first_score) {
        leave_out(LeftOut::undecided);
    } else if (first.empty() || second.empty()) {
        leave_out(LeftOut::unnamed);
    } else if (const auto numbers = numbers_of(first, second, naming); !numbers) {
        leave_out(LeftOut::self_play);
    } else {
        if (record.date != last_date_) {
            last_date_ = record.date;
            last_day_ = parse_day(record.date);
        }
        games_.push_back({numbers->first, numbers->second, *first_score, last_day_, gaps});
        seatless_ += gaps.lacks_seats ? 1 : 0;
        unordered_ += gaps.lacks_order ? 1 : 0;
        typed_.add_game(numbers->first, numbers->second, naming);
        if (record.origin.is_known()) {
            is_from_tournament_.resize(games_.size());
            is_from_tournament_.back() = true;
        }
        if (!record.name.empty()) {
            note_site_number(record);
        }
        if (!gaps.any() && (!record.pair.empty() || options_.assume_pairs)) {
            match_pair(games_.size() - 1, record.pair);
        }
        if (shows_course(record)) {
            note_course(record);
        }
        return true;
    }
    return false;
}

void ResultSet::note_course(const GameRecord& record) {
    traces_.resize(games_.size());
    traces_.back() = trace_of(record);
    is_opening_stated_.resize(games_.size());
    is_opening_stated_.back() = states_opening(record);
    mixture_.add(record);
}

void ResultSet::note_site_number(const GameRecord& record) {
    if (const std::int32_t number = site_game_number(record.name); number > 0) {
        site_numbers_.resize(games_.size());
        site_numbers_.back() = number;
        if (const Day month = month_of_site_event(record.event); month != no_day) {
            numbers_of_months_[month].push_back(number);
        }
    }
}

SiteCalendar ResultSet::calendar() const {
    return calendar_ ? *calendar_ : SiteCalendar(numbers_of_months_);
}

GameTimes ResultSet::times() const {
    GameTimes times{.days = std::vector<Day>(games_.size())};
    std::ranges::transform(games_, times.days.begin(), &RatedGame::day);
    const SiteCalendar calendar = this->calendar();
    if (!calendar.knows_dates() && std::ranges::count(times.days, no_day) < std::ssize(games_)) {
        return times;
    }
    for (std::size_t index = 0; index < site_numbers_.size(); ++index) {
        if (times.days[index] == no_day && site_numbers_[index] > 0) {
            times.days[index] = calendar.day_of(site_numbers_[index]);
            times.source = calendar.knows_dates() ? GameTimes::Source::monthly_events
                                                  : GameTimes::Source::game_numbers;
        }
    }
    return times;
}

void ResultSet::leave_out(LeftOut why, std::int64_t count) {
    if (count > 0) {
        left_out_[why] += count;
    }
}

/// The numbers of both players. Returns nothing, and numbers nobody, if they are the same player,
/// so that every numbered player has a rated game.
std::optional<std::pair<int, int>> ResultSet::numbers_of(const std::string& first,
                                                         const std::string& second, Naming naming) {
    const auto a = numbers_.find(first);
    const auto b = numbers_.find(second);
    if (a && b && *a != *b) {
        return std::pair(*a, *b);
    }
    if (resolved(first) == resolved(second)) {
        return std::nullopt;
    }
    return std::pair{enrol(first, naming), enrol(second, naming)};
}

int ResultSet::enrol(const std::string& name, Naming naming) {
    const std::string listed = resolved(name);
    const int number = numbers_.find(listed).value_or(static_cast<int>(names_.size()));
    if (number == std::ssize(names_)) {
        names_.push_back(listed);
        typed_.add_spelling(listed, naming);
    }
    for (const std::string& spelling : {listed, name, normal_name(name)}) {
        numbers_.add(spelling, number);
    }
    return number;
}

std::map<std::string, int> ResultSet::settle_names() {
    if (!typed_.may_join()) {
        return {};
    }
    const std::vector<std::string> spellings = names_;
    const std::vector<int> players = typed_.settle(names_);
    numbers_.renumber(players);
    for (RatedGame& game : games_) {
        game.first = players[game.first];
        game.second = players[game.second];
    }
    for (const auto& [index, mark] : std::exchange(unmatched_, {})) {
        match_pair(index, mark);
    }
    std::map<std::string, int> others;
    for (std::size_t index = 0; index < spellings.size(); ++index) {
        if (spellings[index] != names_[players[index]]) {
            others.emplace(spellings[index], players[index]);
        }
    }
    return others;
}

void ResultSet::match_pair(std::size_t index, const std::string& mark) {
    if (typed_.may_join()) {
        unmatched_.emplace_back(index, mark);
        return;
    }
    const RatedGame& game = games_[index];
    const auto other = half_pairs_.find({game.second, game.first, mark});
    if (other == half_pairs_.end()) {
        half_pairs_[{game.first, game.second, mark}] = index;
        return;
    }
    if (game.first_score != 0.5F && games_[other->second].first_score != 0.5F) {
        pairs_.push_back({other->second, index});
        assumed_pairs_ += mark.empty() ? 1 : 0;
    }
    half_pairs_.erase(other);
}

std::vector<std::string> ResultSet::unused_aliases() const {
    std::vector<std::string> unused;
    for (const auto& [name, alias] : options_.aliases) {
        if (!numbers_.find(name) && !used_aliases_.contains(name)) {
            unused.push_back(name);
        }
    }
    return unused;
}

NamedAnchors ResultSet::anchors() const {
    NamedAnchors rated;
    for (const auto& [name, rating] : anchors_) {
        if (const std::optional<int> number = numbers_.find(name)) {
            rated.emplace(names_[*number], rating);
        }
    }
    return rated;
}

int ResultSet::player_named(std::string_view name, std::string_view what) const {
    const std::optional<int> exact = numbers_.find(resolved(name));
    const std::optional<int> found = exact ? exact : typed_.find(resolved(name));
    if (!found) {
        std::vector<std::string> programs = names_;
        std::erase_if(programs,
                      [&](const auto& other) { return name_without_program(other) != name; });
        if (!programs.empty()) {
            std::ranges::sort(programs);
            throw UsageError(
                fmt::format("{}: different programs have played as \"{}\"; name one of "
                            "them: {}",
                            what, name, some_of(programs)));
        }
        throw UsageError(fmt::format("{}: nobody with a rated game is called \"{}\"{}", what, name,
                                     suggest_near_miss(name, names_)));
    }
    return *found;
}

std::vector<bool> ResultSet::copies(const std::function<bool(std::size_t)>& wanted) const {
    const std::vector<GameTrace> all = traces();
    if (all.empty()) {
        return std::vector<bool>(games_.size());
    }
    std::vector<TracedGame> traced(all.size());
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (!wanted || wanted(index)) {
            traced[index] = {games_[index].first, games_[index].second, all[index]};
        }
    }
    return find_copies(traced);
}

std::vector<GameTrace> ResultSet::traces() const {
    if (traces_.empty() || options_.keep_repeats) {
        return {};
    }
    const auto is_unstated = [&](std::size_t index) {
        return traces_[index].is_known() && !is_opening_stated_[index];
    };
    std::map<std::pair<int, int>, SeatingRepeats> seatings;
    for (std::size_t index = 0; index < traces_.size(); ++index) {
        if (is_unstated(index)) {
            seatings[{games_[index].first, games_[index].second}].add(traces_[index].course);
        }
    }
    std::vector<GameTrace> all = traces_;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (is_unstated(index)) {
            all[index] = seatings.at({games_[index].first, games_[index].second}).judge(all[index]);
        }
    }
    all.resize(games_.size());
    return all;
}

std::int64_t ResultSet::repeats() const {
    RepeatCounter repeats;
    for (std::size_t index = 0; index < traces_.size(); ++index) {
        repeats.add({games_[index].first, games_[index].second, traces_[index]});
    }
    return repeats.count();
}

} // namespace hexarena
