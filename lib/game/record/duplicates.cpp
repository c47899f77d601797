#include "lib/game/record/duplicates.hpp"

#include <utility>

namespace hexarena {
namespace {

Fingerprint orientation_of(const GameRecord& record) {
    return identity_of({.rules = record.rules, .moves = record.moves, .setup = record.setup});
}

} // namespace

void DuplicateFinder::add(const GameRecord& record, const std::string& file, std::int64_t number) {
    if (record.moves.empty() && !record.setup) {
        return;
    }
    const auto [entry, is_new] = group_numbers_.try_emplace(line_of_play(record), groups_.size());
    if (is_new) {
        groups_.push_back({orientation_of(record), record.moves.size()});
    }
    DuplicateGroup& group = groups_[entry->second];
    const bool is_copy = !records_.insert(identity_of(record)).second;
    const char* relation = is_new                                        ? "original"
                           : is_copy                                     ? "same record"
                           : orientation_of(record) == group.orientation ? "same moves"
                                                                         : "rotated";
    group.games.push_back({file, number, record.players, relation});
}

std::vector<DuplicateGroup> DuplicateFinder::take_groups() {
    std::erase_if(groups_, [](const DuplicateGroup& group) { return group.games.size() < 2; });
    return std::move(groups_);
}

} // namespace hexarena
