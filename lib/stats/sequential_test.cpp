#include "lib/stats/sequential_test.hpp"

#include <algorithm>

#include "lib/core/random.hpp"

namespace hexarena {
namespace {

/// A test gives up after so many pairs in a row, or more if it has seen more openings or results.
constexpr std::int64_t most_repeats_in_a_row = 16;
constexpr std::int64_t most_undecided_in_a_row = 50;

} // namespace

std::string_view describe(SprtDeadEnd dead_end) {
    switch (dead_end) {
    case SprtDeadEnd::repeats:
        return "The engines only repeat their games, so more games can tell nothing new. Use more "
               "openings, or put {seed} in the engines' commands.";
    case SprtDeadEnd::undecided:
        return "The games keep ending undecided, so more games can tell nothing new.";
    case SprtDeadEnd::none:
        break;
    }
    return "";
}

void SequentialTest::add(const PlayedPair& pair) {
    if (!pair.wins) {
        ++undecided_in_a_row_;
        return;
    }
    undecided_in_a_row_ = 0;
    ++decided_;
    if (pair.as_first.is_known() && pair.as_second.is_known() && sort_into_group(pair)) {
        ++repeats_in_a_row_;
    } else {
        repeats_in_a_row_ = 0;
        evidence_.add(*pair.wins);
    }
    if (verdict_ == SprtVerdict::inconclusive) {
        counted_ = all();
        verdict_ = sprt_verdict(counted_, settings_);
    }
}

bool SequentialTest::sort_into_group(const PlayedPair& pair) {
    const std::uint64_t start = std::uint64_t{pair.as_first.start} << 32 | pair.as_second.start;
    const StartGroup group = groups_.add(start, static_cast<std::uint32_t>(derive_seed(
                                                    pair.as_first.course, pair.as_second.course)));
    if (group.count == 1) {
        first_wins_[start] = *pair.wins;
    }
    const auto first = first_wins_.find(start);
    if (group.count == 1 || first == first_wins_.end()) {
        return false;
    }
    const int held_back = group.count - 2;
    std::int64_t& by_chance = perhaps_chance_.with_wins(first->second);
    by_chance -= held_back + 1 < StartGroups::too_many_for_chance ? held_back : 0;
    if (group.varies) {
        evidence_.with_wins(first->second) += held_back;
        first_wins_.erase(first);
        return false;
    }
    by_chance += group.count < StartGroups::too_many_for_chance ? held_back + 1 : 0;
    return true;
}

PairCounts SequentialTest::all() const {
    const PairCounts more = groups_.do_players_vary() ? perhaps_chance_ : PairCounts();
    return {evidence_.lost_both + more.lost_both, evidence_.split + more.split,
            evidence_.won_both + more.won_both};
}

SprtDeadEnd SequentialTest::dead_end() const {
    if (verdict_ != SprtVerdict::inconclusive) {
        return SprtDeadEnd::none;
    }
    if (repeats_in_a_row_ >= std::max<std::int64_t>(most_repeats_in_a_row, groups_.size())) {
        return SprtDeadEnd::repeats;
    }
    return undecided_in_a_row_ >= std::max(most_undecided_in_a_row, decided_)
               ? SprtDeadEnd::undecided
               : SprtDeadEnd::none;
}

} // namespace hexarena
