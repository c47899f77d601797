// Results as JSON objects, whose keys are a table's headings. The objects may be lines, or lie in a
// list at any depth of a document.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/games/parsed_game.hpp"
#include "formats/games/registry.hpp"
#include "formats/games/results/columns.hpp"
#include "formats/games/results/flat_objects.hpp"
#include "formats/games/results/table_rows.hpp"
#include "formats/text/position.hpp"
#include "formats/text/stream.hpp"
#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

constexpr std::size_t json_sample_size = std::size_t{1} << 15;

enum class MovesKey : std::uint8_t { absent, numbers, moves };

/// What the key `moves` holds in a text.
MovesKey moves_key_in(std::string_view head) {
    constexpr std::string_view key = "\"moves\"";
    const std::string lower = to_lower(head);
    MovesKey found = MovesKey::absent;
    for (std::size_t at = lower.find(key); at != lower.npos; at = lower.find(key, at + 1)) {
        const std::size_t value = lower.find_first_not_of(": \t\r\n", at + key.size());
        const std::string_view rest = std::string_view(lower).substr(std::min(value, lower.size()));
        const std::string_view quoted =
            rest.starts_with('"') ? rest.substr(1, rest.find('"', 1) - 1) : "";
        if (parse_number<double>(quoted) || (!rest.empty() && is_digit(rest.front()))) {
            found = MovesKey::numbers;
        } else if (rest.starts_with('[') || rest.starts_with('"')) {
            return MovesKey::moves;
        }
    }
    return found;
}

/// The object of a file's beginning that is most like a row of results.
struct SampleRow {
    ResultColumns columns;
    std::int64_t line = 1;
    std::size_t depth = 0;
};

/// Returns nothing unless the text is JSON with objects that have no moves.
std::optional<SampleRow> find_sample_row(std::string_view head, const TableChoices& choices) {
    std::string_view start = trim(head);
    while (!start.empty() && is_json_remark(start.front())) {
        start = trim(start.substr(line_length(start)));
    }
    const bool is_list = start.starts_with('[') && trim(start.substr(1)).starts_with('{');
    if ((!is_list && !start.starts_with('{')) || moves_key_in(head) == MovesKey::moves) {
        return std::nullopt;
    }
    ByteStream bytes(head);
    TextStream text(bytes);
    std::optional<SampleRow> best;
    std::vector<std::string> keys;
    const auto take = [&](const FlatObject& object) {
        if (object.keys == keys || (best && best->columns.sign == ResultColumns::Sign::all)) {
            return;
        }
        keys = object.keys;
        ResultColumns columns = locate_columns(keys, choices);
        if (!best || columns.sign > best->columns.sign) {
            best = {std::move(columns), object.line, object.depth};
        }
    };
    read_flat_objects(text, take, [](const Diagnostic&) {});
    return best;
}

/// The rows are the objects as deep as the sample. In a document, others may lie beside them.
void read_json_rows(TextStream& text, const SampleRow& sample, const ResultsOptions& options,
                    const ResultSink& sink) {
    TableRowReader rows(options, sink, true);
    std::optional<std::vector<std::string>> keys;
    ResultColumns columns;
    const auto names_player = [&](const std::string& key) {
        return std::ranges::any_of(sample.columns.players.values, [&](std::size_t place) {
            return sample.columns.headings[place] == key;
        });
    };
    const auto take = [&](const FlatObject& object) {
        if (object.depth != sample.depth) {
            return;
        }
        if (keys != object.keys) {
            keys = object.keys;
            columns = locate_columns(object.keys, options.table);
        }
        if (columns.fault.empty()) {
            rows.read(columns, object.values, object.line);
        } else if (columns.sign != ResultColumns::Sign::none ||
                   std::ranges::any_of(columns.headings, names_player)) {
            sink.reject({.code = "bad-row",
                         .message = "this object lacks a key that the other results have",
                         .position = {object.line, 1}});
        } else if (sample.depth == 0) {
            sink.report({Severity::warning,
                         "not-a-result",
                         "this object has neither players nor a winner, so it is skipped",
                         "",
                         {object.line, 1}});
        }
    };
    read_flat_objects(text, take, sink.reject);
    rows.finish();
}

bool read_json_results(TextStream& text, const ResultsOptions& options, const ResultSink& sink) {
    const std::string_view head = text.peek(json_sample_size).substr(0, json_sample_size);
    const std::optional<SampleRow> sample = find_sample_row(head, options.table);
    const bool has_rows = trim(head).starts_with('[') || head.find("\n{") != head.npos;
    if (!sample || (moves_key_in(head) != MovesKey::numbers && holds_games(text))) {
        return false;
    }
    if (sample->columns.fault.empty()) {
        read_json_rows(text, *sample, options, sink);
        return true;
    }
    const bool may_be_results = has_rows || !options.table.columns.empty() ||
                                sample->columns.sign != ResultColumns::Sign::none;
    if (!options.is_named || !may_be_results) {
        return false;
    }
    sink.report({.code = "unclear-columns",
                 .message = sample->columns.fault,
                 .position = {sample->line, 1}});
    return true;
}

Likeness likeness_to_json_results(const TextSample& sample) {
    const std::string_view head = sample.head.substr(0, json_sample_size);
    const std::optional<SampleRow> row = sample.has_json ? find_sample_row(head, {}) : std::nullopt;
    if (!row || row->columns.sign != ResultColumns::Sign::all) {
        return Likeness::none;
    }
    return moves_key_in(head) == MovesKey::numbers ? Likeness::without_moves : Likeness::by_heading;
}

} // namespace

constinit const GameFormat json_results_format{
    .name = "json-results",
    .recognise = likeness_to_json_results,
    .read_results = read_json_results,
};

} // namespace hexarena
