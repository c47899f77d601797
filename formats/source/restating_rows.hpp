#pragma once

#include <functional>
#include <string>
#include <unordered_set>
#include <vector>

#include "formats/source/source_reader.hpp"

namespace hexarena {

/// Rows of results that name their games' records, as those of benzene do. The records may be read
/// later, so the rows wait here.
class RestatingRows {
public:
    using Visitor = std::function<void(const ResultRow&, const std::string& file, bool restates)>;

    void note_record(const SourceGame& game);

    /// Returns false for a row that names no record.
    bool hold(const ResultRow& row, const Input& input);

    /// Passes on the rows. One restates if its record was read.
    void release(const Visitor& visit) const;

private:
    struct HeldRow {
        ResultRow row;
        std::string file;
    };

    std::unordered_set<std::string> record_files_;
    std::vector<HeldRow> rows_;
};

} // namespace hexarena
