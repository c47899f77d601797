#include "formats/games/results/csv_header.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "formats/games/results/headings.hpp"
#include "formats/table/table.hpp"
#include "formats/text/position.hpp"
#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

constexpr int most_title_lines = 50;

bool looks_like_result_row(const std::vector<std::string>& fields) {
    return fields.size() == 3 && fields[0] != fields[1] && !fields[2].empty() &&
           (fields[2] == fields[0] || fields[2] == fields[1]);
}

/// Whether the next line has as many fields, so that these may head a table of any kind.
bool heads_some_table(const std::vector<std::string>& fields, char separator,
                      std::string_view rest) {
    std::vector<std::string> next;
    return fields.size() >= 3 && std::ranges::count(fields, "") <= 1 &&
           split_csv_row(rest.substr(0, line_length(rest)), separator, next) &&
           next.size() == fields.size();
}

/// Of two lines that are no clear header, keeps the one that a message should be about. `header` is
/// that of `line`, which has the `fields` and comes before `rest`.
void keep_likelier(std::optional<CsvHeader>& kept, CsvHeader header,
                   const std::vector<std::string>& fields, std::string_view line,
                   std::string_view rest) {
    using enum ResultColumns::Sign;
    ResultColumns& columns = header.columns;
    if (looks_like_result_row(fields)) {
        columns.fault = "results come before any header, so the columns are unclear; put "
                        "first,second,winner above them";
        columns.sign = kept ? none : players;
    }
    // A row below a header may name players who are called like columns.
    if (kept && kept->separator == header.separator &&
        kept->columns.headings.size() == fields.size() && !may_head_results(line)) {
        return;
    }
    if (kept ? columns.sign > kept->columns.sign
             : columns.sign > none || heads_some_table(fields, header.separator, rest)) {
        kept = std::move(header);
    }
}

} // namespace

std::optional<CsvHeader> find_csv_header(std::string_view head, const ResultsOptions& options) {
    std::optional<CsvHeader> unclear;
    std::vector<std::string> fields;
    const std::size_t whole = head.size();
    head = before_sgf(head);
    const bool may_be_unclear =
        options.is_named && head.size() == whole && head.find('\0') == head.npos;
    for (int number = 1, titles = 0; titles < most_title_lines && !head.empty(); ++number) {
        const std::string_view line = take_line(head);
        titles += line.empty() ? 0 : 1;
        if (!may_be_unclear && options.table.columns.empty() && !may_head_results(line)) {
            continue;
        }
        for (const char separator : {',', ';', '\t', '|'}) {
            if (line.find(separator) == std::string_view::npos ||
                !split_csv_row(line, separator, fields)) {
                continue;
            }
            CsvHeader header{number, separator, locate_columns(fields, options.table)};
            if (header.columns.sign == ResultColumns::Sign::all) {
                return header;
            }
            keep_likelier(unclear, std::move(header), fields, line, head);
        }
    }
    return may_be_unclear ? unclear : std::nullopt;
}

} // namespace hexarena
