#pragma once

#include <map>
#include <string>

#include "lib/event/store/database.hpp"

namespace hexarena {

/// What records say of one stored version of a player.
struct StoredProgram {
    std::string name;
    /// A hash of the contents of its files, and of its arguments, set-up, environment and tuned
    /// values. It does not depend on where the files lie, on its clock or on its limits. Empty for
    /// a person.
    std::string hash;
    std::string clock;
};

/// Every version of every player, by its number in the database.
std::map<int, StoredProgram> load_programs(Database& database);

} // namespace hexarena
