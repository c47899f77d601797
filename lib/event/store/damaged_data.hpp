#pragma once

// Private to lib/event/store: the checks of values as they are loaded.

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace hexarena {

/// A stored value that cannot be right. `Database::transact` reports it as damage to the file.
class DamagedData : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws `DamagedData` unless a reference from one table to another `holds`.
inline void expect_consistent(bool holds) {
    if (!holds) {
        throw DamagedData("its players, matches and games do not fit together");
    }
}

/// The value that was parsed from stored text. Throws `DamagedData` if there is none.
template <typename Value>
Value expect_valid(std::optional<Value> parsed, const char* what) {
    if (!parsed) {
        throw DamagedData(std::string(what) + " is not valid");
    }
    return *std::move(parsed);
}

/// The entry of a map that a stored number refers to. Throws `DamagedData` if there is none.
template <typename Map>
const typename Map::mapped_type& expect_entry(const Map& map, int key) {
    const auto found = map.find(key);
    expect_consistent(found != map.end());
    return found->second;
}

} // namespace hexarena
