#pragma once

#include <deque>
#include <optional>
#include <string>
#include <utility>

#include "formats/source/restating_rows.hpp"
#include "lib/ratings/lists/result_set.hpp"

namespace hexarena {

/// The rows of one table. Neighbours mostly differ only in their players and results, and then
/// share the rest, which is ten times as large.
class HeldTable {
public:
    explicit HeldTable(std::string file) : file_(std::move(file)) {}

    void add(ResultRow row);

    const std::string& file() const { return file_; }
    std::size_t size() const { return games_.size(); }
    /// The row as it was added, except for its `line`.
    ResultRow row(std::size_t index) const;

private:
    struct Game {
        PerSeat<std::string> players;
        std::optional<Result> result;
        std::size_t rest = 0; ///< An index of `rests_`.
    };

    std::string file_;
    std::deque<Game> games_;
    std::deque<ResultRow> rests_;
};

/// Tables of results that were only found in a folder or an archive, and so may list or sum up the
/// games beside them. Those may be read later, so the rows wait here.
class FoundTables {
public:
    /// `results` must outlive it, and get the games that `visit` accepts.
    FoundTables(const ResultSet& results, Aliases aliases, RestatingRows::Visitor visit)
        : results_(results), aliases_(std::move(aliases)), visit_(std::move(visit)) {}

    /// Returns false for a row that need not wait.
    bool hold(const ResultRow& row, const Input& input);

    /// Passes on the rows of single games. One restates a record of the same outcome, if its table
    /// and the records agree.
    void release_games();

    /// Passes on the counts. They restate if their players have met.
    void release_counts() const;

private:
    const ResultSet& results_;
    Aliases aliases_;
    RestatingRows::Visitor visit_;
    std::deque<HeldTable> games_;
    std::deque<HeldTable> counts_;
};

} // namespace hexarena
