#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "formats/games/parsed_game.hpp"
#include "formats/games/record_fields.hpp"
#include "formats/games/registry.hpp"
#include "formats/games/results/csv_header.hpp"
#include "formats/games/results/headings.hpp"
#include "formats/games/results/table_rows.hpp"
#include "formats/table/table.hpp"
#include "formats/text/stream.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {
namespace {

/// A quote that stays open for more lines is taken for a mistake, so that the rest of the file is
/// still read.
constexpr std::size_t most_lines_in_a_row = 20;

class CsvResultReader {
public:
    CsvResultReader(const CsvHeader& header, const ResultsOptions& options, const ResultSink& sink)
        : header_(header), columns_(header.columns), sink_(sink),
          rows_(options, sink, header.separator == ',') {}

    void read_line(const TextLine& line) {
        if (line.too_long) {
            read_pending_lines(true);
            line_ = line.number;
            reject("too-large", "the line is longer than 1 MiB");
            return;
        }
        if (pending_lines_.empty()) {
            line_ = line.number;
            if (split_csv_row(line.text, header_.separator, fields_)) {
                read_row();
                return;
            }
        }
        pending_lines_.emplace_back(line.text);
        read_pending_lines(false);
    }

    /// Reads a row that spans several lines once its quote closes. If the quote never closes,
    /// reports the row's first line and starts again from the next.
    void read_pending_lines(bool at_end) {
        while (!pending_lines_.empty()) {
            std::string row;
            auto next = pending_lines_.begin();
            bool is_closed = false;
            while (!is_closed && next != pending_lines_.end()) {
                row.append(*next++) += '\n';
                is_closed = split_csv_row(row, header_.separator, fields_);
            }
            if (is_closed) {
                read_row();
            } else if (at_end || pending_lines_.size() > most_lines_in_a_row) {
                reject("open-quote", "a quote is opened here and never closed");
                next = pending_lines_.begin() + 1;
            } else {
                return;
            }
            line_ += next - pending_lines_.begin();
            pending_lines_.erase(pending_lines_.begin(), next);
        }
    }

    void finish() {
        read_pending_lines(true);
        rows_.finish();
    }

private:
    void read_row() {
        const std::size_t filled = fields_.size() - std::ranges::count(fields_, std::string_view());
        const std::size_t needed =
            1 + std::max({columns_.players[Seat::first], columns_.players[Seat::second],
                          columns_.winner.value_or(0)});
        const auto is_filled = [](const std::string& field) { return !field.empty(); };
        if (filled == 0 || (filled == 1 && fields_.front().starts_with('#')) ||
            is_markdown_rule()) {
            return;
        }
        if (filled == 1) {
            warn("not-a-result", in_quotes(*std::ranges::find_if(fields_, is_filled)) +
                                     " is the only field of its row, so the row is skipped");
        } else if (fields_.size() < needed) {
            reject("bad-row", fmt::format("the row has {} fields, but the header has {}",
                                          fields_.size(), columns_.headings.size()));
        } else if (std::any_of(fields_.begin() +
                                   std::min(std::ssize(fields_), std::ssize(columns_.headings)),
                               fields_.end(), is_filled)) {
            reject("bad-row", "the row has more fields than the header; a name that holds the "
                              "separator needs double quotes");
        } else if (!repeats_header()) {
            rows_.read(columns_, fields_, line_);
        }
    }

    bool is_markdown_rule() const {
        return header_.separator == '|' &&
               std::ranges::all_of(fields_, [](const std::string& field) {
                   return field.find_first_not_of("-:") == field.npos;
               });
    }

    bool repeats_header() const {
        const std::size_t outcome =
            columns_.winner.value_or(columns_.wins.value_or(columns_.players[Seat::first]));
        return std::ranges::all_of(
            std::array{outcome, columns_.players[Seat::first], columns_.players[Seat::second]},
            [&](std::size_t i) {
                return i < fields_.size() && heading_key(fields_[i]) == columns_.headings[i];
            });
    }

    void reject(const char* code, std::string message) const {
        sink_.reject({.code = code, .message = std::move(message), .position = {line_, 1}});
    }

    void warn(const char* code, std::string message) const {
        sink_.report({Severity::warning, code, std::move(message), "", {line_, 1}});
    }

    const CsvHeader& header_;
    const ResultColumns& columns_;
    const ResultSink& sink_;
    std::int64_t line_ = 0; ///< The line on which the current row begins.
    std::vector<std::string> pending_lines_;
    std::vector<std::string> fields_;
    TableRowReader rows_;
};

Likeness likeness_to_csv(const TextSample& sample) {
    if (sample.lines.empty()) {
        return Likeness::none;
    }
    const std::string_view last = sample.lines.back();
    const std::size_t length = last.data() + last.size() - sample.head.data();
    return find_csv_header(sample.head.substr(0, std::min<std::size_t>(length, 8192)), {})
               ? Likeness::by_heading
               : Likeness::none;
}

/// Reads a table of results as spreadsheets save it.
bool read_csv_results(TextStream& text, const ResultsOptions& options, const ResultSink& sink) {
    const std::optional<CsvHeader> header = find_csv_header(results_head(text), options);
    if (!header) {
        return false;
    }
    if (const ResultColumns& columns = header->columns; !columns.fault.empty()) {
        // Moves with commas between them look like a table too.
        if (columns.sign < ResultColumns::Sign::players && holds_games(text)) {
            return false;
        }
        sink.report(
            {.code = "unclear-columns", .message = columns.fault, .position = {header->line, 1}});
        return true;
    }
    CsvResultReader reader(*header, options, sink);
    while (const std::optional<TextLine> line = text.next_line()) {
        if (line->number > header->line) {
            reader.read_line(*line);
        }
    }
    reader.finish();
    return true;
}

/// The header row, with a line break: `first,second,winner`, and then the `row_fields`.
std::string csv_heading() {
    std::string line = "first,second,winner";
    for (const RecordField& field : row_fields()) {
        line.append(",").append(field.key);
    }
    return line + '\n';
}

/// The game as a row under that header. The winner is a name, or empty for an unfinished game.
/// Throws `Error` if the winner's name is empty or is also the loser's.
std::string to_csv_line(const GameRecord& record) {
    const auto& [first, second] = record.players.values;
    const auto& result = record.result;
    if (result && (first == second || record.players[result->winner].empty())) {
        throw Error("CSV gives the winner by name, so it needs two players with different names");
    }
    std::string line = fmt::format("{},{},{}", csv_field(first), csv_field(second),
                                   result ? csv_field(record.players[result->winner]) : "");
    for (const RecordField& field : row_fields()) {
        line.append(",").append(csv_field(field.text_of(record)));
    }
    return line + '\n';
}

} // namespace

constinit const GameFormat csv_format{
    .name = "csv",
    .recognise = likeness_to_csv,
    .read_results = read_csv_results,
    .write = [](const ParsedGame& game, const WriteOptions&) { return to_csv_line(game.record); },
    .heading = csv_heading,
    .extension = ".csv",
    .parts = record_part::outcome | record_part::labels | record_part::reasons,
};

} // namespace hexarena
