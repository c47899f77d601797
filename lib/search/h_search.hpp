#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "lib/search/budget.hpp"
#include "lib/search/connection_list.hpp"
#include "lib/search/position_graphs.hpp"

namespace hexarena {

/// Anshelevich's H-search: deduces one colour's virtual connections, small carriers first. What it
/// finds is proven, and it does not find everything. Its points are the vertices, then the colour's
/// two sides, then its other groups.
template <typename Set>
class HSearch {
public:
    /// A way to join the sides with the first move.
    struct Threat {
        Set carrier;
        std::optional<int> key; ///< That first move; nothing if any will do.
    };

    /// The first full connection found between two points.
    struct Bond {
        int a;
        int b;
        int carrier_size;
    };

    /// Stops early once the colour has won: with one threat if it `is_to_move`, and otherwise when
    /// no move stops them all.
    void run(const Network<Set>& network, Colour colour, bool is_to_move, Budget& budget);

    const std::vector<Threat>& threats() const { return threats_; }
    /// The cells that all threats need, on one of which the opponent must play.
    const Set& must_play() const { return must_play_; }
    const std::vector<Bond>& bonds() const { return bonds_; }
    int point_count() const { return point_count_; }

    std::size_t bytes() const { return lists_.size() * sizeof(ConnectionList<Set>); }

private:
    /// Larger carriers between two empty cells are many, and seldom prove anything new.
    static constexpr int most_between_cells = 4;

    struct Full {
        int a;
        int b;
        Set carrier;
    };

    /// A full connection, seen from one end.
    struct Arm {
        Set footprint; ///< The carrier, and the far end if that is a cell.
        int end;
    };

    bool is_cell(int point) const { return point < first_side_; }
    bool is_side(int point) const { return !is_cell(point) && point < first_side_ + 2; }
    Set cells_of(int point) const { return is_cell(point) ? Set::of(point) : Set(); }

    void start(const Network<Set>& network, Colour colour);
    ConnectionList<Set>& list_of(int a, int b);
    void offer_full(int a, int b, const Set& carrier);
    void extend(int end, int middle, const Set& carrier);
    void add_threat(const Set& carrier, std::optional<int> key);

    int first_side_ = 0;
    int point_count_ = 0;
    Set empty_;
    Set must_play_;
    std::vector<Threat> threats_;
    std::vector<Bond> bonds_;
    std::vector<std::vector<Full>> waiting_; ///< By the size of the carrier.
    std::size_t size_in_hand_ = 0;
    std::vector<std::vector<Arm>> arms_;
    std::vector<int> list_numbers_; ///< For each pair of points; -1 before its first connection.
    std::vector<ConnectionList<Set>> lists_;
    std::size_t list_count_ = 0;
    std::int64_t steps_ = 0;
};

template <typename Set>
void HSearch<Set>::run(const Network<Set>& network, Colour colour, bool is_to_move,
                       Budget& budget) {
    constexpr std::int64_t steps_between_looks = 50'000;
    start(network, colour);
    bool stops = false;
    for (size_in_hand_ = 0; size_in_hand_ < waiting_.size(); ++size_in_hand_) {
        std::vector<Full>& batch = waiting_[size_in_hand_];
        for (std::size_t next = 0; next < batch.size() && !stops; ++next) {
            const auto [a, b, carrier] = batch[next];
            ConnectionList<Set>& list = list_of(a, b);
            const bool is_first = !list.has_full();
            if (!list.add_full(carrier)) {
                continue;
            }
            if (is_first) {
                bonds_.push_back({a, b, static_cast<int>(size_in_hand_)});
            }
            extend(a, b, carrier);
            extend(b, a, carrier);
            stops = is_to_move ? !threats_.empty() : must_play_.none();
            if (steps_ > steps_between_looks) {
                budget.work += std::exchange(steps_, 0);
                stops = stops || budget.is_spent();
            }
        }
        batch.clear();
    }
    budget.work += std::exchange(steps_, 0);
}

template <typename Set>
void HSearch<Set>::start(const Network<Set>& network, Colour colour) {
    first_side_ = network.vertex_count();
    empty_ = network.empty();
    must_play_ = empty_;
    threats_.clear();
    bonds_.clear();
    waiting_.resize(first_side_ + 1);
    size_in_hand_ = 0;
    list_count_ = 0;

    const std::array sides{network.side(colour, 0), network.side(colour, 1)};
    point_count_ = first_side_;
    const auto add_group = [&](const Set& neighbours) {
        for (const int vertex : neighbours) {
            waiting_[0].push_back({vertex, point_count_, Set()});
        }
        ++point_count_;
    };
    add_group(sides[0]);
    add_group(sides[1]);
    for (const Set& group : network.groups(colour)) {
        if ((group & empty_).size() > 1) {
            add_group(group & empty_);
        }
    }
    for (const int vertex : empty_) {
        Set touching = network.touching(vertex);
        for (const Set& side : sides) {
            touching -= side.has(vertex) ? side : Set();
        }
        for (const int next : touching) {
            if (next > vertex) {
                waiting_[0].push_back({vertex, next, Set()});
            }
        }
    }
    lists_.reserve(first_side_ * first_side_ / 4);
    list_numbers_.assign(point_count_ * point_count_, -1);
    arms_.resize(std::max<std::size_t>(arms_.size(), point_count_));
    for (std::vector<Arm>& arms : arms_) {
        arms.clear();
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
        waiting_[std::max(size, size_in_hand_)].push_back({a, b, carrier});
    }
}

/// The AND rule: two full connections that share an end, and nothing else, make a full connection
/// through a group, and a semi-connection through an empty cell.
template <typename Set>
void HSearch<Set>::extend(int end, int middle, const Set& carrier) {
    if (is_side(middle)) {
        return;
    }
    const Set footprint = carrier | cells_of(end);
    const Set with_middle = carrier | cells_of(middle);
    // A semi-connection is of use only in a full one, which is larger.
    const int room_between_cells = most_between_cells - (is_cell(middle) ? 1 : 0);
    steps_ += arms_[middle].size();
    for (const Arm& arm : arms_[middle]) {
        if (arm.footprint.meets(footprint) || arm.end == end) {
            continue;
        }
        const Set joined = with_middle | (arm.footprint - cells_of(arm.end));
        if (is_side(end) && is_side(arm.end)) {
            add_threat(joined, is_cell(middle) ? std::optional(middle) : std::nullopt);
            continue;
        }
        if (is_cell(end) && is_cell(arm.end) && joined.size() > room_between_cells) {
            continue;
        }
        ConnectionList<Set>& list = list_of(end, arm.end);
        if (!list.would_gain_from(joined)) {
            continue;
        }
        steps_ += 8;
        if (is_cell(middle)) {
            list.add_semi(joined, [&](const Set& full) { offer_full(end, arm.end, full); });
        } else {
            offer_full(end, arm.end, joined);
        }
    }
    arms_[middle].push_back({footprint, end});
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
