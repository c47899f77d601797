#include "lib/event/store/tuning_values.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/ascii.hpp"
#include "lib/event/schedule/tuning.hpp"
#include "lib/event/store/damaged_data.hpp"
#include "lib/event/store/sql.hpp"

namespace hexarena {
namespace {

std::string values_text(const std::vector<double>& values) {
    return fmt::format("{}", fmt::join(values, " "));
}

std::vector<double> values_in(const SQLite::Column& column, const TuneSettings& settings) {
    std::vector<double> values;
    for (const std::string_view word : split_words(column.getText())) {
        values.push_back(expect_valid(parse_number<double>(word), "a value of a parameter"));
    }
    expect_consistent(
        std::ranges::equal(settings.parameters, values, [](const auto& parameter, double value) {
            return std::isfinite(parameter.place_of(value));
        }));
    return values;
}

} // namespace

void save_tuning_values(Database& database, const Ledger& ledger) {
    database.transact([&](SQLite::Database& connection) {
        const std::int64_t count = std::ssize(ledger.probes);
        const std::int64_t stored =
            connection.execAndGet("SELECT coalesce(max(pair) + 1, 0) FROM probes").getInt64();
        if (stored > count) {
            sql::run(connection, "DELETE FROM probes WHERE pair >= ?", count);
            sql::run(connection, "DELETE FROM tuned_values WHERE stage > ?", count);
        }
        SQLite::Statement insert(connection, "INSERT INTO probes VALUES (?, ?, ?)");
        for (std::int64_t pair = stored; pair < count; ++pair) {
            const auto& [plus, minus] = ledger.probes[pair];
            sql::with(insert, pair, values_text(plus), values_text(minus)).exec();
        }
        for (const auto& [stage, values] : ledger.tuned_values) {
            sql::run(connection, "INSERT OR IGNORE INTO tuned_values VALUES (?, ?)", stage,
                     values_text(values));
        }
    });
}

void load_tuning_values(SQLite::Database& connection, const TuneSettings& settings,
                        Ledger& ledger) {
    expect_consistent(ledger.lineup.size() >= tuning_roles);
    sql::for_each_row(connection, "SELECT pair, plus, minus FROM probes ORDER BY pair",
                      [&](const SQLite::Statement& row) {
                          expect_consistent(row.getColumn(0).getInt64() ==
                                            std::ssize(ledger.probes));
                          ledger.probes.push_back({values_in(row.getColumn(1), settings),
                                                   values_in(row.getColumn(2), settings)});
                      });
    sql::for_each_row(
        connection, "SELECT stage, tuned FROM tuned_values", [&](const SQLite::Statement& row) {
            ledger.tuned_values[row.getColumn(0).getInt()] = values_in(row.getColumn(1), settings);
        });
}

} // namespace hexarena
