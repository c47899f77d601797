#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "lib/event/intake/class_list.hpp"
#include "lib/event/intake/platform_names.hpp"

namespace hexarena {

/// Somebody who has handed in, and is to be found in a class list.
struct Claimant {
    Sender sender;
    std::string given_number; ///< The one that the lecturer has written into the entry, if any.
    std::string short_name;   ///< Its name without what the class's folders all begin with.
};

struct ListMatch {
    std::vector<std::size_t> rows; ///< None, one, or the members of a group.
    std::string doubt;             ///< What the lecturer should look at, or empty.
    bool is_ambiguous = false;     ///< It has no row, since it or another could have several.
};

/// Finds each claimant's rows. No row goes to two of them, and none is given by a guess.
std::vector<ListMatch> join_class_list(const std::vector<Claimant>& claimants,
                                       const std::vector<ListedStudent>& list);

} // namespace hexarena
