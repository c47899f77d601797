#include "lib/stats/connectivity.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

namespace hexarena {
namespace {

/// For each player, those whom they beat or, reversed, those who beat them.
class WinGraph {
public:
    /// Each of `ties` counts as a win for both of its players.
    WinGraph(const Tally& tally, bool reversed, std::span<const std::pair<int, int>> ties = {})
        : starts_(tally.players + 2) {
        const auto for_each_arc = [&](auto visit) {
            for (const auto& [a, b] : ties) {
                visit(a, b);
                visit(b, a);
            }
            for (const Matchup& matchup : tally.matchups) {
                const int a = reversed ? matchup.second : matchup.first;
                const int b = reversed ? matchup.first : matchup.second;
                if (matchup.first_wins > 0) {
                    visit(a, b);
                }
                if (matchup.first_wins < matchup.games) {
                    visit(b, a);
                }
            }
        };
        for_each_arc([&](int from, int) { ++starts_[from + 2]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        targets_.resize(starts_.back());
        for_each_arc([&](int from, int to) { targets_[starts_[from + 1]++] = to; });
    }

    std::span<const int> operator[](int player) const {
        return {targets_.data() + starts_[player], targets_.data() + starts_[player + 1]};
    }

private:
    std::vector<std::size_t> starts_;
    std::vector<int> targets_;
};

constexpr int unmarked = -1;

/// Gives `mark` to the unmarked players that the graphs lead to, and returns them, nearest first.
std::vector<int> flood(int start, std::initializer_list<const WinGraph*> graphs,
                       std::vector<int>& marks, int mark) {
    std::vector<int> reached{start};
    marks[start] = mark;
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const WinGraph* graph : graphs) {
            for (const int player : (*graph)[reached[next]]) {
                if (marks[player] == unmarked) {
                    marks[player] = mark;
                    reached.push_back(player);
                }
            }
        }
    }
    return reached;
}

/// Each group breadth first from a player at its rim, which keeps the matrices banded.
std::vector<std::vector<int>> find_groups(int players, const WinGraph& beat, const WinGraph& lost) {
    std::vector<std::vector<int>> groups;
    std::vector<int> scouted(players, unmarked);
    std::vector<int> listed(players, unmarked);
    for (int player = 0; player < players; ++player) {
        if (scouted[player] == unmarked) {
            const int rim = flood(player, {&beat, &lost}, scouted, 0).back();
            groups.push_back(flood(rim, {&beat, &lost}, listed, 0));
        }
    }
    std::ranges::stable_sort(groups, std::greater(), &std::vector<int>::size);
    return groups;
}

/// The players in the order in which a depth-first search is done with them.
std::vector<int> finishing_order(int players, const WinGraph& graph) {
    std::vector<int> finished;
    std::vector<bool> seen(players);
    std::vector<std::pair<int, std::size_t>> path;
    const auto enter = [&](int player) {
        if (!seen[player]) {
            seen[player] = true;
            path.emplace_back(player, 0);
        }
    };
    for (int root = 0; root < players; ++root) {
        for (enter(root); !path.empty();) {
            auto& [player, next] = path.back();
            if (next < graph[player].size()) {
                enter(graph[player][next++]);
            } else {
                finished.push_back(player);
                path.pop_back();
            }
        }
    }
    return finished;
}

/// Kosaraju's strongly connected components.
std::vector<int> find_circles(int players, const WinGraph& beat, const WinGraph& lost) {
    std::vector<int> circle(players, unmarked);
    std::vector<int> order = finishing_order(players, beat);
    std::ranges::reverse(order);
    for (const int player : order) {
        if (circle[player] == unmarked) {
            flood(player, {&lost}, circle, player);
        }
    }
    return circle;
}

/// Bounds are relative to the circle of each group's anchor, or else to its largest circle.
std::vector<Bound> find_bounds(const std::vector<std::vector<int>>& groups,
                               const std::vector<int>& anchor_of_group,
                               const std::vector<int>& circle, const WinGraph& beat,
                               const WinGraph& lost) {
    std::vector<int> circle_size(circle.size());
    for (const int name : circle) {
        ++circle_size[name];
    }
    const auto weight = [&](int player) {
        return std::tuple(circle_size[circle[player]],
                          std::min(beat[player].size(), lost[player].size()));
    };
    std::vector<int> above(circle.size(), unmarked);
    std::vector<int> below(circle.size(), unmarked);
    std::vector<Bound> bounds(circle.size(), Bound::none);
    for (auto anchor = anchor_of_group.begin(); const std::vector<int>& group : groups) {
        const int core = *anchor != unmarked ? *anchor : std::ranges::max(group, {}, weight);
        ++anchor;
        flood(core, {&lost}, above, 0);
        flood(core, {&beat}, below, 0);
        for (const int player : group) {
            if (beat[player].empty() != lost[player].empty()) {
                bounds[player] = lost[player].empty() ? Bound::at_least : Bound::at_most;
            } else if (above[player] != below[player]) {
                bounds[player] = below[player] == unmarked ? Bound::at_least : Bound::at_most;
            }
        }
    }
    return bounds;
}

} // namespace

Connectivity find_connectivity(const Tally& tally) {
    return find_connectivity(tally, {});
}

Connectivity find_connectivity(const Tally& tally, std::span<const int> anchors) {
    WinGraph beat(tally, false);
    WinGraph lost(tally, true);
    const std::vector<std::vector<int>> groups = find_groups(tally.players, beat, lost);

    Connectivity found;
    found.group.resize(tally.players);
    for (const std::vector<int>& group : groups) {
        for (const int player : group) {
            found.order.push_back(player);
            found.group[player] = found.groups;
        }
        ++found.groups;
    }
    std::vector<int> anchor_of_group(groups.size(), unmarked);
    std::vector<std::pair<int, int>> ties;
    for (const int anchor : anchors) {
        const int earlier = std::exchange(anchor_of_group[found.group[anchor]], anchor);
        if (earlier != unmarked) {
            ties.emplace_back(earlier, anchor);
        }
    }
    if (!ties.empty()) {
        beat = WinGraph(tally, false, ties);
        lost = WinGraph(tally, true, ties);
    }
    found.circle = find_circles(tally.players, beat, lost);
    found.bound = find_bounds(groups, anchor_of_group, found.circle, beat, lost);
    return found;
}

bool reveals_advantage(const Tally& tally) {
    // The advantage is hidden exactly when the players can be put on levels such that every first
    // seat is one level above its opponent. A union-find forest keeps each level over the parent's.
    std::vector<int> parent(tally.players);
    std::iota(parent.begin(), parent.end(), 0);
    std::vector<int> height(tally.players);
    const auto root_and_level = [&](int player) {
        int level = 0;
        for (; parent[player] != player; player = parent[player]) {
            height[player] += height[parent[player]];
            parent[player] = parent[parent[player]];
            level += height[player];
        }
        return std::pair(player, level);
    };
    for (const Matchup& matchup : tally.matchups) {
        const auto [first_root, first_level] = root_and_level(matchup.first);
        const auto [second_root, second_level] = root_and_level(matchup.second);
        if (first_root != second_root) {
            parent[first_root] = second_root;
            height[first_root] = second_level + 1 - first_level;
        } else if (first_level != second_level + 1) {
            return true;
        }
    }
    return false;
}

} // namespace hexarena
