#include "formats/source/corrections.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/error.hpp"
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

std::string real_path(const std::string& path) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(path, error);
    return error ? path : real.string();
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

bool Corrections::Match::is_like(const Match& other) const {
    if (is_remembered == other.is_remembered) {
        return fit == other.fit && play == other.play && (play || path == other.path);
    }
    const auto& [copy, original] =
        is_remembered ? std::tie(path, other.path) : std::tie(other.path, path);
    return play ? play == other.play : original.ends_with('/' + copy);
}

Corrections::Corrections(std::vector<std::shared_ptr<const CorrectionSheet>> sheets,
                         DateOrder order)
    : sheets_(std::move(sheets)), order_(order) {
    for (const auto& sheet : sheets_) {
        std::string_view file;
        std::vector<PathRows*> lists;
        for (const CorrectionRow& row : sheet->rows) {
            if (std::exchange(file, row.place.file) != row.place.file) {
                lists = lists_for(*sheet, row.place.file);
            }
            for (PathRows* list : lists) {
                list->rows.emplace(row.place.game, rows_.size());
            }
            rows_.push_back({sheet.get(), &row});
        }
    }
}

std::vector<Corrections::PathRows*> Corrections::lists_for(const CorrectionSheet& sheet,
                                                           const std::string& file) {
    const std::string typed = plain_path({}, file);
    const std::string key = ends_of_path(typed).front();
    std::vector lists{&by_typed_path_[key]};
    std::set<std::string> places;
    std::set<std::string> ends;
    for (const auto& folder : {working_folder_, (working_folder_ / sheet.file).parent_path()}) {
        const std::string path = plain_path(folder, file);
        places.insert(real_path(path));
        if (std::error_code ignored; std::filesystem::exists(path, ignored)) {
            std::ranges::copy(ends_of_path(path), std::inserter(ends, ends.end()));
        }
    }
    if (ends.empty()) {
        lists.push_back(&by_partial_path_[key]);
    }
    if (inner_path(typed) != typed) {
        std::ranges::copy(ends_of_path(typed), std::inserter(ends, ends.end()));
    } else {
        // An archive's `1.sgf` may have come from any folder, and so is not `2017/1.sgf`.
        std::erase_if(ends, [&](const std::string& end) { return end.size() < key.size(); });
    }
    for (const std::string& place : places) {
        lists.push_back(&by_real_path_[place]);
    }
    for (const std::string& end : ends) {
        lists.push_back(&by_end_of_full_path_[end]);
    }
    return lists;
}

void Corrections::FileRows::add(RowsByPath& index, const std::string& key, Fit fit) {
    if (const auto list = index.find(key); list != index.end()) {
        lists.emplace_back(&list->second, fit);
    }
}

void Corrections::look_up(const std::string& file, const std::string& remembered_file) {
    if (file != of_place_.file) {
        of_place_ = {file, plain_path(working_folder_, file)};
        of_place_.add(by_real_path_, real_path(of_place_.path), Fit::whole_path);
        for (const std::string& end : ends_of_path(of_place_.path)) {
            of_place_.add(by_partial_path_, end, Fit::end_of_path);
        }
    }
    if (remembered_file != of_source_.file) {
        of_source_ = {remembered_file, plain_path({}, remembered_file)};
        const std::vector<std::string> ends = ends_of_path(of_source_.path);
        of_source_.add(by_typed_path_, ends.front(), Fit::whole_path);
        of_source_.add(by_end_of_full_path_, ends.front(), Fit::end_of_path);
        for (const std::string& end : std::span(ends).subspan(1)) {
            of_source_.add(by_partial_path_, end, Fit::end_of_path);
        }
    }
}

std::vector<Corrections::Match> Corrections::matches_of(const GamePlace& place,
                                                        const GameRecord& record) {
    look_up(place.file, record.source.file);
    std::vector<Match> matches;
    const Fingerprint play = exact_play(record);
    for (const auto& [file, game] :
         {std::pair(&of_place_, place.game), {&of_source_, record.source.game}}) {
        for (const auto& [list, fit] : file->lists) {
            list->games = std::max(list->games, game);
            for (const std::int64_t number : {std::int64_t{0}, game}) {
                for (auto [row, end] = list->rows.equal_range(number); row != end; ++row) {
                    matches.push_back(
                        {row->second, fit, file == &of_source_, file->path, game,
                         rows_[row->second].row->is_for_all ? std::nullopt : std::optional(play)});
                }
            }
        }
    }
    return matches;
}

void Corrections::note(const GamePlace& place, const GameRecord& record) {
    const auto shown = [&](const std::filesystem::path& path) {
        return path.lexically_proximate(working_folder_).string();
    };
    for (const Match& match : matches_of(place, record)) {
        Row& row = rows_[match.row];
        if (match.fit > row.best.fit) {
            row.best = match;
            row.doubt.clear();
        }
        if (match.fit < row.best.fit) {
            continue;
        }
        if (row.row->place.game == 0 && !row.row->is_for_all && match.game > 1) {
            row.doubt = "has several games; give the number of one, or * for all";
        } else if (!match.is_like(row.best)) {
            row.doubt = fmt::format("fits both {} and {}; write more of the path",
                                    shown(row.best.path), shown(match.path));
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
        if (!row.doubt.empty()) {
            report(about(row, {.code = "bad-correction",
                               .message = fmt::format("the row is not applied, since {} {}",
                                                      in_quotes(place.file), row.doubt)}));
        } else if (row.best.fit == Fit::none) {
            const std::int64_t games =
                by_real_path_.at(real_path(plain_path(working_folder_, place.file))).games;
            report(about(
                row, {Severity::warning, "unused-correction",
                      fmt::format("the row matches no game: {}",
                                  games > 0 ? place.file + " has only " + counted(games, "game")
                                            : "the sources have no " + describe_place(place))}));
        }
    }
}

void Corrections::apply(const GamePlace& place, ParsedGame& game, const DiagnosticSink& report) {
    RecordEdit edit;
    const Row* last = nullptr;
    try {
        for (const Match& match : matches_of(place, game.record)) {
            const Row& row = rows_[match.row];
            if (!row.doubt.empty() || !match.is_like(row.best)) {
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
    const std::string name = winner ? record.players[*winner] : "";
    try {
        edit.apply(record);
    } catch (const Error& error) {
        return failed_edit(place, error);
    }
    if (!winner) {
        return std::nullopt;
    }
    std::string change;
    if (record.winner() != winner) {
        change = fmt::format("the {} player, and is now {}", name_of(*winner),
                             record.result ? "a win for the other" : "undecided");
    } else if (!name.empty() && record.players[*winner] != name &&
               record.players[other(*winner)] == name) {
        change = in_quotes(name) + ", who now has the losing seat";
    } else {
        return std::nullopt;
    }
    return Diagnostic{Severity::warning, "changed-winner",
                      describe_place(place) + " was recorded as a win for " + change};
}

} // namespace hexarena
