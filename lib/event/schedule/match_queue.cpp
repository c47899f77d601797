#include "lib/event/schedule/match_queue.hpp"

#include <algorithm>
#include <functional>

namespace hexarena {

MatchQueue::MatchQueue(GameOrder order, int players)
    : is_large_(players > engines_kept_running && order != GameOrder::in_step),
      has_many_opponents_(order == GameOrder::many_opponents) {}

void MatchQueue::push(int index, const Encounter& match, int number) {
    // The least recently used engine is stopped for each new guest. With room for two guests, that
    // is an earlier guest and never a host.
    constexpr int hosts_at_a_time = engines_kept_running - 2;
    Place place{.stage = match.stage, .pair = number / 2, .index = index};
    if (is_large_ && has_many_opponents_) {
        place.hosts = std::min(match.a, *match.b) / hosts_at_a_time;
        place.guest = std::max(match.a, *match.b);
    } else if (is_large_) {
        place.pair = 0;
    }
    heap_.push_back(place);
    std::ranges::push_heap(heap_, std::greater());
}

std::optional<int> MatchQueue::pop() {
    if (heap_.empty()) {
        return std::nullopt;
    }
    std::ranges::pop_heap(heap_, std::greater());
    const int index = heap_.back().index;
    heap_.pop_back();
    return index;
}

} // namespace hexarena
