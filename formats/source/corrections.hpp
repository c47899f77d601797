#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "formats/games/correction_sheet.hpp"
#include "lib/game/record/identity.hpp"

namespace hexarena {

/// Applies the rows of sheets to the games that they name.
///
/// A row names a file by its path from the working folder or from the sheet's, or by the end of its
/// path; or it names the source file that a merged archive remembers. Since the end of a path may
/// fit several files, every game is first shown to `note`, and only then to `apply`.
class Corrections {
public:
    Corrections(std::vector<std::shared_ptr<const CorrectionSheet>> sheets, DateOrder order);

    void note(const GamePlace& place, const GameRecord& record);

    /// Reports the sheets' warnings, and the rows that fit no game or several.
    void report_unusable_rows(const DiagnosticSink& report) const;

    /// Corrects the record, and removes the findings that are thereby mended. If a row cannot be
    /// right, it is reported and the game stays as it is.
    void apply(const GamePlace& place, ParsedGame& game, const DiagnosticSink& report) const;

private:
    enum class Fit : std::uint8_t { none, end_of_path, whole_path };

    struct Row {
        const CorrectionSheet* sheet;
        const CorrectionRow* row;
        Fit best = Fit::none;
        Fingerprint target;     ///< Of the game, or the whole file, that fits best.
        std::string file;       ///< The name of that file.
        std::string other_file; ///< One that fits as well, and is not a copy of it.
    };

    struct Match {
        std::size_t row;
        Fit fit;
        bool is_remembered; ///< It is by the game's source file, and not by its place.
        Fingerprint target;
    };

    /// The rows that have a path, by their games.
    struct PathRows {
        std::multimap<std::int64_t, std::size_t> rows;
        std::int64_t games = 0; ///< The most that a file of this path has.
    };
    using RowsByPath = std::unordered_map<std::string, PathRows>;

    void index(std::size_t row);
    std::vector<Match> matches_of(const GamePlace& place, const GameRecord& record) const;
    static Diagnostic about(const Row& row, Diagnostic diagnostic);

    std::vector<std::shared_ptr<const CorrectionSheet>> sheets_;
    DateOrder order_;
    std::filesystem::path working_folder_ = std::filesystem::current_path();
    std::vector<Row> rows_;
    RowsByPath by_absolute_path_;
    RowsByPath by_typed_path_;
    /// Rows with absolute paths or from outside the working folder, whose upper folders an archive
    /// does not remember.
    RowsByPath by_end_of_outer_path_;
};

/// Applies an edit to the game at `place`. Returns an error if that cannot be done, and a warning
/// if it has changed who won.
std::optional<Diagnostic> edit_game(const RecordEdit& edit, GameRecord& record,
                                    const GamePlace& place);

} // namespace hexarena
