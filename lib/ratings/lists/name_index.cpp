#include "lib/ratings/lists/name_index.hpp"

#include <utility>

namespace hexarena {

void NameIndex::add(std::string_view name, int number) {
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

} // namespace hexarena
