#include "formats/source/corrections.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/random.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {
namespace {

/// A path as any system writes it, without `.` and with `..` only at its start.
std::string plain_path(const std::filesystem::path& folder, const std::string& name) {
    std::string text = composed(to_valid_utf8(name));
    std::ranges::replace(text, '\\', '/');
    return (folder / text).lexically_normal().string();
}

/// The path without what leads out of the working folder.
std::string_view inner_path(std::string_view path) {
    while (path.starts_with("../") || path.starts_with('/')) {
        path.remove_prefix(path.find('/') + 1);
    }
    return path;
}

/// The whole of an `inner_path` and its shorter ends, all `folded`. Nobody types more than a few.
std::vector<std::string> ends_of_path(std::string_view path) {
    constexpr std::size_t most_folders = 32;
    const std::string whole = folded(inner_path(path));
    std::vector<std::string> ends{whole};
    for (std::size_t slash = whole.rfind('/');
         slash != whole.npos && slash > 0 && ends.size() <= most_folders;
         slash = whole.rfind('/', slash - 1)) {
        ends.push_back(whole.substr(slash + 1));
    }
    return ends;
}

std::string describe_place(const GamePlace& place) {
    return place.game == 0 ? place.file : fmt::format("game {} of {}", place.game, place.file);
}

/// Adds the cells of `more`, and returns the key of one that says something else, if any does.
std::string_view merge_edits(RecordEdit& edit, const RecordEdit& more) {
    for (const EditKey& key : edit_keys) {
        if (const std::optional<std::string>& text = more.*key.text;
            text && std::exchange(edit.*key.text, text).value_or(*text) != *text) {
            return key.name;
        }
    }
    return {};
}

Diagnostic failed_edit(const GamePlace& place, const Error& error) {
    return {.code = "bad-correction",
            .message = fmt::format("{} is left as it is: {}", describe_place(place), error.what())};
}

void remove_mended_findings(const RecordEdit& edit, ParsedGame& game) {
    if (edit.date) {
        game.findings.remove(checks::bad_date);
    }
    if (edit.winner) {
        for (const Check& check : {checks::result_mismatch, checks::ambiguous_result,
                                   checks::bad_result, checks::draw}) {
            game.findings.remove(
                check, [&](std::size_t offset) { return game.variation_results.contains(offset); });
        }
    }
}

} // namespace

Corrections::Corrections(std::vector<std::shared_ptr<const CorrectionSheet>> sheets,
                         DateOrder order)
    : sheets_(std::move(sheets)), order_(order) {
    for (const auto& sheet : sheets_) {
        for (const CorrectionRow& row : sheet->rows) {
            rows_.push_back({sheet.get(), &row});
            index(rows_.size() - 1);
        }
    }
}

void Corrections::index(std::size_t row) {
    const auto& [file, game] = rows_[row].row->place;
    const std::filesystem::path sheet_folder =
        (working_folder_ / rows_[row].sheet->file).parent_path();
    const std::string from_here = plain_path(working_folder_, file);
    by_absolute_path_[from_here].rows.emplace(game, row);
    if (const std::string from_sheet = plain_path(sheet_folder, file); from_sheet != from_here) {
        by_absolute_path_[from_sheet].rows.emplace(game, row);
    }
    const std::string typed = plain_path({}, file);
    const std::vector<std::string> ends = ends_of_path(typed);
    by_typed_path_[ends.front()].rows.emplace(game, row);
    if (inner_path(typed) != typed) {
        for (const std::string& end : ends) {
            by_end_of_outer_path_[end].rows.emplace(game, row);
        }
    }
}

std::vector<Corrections::Match> Corrections::matches_of(const GamePlace& place,
                                                        const GameRecord& record) const {
    std::vector<Match> matches;
    const auto add = [&](const RowsByPath& index, const std::string& key, Fit fit,
                         const GamePlace& game, bool is_remembered) {
        const auto path = index.find(key);
        if (path == index.end()) {
            return;
        }
        for (const std::int64_t number : {std::int64_t{0}, game.game}) {
            for (auto [row, end] = path->second.rows.equal_range(number); row != end; ++row) {
                matches.push_back(
                    {row->second, fit, is_remembered,
                     number > 0 ? exact_play(record) : Fingerprint{derive_seed(0, game.file)}});
            }
        }
    };
    const GamePlace absolute{plain_path(working_folder_, place.file), place.game};
    add(by_absolute_path_, absolute.file, Fit::whole_path, absolute, false);
    for (const std::string& end : ends_of_path(absolute.file)) {
        add(by_typed_path_, end, Fit::end_of_path, absolute, false);
    }
    if (!record.source.file.empty()) {
        const std::vector<std::string> ends = ends_of_path(plain_path({}, record.source.file));
        for (const std::string& end : ends) {
            add(by_typed_path_, end, end == ends.front() ? Fit::whole_path : Fit::end_of_path,
                record.source, true);
        }
        add(by_end_of_outer_path_, ends.front(), Fit::end_of_path, record.source, true);
    }
    return matches;
}

void Corrections::note(const GamePlace& place, const GameRecord& record) {
    if (const auto path = by_absolute_path_.find(plain_path(working_folder_, place.file));
        path != by_absolute_path_.end()) {
        path->second.games = std::max(path->second.games, place.game);
    }
    for (const Match& match : matches_of(place, record)) {
        Row& row = rows_[match.row];
        const std::string& file = match.is_remembered ? record.source.file : place.file;
        if (match.fit > row.best) {
            row = {row.sheet, row.row, match.fit, match.target, file};
        } else if (match.fit == row.best && match.target != row.target) {
            row.other_file = file;
        }
    }
}

Diagnostic Corrections::about(const Row& row, Diagnostic diagnostic) {
    diagnostic.file = row.sheet->file;
    diagnostic.position = {row.row->line, 1};
    return diagnostic;
}

void Corrections::report_unusable_rows(const DiagnosticSink& report) const {
    for (const auto& sheet : sheets_) {
        std::ranges::for_each(sheet->warnings, report);
    }
    for (const Row& row : rows_) {
        const GamePlace& place = row.row->place;
        if (!row.other_file.empty()) {
            report(about(row, {.code = "bad-correction",
                               .message = fmt::format(
                                   "{} fits both {} and {}, so the row is not applied; write more "
                                   "of the path",
                                   in_quotes(place.file), row.file, row.other_file)}));
        } else if (row.best == Fit::none) {
            const std::int64_t games =
                by_absolute_path_.at(plain_path(working_folder_, place.file)).games;
            report(about(
                row, {Severity::warning, "unused-correction",
                      fmt::format("the row matches no game: {}",
                                  games > 0 ? place.file + " has only " + counted(games, "game")
                                            : "the sources have no " + describe_place(place))}));
        }
    }
}

void Corrections::apply(const GamePlace& place, ParsedGame& game,
                        const DiagnosticSink& report) const {
    RecordEdit edit;
    const Row* last = nullptr;
    try {
        for (const Match& match : matches_of(place, game.record)) {
            const Row& row = rows_[match.row];
            // An archive's copy of the game is corrected along with its original.
            if (!row.other_file.empty() || match.target != row.target ||
                (match.fit != row.best && !match.is_remembered)) {
                continue;
            }
            const Row* before = std::exchange(last, &row);
            const std::string_view key =
                merge_edits(edit, edit_from_cells(row.row->cells, game.record, order_));
            if (!key.empty()) {
                throw Error(fmt::format("{}:{} gives another {}", before->sheet->file,
                                        before->row->line, in_quotes(key)));
            }
        }
    } catch (const Error& error) {
        report(about(*last, failed_edit(place, error)));
        return;
    }
    if (last == nullptr || game.is_damaged()) {
        return;
    }
    const std::optional<Diagnostic> remark = edit_game(edit, game.record, place);
    if (remark) {
        report(about(*last, *remark));
    }
    if (!remark || remark->severity != Severity::error) {
        remove_mended_findings(edit, game);
    }
}

std::optional<Diagnostic> edit_game(const RecordEdit& edit, GameRecord& record,
                                    const GamePlace& place) {
    const std::optional<Seat> winner = record.winner();
    try {
        edit.apply(record);
    } catch (const Error& error) {
        return failed_edit(place, error);
    }
    if (!winner || record.winner() == winner) {
        return std::nullopt;
    }
    return Diagnostic{Severity::warning, "changed-winner",
                      fmt::format("{} was recorded as a win for the {} player, and is now {}",
                                  describe_place(place), name_of(*winner),
                                  record.result ? "a win for the other" : "undecided")};
}

} // namespace hexarena
