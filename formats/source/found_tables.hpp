#pragma once

#include <string>
#include <utility>
#include <vector>

#include "formats/source/restating_rows.hpp"
#include "lib/ratings/lists/result_set.hpp"

namespace hexarena {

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
    struct HeldTable {
        std::string file;
        std::vector<ResultRow> rows;
    };

    const ResultSet& results_;
    Aliases aliases_;
    RestatingRows::Visitor visit_;
    std::vector<HeldTable> games_;
    std::vector<HeldTable> counts_;
    int single_rows_ = 0;
};

} // namespace hexarena
