#include "lib/cluster/node_watch.hpp"

#include <algorithm>

namespace hexarena {

NodeWatch::Verdict NodeWatch::note_failure(const std::string& node, const std::string& engine,
                                           std::int64_t serial, std::int64_t next_serial) {
    if (has_given_up_ || node.empty()) {
        return Verdict::counts;
    }
    const auto [entry, is_new] = failures_.try_emplace(node, Failure{engine, next_serial});
    if (is_new) {
        return Verdict::now_avoided;
    }
    return serial < entry->second.first_serial_spared ? Verdict::excused : Verdict::counts;
}

void NodeWatch::note_game(const std::string& node, const PerSeat<std::string>& engines) {
    const auto found = failures_.find(node);
    if (found != failures_.end() &&
        (found->second.engine.empty() ||
         std::ranges::count(engines.values, found->second.engine) > 0)) {
        failures_.erase(found);
    }
}

std::string NodeWatch::avoided() const {
    std::string nodes;
    for (const auto& [node, failure] : failures_) {
        nodes += (nodes.empty() ? "" : ",") + node;
    }
    return nodes;
}

void NodeWatch::give_up() {
    has_given_up_ = true;
    failures_.clear();
}

} // namespace hexarena
