#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hexarena {

/// Numbers by name, in a hash table with open addressing. Each result needs two look-ups, which
/// `std::unordered_map` makes the slowest part of reading it.
class NameIndex {
public:
    std::optional<int> find(std::string_view name) const {
        const int entry = slots_[place_of(name, hash_of(name))].entry;
        return entry == unused ? std::nullopt : std::optional(entries_[entry].second);
    }

    /// Does nothing if the name has a number already.
    void add(std::string_view name, int number) {
        if (find(name)) {
            return;
        }
        if (4 * entries_.size() >= slots_.size()) {
            for (const Slot slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
                if (slot.entry != unused) {
                    slots_[place_of(entries_[slot.entry].first, slot.hash)] = slot;
                }
            }
        }
        const std::uint32_t hash = hash_of(name);
        slots_[place_of(name, hash)] = {hash, static_cast<int>(entries_.size())};
        entries_.emplace_back(name, number);
    }

private:
    static constexpr int unused = -1;

    struct Slot {
        std::uint32_t hash = 0;
        int entry = unused;
    };

    static std::uint32_t hash_of(std::string_view name) {
        return static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
    }

    /// The slot that leads to the name, or else the unused one where it belongs.
    std::size_t place_of(std::string_view name, std::uint32_t hash) const {
        for (std::size_t place = hash;; ++place) {
            place &= slots_.size() - 1;
            const Slot slot = slots_[place];
            if (slot.entry == unused || (slot.hash == hash && entries_[slot.entry].first == name)) {
                return place;
            }
        }
    }

    std::vector<std::pair<std::string, int>> entries_;
    /// Their number is a power of two, and at most a quarter are used.
    std::vector<Slot> slots_ = std::vector<Slot>(16);
};

} // namespace hexarena
