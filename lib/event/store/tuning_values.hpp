#pragma once

// The values that a tuning has handed out, which a ledger holds as `probes` and `tuned_values`.

#include "lib/event/schedule/format_settings.hpp"
#include "lib/event/schedule/ledger.hpp"
#include "lib/event/store/database.hpp"

namespace hexarena {

/// Makes the stored values those of the ledger. Values that both have are taken to be the same.
void save_tuning_values(Database& database, const Ledger& ledger);

/// Call it within `Database::transact`, once the ledger has its line-up. Throws `DamagedData`
/// unless the line-up and the values fit the settings.
void load_tuning_values(SQLite::Database& connection, const TuneSettings& settings, Ledger& ledger);

} // namespace hexarena
