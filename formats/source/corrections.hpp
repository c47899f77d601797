#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "formats/games/correction_sheet.hpp"
#include "lib/game/record/identity.hpp"

namespace hexarena {

/// Applies the rows of sheets to the games that they name.
///
/// A row names a file by its path from the working folder or from the sheet's or, if no file is
/// there, by the end of its path; or it names the source file that a merged archive remembers.
/// Since a row may fit several files, every game is first shown to `note`, and only then to
/// `apply`.
class Corrections {
public:
    Corrections(std::vector<std::shared_ptr<const CorrectionSheet>> sheets, DateOrder order);

    void note(const GamePlace& place, const GameRecord& record);

    /// Reports the sheets' warnings, and the rows that fit no game or several.
    void report_unusable_rows(const DiagnosticSink& report) const;

    /// Corrects the record, and removes the findings that are thereby mended. If a row cannot be
    /// right, it is reported and the game stays as it is.
    void apply(const GamePlace& place, ParsedGame& game, const DiagnosticSink& report);

private:
    enum class Fit : std::uint8_t { none, end_of_path, whole_path };

    /// A game, or the whole file that holds it, which a row may mean.
    struct Match {
        std::size_t row = 0;
        Fit fit = Fit::none;
        bool is_remembered = false; ///< It is by the game's source file, and not by its place.
        std::string path;           ///< Absolute, unless it is remembered.
        std::int64_t game = 0;
        std::optional<Fingerprint> play; ///< Nothing for all games of a file.

        /// Whether the two are the same game or file, or an original and an archive's copy.
        bool is_like(const Match& other) const;
    };

    struct Row {
        const CorrectionSheet* sheet;
        const CorrectionRow* row;
        Match best;
        std::string doubt; ///< Why it cannot be applied to that; empty if it can.
    };

    /// The rows that have a path, by their games.
    struct PathRows {
        std::multimap<std::int64_t, std::size_t> rows;
        std::int64_t games = 0; ///< The most that a file of this path has.
    };
    using RowsByPath = std::unordered_map<std::string, PathRows>;

    /// The rows whose paths fit a file. Its games come together, so they are looked up once.
    struct FileRows {
        std::string file;
        std::string path; ///< As in `Match`.
        std::vector<std::pair<PathRows*, Fit>> lists;

        void add(RowsByPath& index, const std::string& key, Fit fit);
    };

    std::vector<PathRows*> lists_for(const CorrectionSheet& sheet, const std::string& file);
    void look_up(const std::string& file, const std::string& remembered_file);
    std::vector<Match> matches_of(const GamePlace& place, const GameRecord& record);
    static Diagnostic about(const Row& row, Diagnostic diagnostic);

    std::vector<std::shared_ptr<const CorrectionSheet>> sheets_;
    DateOrder order_;
    std::filesystem::path working_folder_ = std::filesystem::current_path();
    std::vector<Row> rows_;
    RowsByPath by_real_path_;
    RowsByPath by_typed_path_;
    RowsByPath by_partial_path_; ///< Only the rows whose paths lead to no file.
    /// Under each end of their paths, since an archive does not remember the upper folders.
    RowsByPath by_end_of_full_path_;
    FileRows of_place_;
    FileRows of_source_;
};

/// Applies an edit to the game at `place`. Returns an error if that cannot be done, and a warning
/// if it has changed who won.
std::optional<Diagnostic> edit_game(const RecordEdit& edit, GameRecord& record,
                                    const GamePlace& place);

} // namespace hexarena
