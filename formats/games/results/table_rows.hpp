#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/games/parsed_game.hpp"
#include "formats/games/results/columns.hpp"

namespace hexarena {

/// Turns the rows of one table, in CSV or JSON, into results.
class TableRowReader {
public:
    /// `options` and `sink` must outlive it. `has_decimal_points` is as for `parse_game_count`.
    TableRowReader(const ResultsOptions& options, const ResultSink& sink, bool has_decimal_points)
        : options_(options), sink_(sink), has_decimal_points_(has_decimal_points) {}

    /// Reads a row, which begins on `line`. `columns` must have no fault, and `cells` must reach to
    /// both players.
    void read(const ResultColumns& columns, std::span<const std::string> cells, std::int64_t line);

    /// Passes on the rows that had to wait, since a later row might have given the same games.
    void finish();

private:
    void read_game();
    void read_counts();
    bool read_count(ColumnPlace place, std::int64_t& count);
    std::optional<float> score_for(std::string_view winner) const;
    std::optional<float> score_for_word(std::string_view winner) const;
    void reject_winner(std::string_view winner) const;
    void read_labels();
    std::string_view cell(ColumnPlace place) const {
        return place && *place < cells_.size() ? cells_[*place] : std::string_view();
    }
    void reject(const char* code, std::string message) const;
    void warn(const char* code, std::string message) const;

    const ResultsOptions& options_;
    const ResultSink& sink_;
    bool has_decimal_points_;
    const ResultColumns* columns_ = nullptr;
    std::span<const std::string> cells_;
    ResultRow row_{.is_typed = true};
    std::vector<ResultRow> one_sided_;
    std::set<std::string> seats_; ///< The values of the column `seat`.
    std::string last_date_;       ///< As it was written for the date that `row_` has.
    bool has_warned_of_dates_ = false;
    bool has_warned_of_columns_ = false;
};

} // namespace hexarena
