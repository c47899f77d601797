#pragma once

#include <cstdint>
#include <span>

namespace SQLite {
class Database;
}

namespace hexarena {

/// SQLite's `application_id` for our files: "HEXA".
inline constexpr std::uint32_t database_application_id = 0x48455841;

/// Step N takes a database from version N to N + 1, so their number is the current version. A
/// released step is never edited.
std::span<const char* const> schema_steps();

/// For each step, temporary tables and views that show a reader what the step would add, so that an
/// older database is read without being changed.
std::span<const char* const> schema_stand_ins();

/// Defines the SQL functions that the steps and the stand-ins call.
void define_schema_functions(SQLite::Database& connection);

} // namespace hexarena
