#include "lib/event/executors/slurm/avoided_nodes.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <range/v3/view/map.hpp>

namespace hexarena {

AvoidedNodes::Verdict AvoidedNodes::note_failure(const std::string& node, const std::string& engine,
                                                 std::int64_t serial, std::int64_t next_serial) {
    if (has_given_up_ || node.empty()) {
        return Verdict::counts;
    }
    const auto [entry, is_new] = failures_.try_emplace(node, Failure{engine, next_serial});
    if (is_new) {
        return Verdict::now_avoided;
    }
    return serial < entry->second.first_excluding_serial ? Verdict::excused : Verdict::counts;
}

void AvoidedNodes::note_game(const std::string& node, const PerSeat<std::string>& engines) {
    const auto found = failures_.find(node);
    if (found != failures_.end() &&
        (found->second.engine.empty() ||
         std::ranges::count(engines.values, found->second.engine) > 0)) {
        failures_.erase(found);
    }
}

std::string AvoidedNodes::avoided() const {
    return fmt::format("{}", fmt::join(ranges::views::keys(failures_), ","));
}

void AvoidedNodes::give_up() {
    has_given_up_ = true;
    failures_.clear();
}

} // namespace hexarena
