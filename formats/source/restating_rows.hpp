#pragma once

#include <functional>
#include <string>
#include <unordered_set>
#include <vector>

#include "formats/source/source_reader.hpp"
#include "lib/ratings/lists/result_set.hpp"

namespace hexarena {

/// Rows of results that may only restate games which other files hold. Those files may be read
/// later, so the rows wait here.
class RestatingRows {
public:
    using Visitor = std::function<void(const ResultRow&, const std::string& file, bool restates)>;

    void note_record(const SourceGame& game);

    /// Keeps a row that names its game's record, as those of benzene do, and the counts of a table
    /// that was only found in a folder or an archive. Returns false for any other row.
    bool hold(const ResultRow& row, const Input& input);

    /// Passes on the rows of single games. One restates if its record was read.
    void release_games(const Visitor& visit) const;

    /// Passes on the counts. They restate if their players have met in `results`, after `aliases`.
    void release_counts(const ResultSet& results, const Aliases& aliases,
                        const Visitor& visit) const;

private:
    struct HeldRow {
        ResultRow row;
        std::string file;
    };

    std::unordered_set<std::string> record_files_;
    std::vector<HeldRow> games_;
    std::vector<HeldRow> counts_;
};

} // namespace hexarena
