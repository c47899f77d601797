#pragma once

#include "lib/store/database.hpp"

namespace hexarena {

/// Hexadecimal digits that tell this tournament from any other. Copies of a database share them.
std::string load_uid(Database& database);

} // namespace hexarena
