#pragma once

// The sheet of corrections: a CSV file with a row for each game, which a keeper fills in.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/games/parsed_game.hpp"
#include "formats/table/table.hpp"
#include "formats/text/stream.hpp"
#include "lib/base/messages/diagnostic.hpp"
#include "lib/game/record/edits.hpp"

namespace hexarena {

struct CorrectionRow {
    std::int64_t line = 0;
    GamePlace place;         ///< Its `game` is 0 if the row gives no number.
    bool is_for_all = false; ///< Of the file's games. If not, the file is to have only one.
    RecordEdit cells;        ///< The cells that are not empty.
};

struct CorrectionSheet {
    static constexpr std::size_t most_rows = 1'000'000;

    std::string file;
    std::vector<CorrectionRow> rows; ///< Only those that say something.
    std::vector<Diagnostic> warnings;
};

/// Reads a sheet as spreadsheets save it. Throws `UsageError`, naming the file and the line, if it
/// has no header or a row whose cells cannot be told apart.
CorrectionSheet read_correction_sheet(TextStream& text, const std::string& file);

/// Whether a file that begins so has all the columns of a new sheet. Its rows look like results,
/// but are about games that stand elsewhere.
bool is_correction_sheet(std::string_view head);

/// What a row's cells change in this game. `-` removes a text, and a date may be in any spelling
/// that `order` makes clear. Throws `Error` for another date.
RecordEdit edit_from_cells(RecordEdit cells, const GameRecord& record, DateOrder order);

/// Makes a new sheet, which holds what the records say now.
class NewCorrectionSheet {
public:
    void add(const GamePlace& place, const ParsedGame& game);

    /// A game of a merged archive stands under its source file, unless another has the same.
    Table table() const;

private:
    struct Row {
        GamePlace place;
        GamePlace source;
        std::vector<Field> cells;
    };

    std::vector<Row> rows_;
};

} // namespace hexarena
