#include "lib/store/uid.hpp"

#include <algorithm>

#include "lib/core/ascii.hpp"
#include "lib/core/error.hpp"
#include "lib/store/sql.hpp"

namespace hexarena {

std::string load_uid(Database& database) {
    std::string uid;
    database.transact([&](SQLite::Database& connection) {
        uid = connection.execAndGet("SELECT uid FROM tournament").getString();
    });
    // It names a folder.
    if (uid.empty() ||
        !std::ranges::all_of(uid, [](char c) { return is_digit(c) || is_letter(c); })) {
        throw Error(database.path().string() + " is damaged: its uid is not hexadecimal");
    }
    return uid;
}

} // namespace hexarena
