#include "formats/source/restating_rows.hpp"

namespace hexarena {

void RestatingRows::note_record(const SourceGame& game) {
    if (game.number == 1 && game.record.result) {
        record_files_.insert(game.file);
    }
}

bool RestatingRows::hold(const ResultRow& row, const Input& input) {
    if (row.record_file.empty()) {
        return false;
    }
    rows_.push_back({row, input.name});
    return true;
}

void RestatingRows::release(const Visitor& visit) const {
    for (const auto& [row, file] : rows_) {
        const std::string folder = file.substr(0, file.rfind('/') + 1);
        visit(row, file, record_files_.contains(folder + row.record_file));
    }
}

} // namespace hexarena
