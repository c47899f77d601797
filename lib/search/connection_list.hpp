#pragma once

#include <array>
#include <optional>
#include <span>

namespace hexarena {

/// The virtual connections that H-search has found between one pair of points. A full connection
/// holds even if the opponent moves first, and a semi-connection holds only if its owner moves
/// first. A connection's carrier is the set of empty cells that it needs. A new connection is kept
/// only if its carrier omits a cell that is in the carriers of all full connections so far.
template <typename Set>
class ConnectionList {
public:
    /// Removes all connections. `everything` is the set of all empty cells.
    void reset(const Set& everything) {
        common_to_fulls_ = everything;
        common_to_semis_ = everything;
        full_count_ = 0;
        semi_count_ = 0;
    }

    bool has_full() const { return full_count_ > 0; }

    /// Returns whether a connection with this carrier would be useful, by the rule above.
    bool would_gain_from(const Set& carrier) const {
        return full_count_ == 0 || !common_to_fulls_.is_within(carrier);
    }

    /// Adds a full connection if it is useful and there is room. Returns whether it was added.
    bool add_full(const Set& carrier) {
        if (!would_gain_from(carrier) || full_count_ >= most_fulls) {
            return false;
        }
        common_to_fulls_ &= carrier;
        ++full_count_;
        return true;
    }

    /// Adds a semi-connection and applies the OR rule: semi-connections whose carriers have no cell
    /// in common form a full connection. Calls `found` with the carrier of each new full
    /// connection.
    template <typename Found>
    void add_semi(const Set& carrier, Found found) {
        if (!keep_semi(carrier) || common_to_semis_.any()) {
            return;
        }
        if (full_count_ == 0) {
            if (const auto full = combine(carrier, Set())) {
                found(*full);
            }
            return;
        }
        for (Set still_common = common_to_fulls_ - carrier; still_common.any();) {
            const int avoided = still_common.first();
            still_common.remove(avoided);
            if (const auto full = combine(carrier, Set::of(avoided))) {
                still_common &= *full;
                found(*full);
            }
        }
    }

private:
    static constexpr int most_fulls = 12;
    static constexpr int most_semis = 24;
    /// Above this count, a semi-connection is kept only if it omits a cell that all the others
    /// need.
    static constexpr int soft_limit_on_semis = 18;

    std::span<const Set> semis() const { return std::span(semis_).first(semi_count_); }

    bool keep_semi(const Set& carrier) {
        for (const Set& semi : semis()) {
            if (semi.is_within(carrier)) {
                return false;
            }
        }
        int kept = 0;
        for (const Set& semi : semis()) {
            semis_[kept] = semi;
            kept += carrier.is_within(semi) ? 0 : 1;
        }
        semi_count_ = kept;
        if (semi_count_ >=
            (common_to_semis_.is_within(carrier) ? soft_limit_on_semis : most_semis)) {
            return false;
        }
        semis_[semi_count_++] = carrier;
        common_to_semis_ &= carrier;
        return true;
    }

    /// Greedily combines `start` with semi-connections that avoid `barred`, preferring those that
    /// add few cells, until no cell is common to all. Returns the union of their carriers, or
    /// nothing if some cell is always common.
    std::optional<Set> combine(const Set& start, const Set& barred) const {
        Set common = start;
        for (const Set& semi : semis()) {
            common &= semi.meets(barred) ? start : semi;
        }
        if (common.any()) {
            return std::nullopt;
        }
        Set carrier = start;
        for (common = start; common.any();) {
            const Set* best = nullptr;
            int least_cost = 0;
            for (const Set& semi : semis()) {
                if (semi.meets(barred) || common.is_within(semi)) {
                    continue;
                }
                const int cost = (semi - carrier).size() + 2 * (semi & common).size();
                if (best == nullptr || cost < least_cost) {
                    best = &semi;
                    least_cost = cost;
                }
            }
            carrier |= *best;
            common &= *best;
        }
        return carrier;
    }

    Set common_to_fulls_;
    Set common_to_semis_;
    int full_count_ = 0;
    int semi_count_ = 0;
    std::array<Set, most_semis> semis_;
};

} // namespace hexarena
