#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace SQLite {
class Database;
}

namespace hexarena {

/// SQLite's `application_id` for our files: "HEXA".
inline constexpr std::uint32_t database_application_id = 0x48455841;

struct SchemaStep {
    std::string upgrade;
    /// Temporary tables and views that show a reader what the upgrade would add, so that an older
    /// database is read without being changed.
    std::string stand_in;
};

/// Step N takes a database from version N to N + 1, so their number is the current version. A
/// released step is never edited.
const std::vector<SchemaStep>& schema_steps();

/// Defines the SQL functions that the steps and the stand-ins call.
void define_schema_functions(SQLite::Database& connection);

} // namespace hexarena
