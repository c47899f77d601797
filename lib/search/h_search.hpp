#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "lib/game/rules/side.hpp"
#include "lib/search/budget.hpp"
#include "lib/search/connection_list.hpp"
#include "lib/search/position_graphs.hpp"

namespace hexarena {

/// Anshelevich's H-search, which deduces one colour's virtual connections, smallest carriers first.
/// Every connection that it finds is valid, but it does not find all of them.
///
/// Connections join points. Points are numbered in this order: the vertices, the colour's two
/// sides, and the colour's other groups of stones.
template <typename Set>
class HSearch {
public:
    /// A connection between the colour's two sides, which wins if the colour moves first.
    struct Threat {
        Set carrier;
        std::optional<int> key; ///< The move that completes it, or nothing for a full connection.
    };

    /// The first full connection found between two points.
    struct Bond {
        int a;
        int b;
        int carrier_size;
    };

    /// Finds the connections of `colour`, and adds the work done to `budget`. It stops early if the
    /// budget is spent or the colour has a proven win: one threat if it `is_to_move`, and otherwise
    /// threats that no single move stops.
    void run(const PositionGraphs<Set>& graphs, Colour colour, bool is_to_move, Budget& budget);

    const std::vector<Threat>& threats() const { return threats_; }
    /// Returns the must-play region: the cells common to all threats. The opponent loses by playing
    /// anywhere else.
    const Set& must_play() const { return must_play_; }
    const std::vector<Bond>& bonds() const { return bonds_; }
    int point_count() const { return point_count_; }

    std::size_t bytes() const { return lists_.size() * sizeof(ConnectionList<Set>); }

private:
    /// The largest carrier kept between two empty cells. Larger ones are numerous and seldom prove
    /// anything new.
    static constexpr int most_between_cells = 4;

    struct FullConnection {
        int a;
        int b;
        Set carrier;
    };

    /// A full connection, as stored at one of its two ends.
    struct IncidentConnection {
        Set cells; ///< The carrier, plus the other end if that is a cell.
        int end;
    };

    bool is_cell(int point) const { return point < first_side_; }
    bool is_side(int point) const { return !is_cell(point) && point < first_side_ + 2; }
    Set cells_of(int point) const { return is_cell(point) ? Set::of(point) : Set(); }

    void start(const PositionGraphs<Set>& graphs, Colour colour);
    ConnectionList<Set>& list_of(int a, int b);
    void offer_full(int a, int b, const Set& carrier);
    void apply_and_rule(int end, int middle, const Set& carrier);
    void add_threat(const Set& carrier, std::optional<int> key);

    int first_side_ = 0;
    int point_count_ = 0;
    Set empty_;
    Set must_play_;
    std::vector<Threat> threats_;
    std::vector<Bond> bonds_;
    /// Connections not yet processed, indexed by the size of the carrier.
    std::vector<std::vector<FullConnection>> pending_;
    std::size_t current_size_ = 0;
    std::vector<std::vector<IncidentConnection>> incident_;
    /// For each pair of points, its index in `lists_`, or -1 if it has no list yet.
    std::vector<int> list_numbers_;
    std::vector<ConnectionList<Set>> lists_;
    std::size_t list_count_ = 0;
    std::int64_t steps_ = 0;
};

template <typename Set>
void HSearch<Set>::run(const PositionGraphs<Set>& graphs, Colour colour, bool is_to_move,
                       Budget& budget) {
    constexpr std::int64_t steps_between_budget_checks = 50'000;
    start(graphs, colour);
    bool stops = false;
    for (current_size_ = 0; current_size_ < pending_.size(); ++current_size_) {
        std::vector<FullConnection>& batch = pending_[current_size_];
        for (std::size_t next = 0; next < batch.size() && !stops; ++next) {
            const auto [a, b, carrier] = batch[next];
            ConnectionList<Set>& list = list_of(a, b);
            const bool is_first = !list.has_full();
            if (!list.add_full(carrier)) {
                continue;
            }
            if (is_first) {
                bonds_.push_back({a, b, static_cast<int>(current_size_)});
            }
            apply_and_rule(a, b, carrier);
            apply_and_rule(b, a, carrier);
            stops = is_to_move ? !threats_.empty() : must_play_.none();
            if (steps_ > steps_between_budget_checks) {
                budget.work += std::exchange(steps_, 0);
                stops = stops || budget.is_spent();
            }
        }
        batch.clear();
    }
    budget.work += std::exchange(steps_, 0);
}

template <typename Set>
void HSearch<Set>::start(const PositionGraphs<Set>& graphs, Colour colour) {
    first_side_ = graphs.vertex_count();
    empty_ = graphs.empty();
    must_play_ = empty_;
    threats_.clear();
    bonds_.clear();
    pending_.resize(first_side_ + 1);
    current_size_ = 0;
    list_count_ = 0;

    const std::array sides{graphs.side(colour, 0), graphs.side(colour, 1)};
    point_count_ = first_side_;
    const auto add_group = [&](const Set& neighbours) {
        for (const int vertex : neighbours) {
            pending_[0].push_back({vertex, point_count_, Set()});
        }
        ++point_count_;
    };
    add_group(sides[0]);
    add_group(sides[1]);
    for (const Set& group : graphs.groups(colour)) {
        if ((group & empty_).size() > 1) {
            add_group(group & empty_);
        }
    }
    for (const int vertex : empty_) {
        Set touching = graphs.touching(vertex);
        for (const Set& side : sides) {
            touching -= side.has(vertex) ? side : Set();
        }
        for (const int next : touching) {
            if (next > vertex) {
                pending_[0].push_back({vertex, next, Set()});
            }
        }
    }
    lists_.reserve(first_side_ * first_side_ / 4);
    list_numbers_.assign(point_count_ * point_count_, -1);
    incident_.resize(std::max<std::size_t>(incident_.size(), point_count_));
    for (std::vector<IncidentConnection>& connections : incident_) {
        connections.clear();
    }
}

template <typename Set>
ConnectionList<Set>& HSearch<Set>::list_of(int a, int b) {
    int& number = list_numbers_[a * point_count_ + b];
    if (number < 0) {
        number = list_numbers_[b * point_count_ + a] = static_cast<int>(list_count_++);
        lists_.resize(std::max(lists_.size(), list_count_));
        lists_[number].reset(empty_);
    }
    return lists_[number];
}

template <typename Set>
void HSearch<Set>::offer_full(int a, int b, const Set& carrier) {
    const std::size_t size = carrier.size();
    if (!is_cell(a) || !is_cell(b) || size <= most_between_cells) {
        pending_[std::max(size, current_size_)].push_back({a, b, carrier});
    }
}

/// The AND rule: two full connections that share one end and no cells combine into a full
/// connection if that end is a group, and into a semi-connection if it is an empty cell.
template <typename Set>
void HSearch<Set>::apply_and_rule(int end, int middle, const Set& carrier) {
    if (is_side(middle)) {
        return;
    }
    const Set cells = carrier | cells_of(end);
    const Set with_middle = carrier | cells_of(middle);
    // A semi-connection is useful only as part of a full connection, whose carrier is larger.
    const int room_between_cells = most_between_cells - (is_cell(middle) ? 1 : 0);
    steps_ += incident_[middle].size();
    for (const IncidentConnection& second : incident_[middle]) {
        if (second.cells.meets(cells) || second.end == end) {
            continue;
        }
        const Set joined = with_middle | (second.cells - cells_of(second.end));
        if (is_side(end) && is_side(second.end)) {
            add_threat(joined, is_cell(middle) ? std::optional(middle) : std::nullopt);
            continue;
        }
        if (is_cell(end) && is_cell(second.end) && joined.size() > room_between_cells) {
            continue;
        }
        ConnectionList<Set>& list = list_of(end, second.end);
        if (!list.would_gain_from(joined)) {
            continue;
        }
        steps_ += 8;
        if (is_cell(middle)) {
            list.add_semi(joined, [&](const Set& full) { offer_full(end, second.end, full); });
        } else {
            offer_full(end, second.end, joined);
        }
    }
    incident_[middle].push_back({cells, end});
}

template <typename Set>
void HSearch<Set>::add_threat(const Set& carrier, std::optional<int> key) {
    if (!key) {
        threats_.assign(1, {carrier, key});
        must_play_ = Set();
    } else if (!must_play_.is_within(carrier) || threats_.empty()) {
        threats_.push_back({carrier, key});
        must_play_ &= carrier;
    }
}

} // namespace hexarena
