#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/games/json/json_game.hpp"
#include "formats/games/record_fields.hpp"
#include "formats/games/registry.hpp"
#include "formats/json/json_values.hpp"
#include "formats/text/byte_search.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/game/rules/rules.hpp"

namespace hexarena {
namespace {

void append_json_string(std::string& line, std::string_view text) {
    const auto is_special = [](auto c) { return (c < ' ') | (c == '"') | (c == '\\'); };
    if (length_before(text, is_special) < text.size()) {
        line += json_text(nlohmann::json(text));
    } else {
        line += '"';
        line += text;
        line += '"';
    }
}

std::string json_string(std::string_view text) {
    std::string quoted;
    append_json_string(quoted, text);
    return quoted;
}

// Building a JSON value for each of millions of games would take most of the running time.
template <typename Item, typename Format>
std::string json_array(const std::vector<Item>& items, Format format_item) {
    std::string text = "[";
    for (const Item& item : items) {
        text.append(text.size() > 1 ? "," : "").append(format_item(item));
    }
    return text + ']';
}

template <typename Item>
std::string json_names(const std::vector<Item>& items) {
    return json_array(items, [](const Item& item) { return '"' + to_string(item) + '"'; });
}

/// `visits` and `lines` are left out if no evaluation has any.
std::string json_evaluations(const Evaluations& all) {
    using Entry = const std::optional<Evaluation>&;
    const auto list = [&](std::string_view key, auto is_known, auto text_of) {
        return fmt::format(R"(,"{}":{})", key, json_array(all, [&](Entry one) {
                               return is_known(one) ? text_of(*one) : "null";
                           }));
    };
    const auto has_visits = [](Entry one) { return one && one->visits > 0; };
    const auto has_line = [](Entry one) { return one && !one->line.empty(); };
    std::string text = list(
        "evaluations", [](Entry one) { return one.has_value(); },
        [](const Evaluation& one) { return fmt::format("{}", one.win_rate); });
    if (std::ranges::any_of(all, has_visits)) {
        text += list("visits", has_visits,
                     [](const Evaluation& one) { return std::to_string(one.visits); });
    }
    if (std::ranges::any_of(all, has_line)) {
        text += list("lines", has_line, [](const Evaluation& one) { return json_names(one.line); });
    }
    return text;
}

/// Adds what tells the game from others, and what decides how it is rated.
void append_json_labels(std::string& line, const GameRecord& record) {
    const auto add_key = [&](std::string_view key) -> std::string& {
        return line.append(",\"").append(key).append("\":");
    };
    for (const auto& [key, value] : {std::pair{"event", &record.event},
                                     {"round", &record.round},
                                     {"date", &record.date},
                                     {"name", &record.name},
                                     {"pair", &record.pair}}) {
        if (!value->empty()) {
            append_json_string(add_key(key), *value);
        }
    }
    if (record.opening_length > 0) {
        add_key("opening_length") += std::to_string(record.opening_length);
    }
    if (!record.origin.is_known() && !record.is_void) {
        return;
    }
    for (const RecordField& field : origin_fields()) {
        if (const std::string text = field.text_of(record); !text.empty()) {
            add_key(field.key) += field.is_flag ? "true" : json_string(text);
        }
    }
}

std::string json_metadata(const GameRecord& record) {
    std::string text = record.rules.swap ? "" : R"(,"swap":false)";
    if (!record.source.file.empty()) {
        text += fmt::format(R"(,"source_file":{},"source_game":{})",
                            json_string(record.source.file), record.source.game);
    }
    if (!record.seconds.empty()) {
        text += R"(,"seconds":)" + json_array(record.seconds, [](float seconds) {
                    return fmt::format("{}", seconds);
                });
    }
    return record.evaluations.empty() ? text : text + json_evaluations(record.evaluations);
}

} // namespace

std::string to_json_line(const GameRecord& record, const JsonGameStyle& style) {
    std::string line;
    line.reserve(256 + 21 * record.moves.size());
    line.append(R"({"columns":)").append(std::to_string(record.rules.size.columns));
    line.append(R"(,"rows":)").append(std::to_string(record.rules.size.rows));
    append_json_string(line.append(R"(,"first":)"), record.players[Seat::first]);
    append_json_string(line.append(R"(,"second":)"), record.players[Seat::second]);
    if (record.moves.empty()) {
        line += R"(,"moves":[])";
    } else {
        append_moves(line.append(R"(,"moves":[")"), record.moves, R"(",")");
        line += R"("])";
    }
    if (const auto& result = record.result) {
        line.append(R"(,"winner":")").append(name_of(result->winner));
        line.append(R"(","reason":")").append(name_of(result->reason)) += '"';
    } else {
        line += R"(,"winner":null,"reason":null)";
    }
    if (!record.rules.variant.is_ordinary()) {
        line += R"(,"variant":)" + json_string(to_string(record.rules.variant));
    }
    if (const auto& setup = record.setup) {
        line += fmt::format(R"(,"setup":{{"black":{},"white":{},"to_move":"{}"}})",
                            json_names(setup->stones[Colour::black]),
                            json_names(setup->stones[Colour::white]), name_of(setup->to_move));
    }
    append_json_labels(line, record);
    if (style.metadata) {
        line += json_metadata(record);
    }
    if (!style.error.empty()) {
        line += R"(,"error":)" + json_string(style.error);
    }
    line += '}';
    return line;
}

constinit const GameFormat jsonl_format{
    .name = "jsonl",
    .title = "JSON lines",
    .recognise =
        [](const TextSample& sample) {
            const bool has_moves =
                sample.has_json && to_lower(sample.head).find("\"moves\"") != sample.head.npos;
            return has_moves ? Likeness::certain : Likeness::none;
        },
    .read_games = read_json_games,
    .write =
        [](const ParsedGame& game, const WriteOptions& options) {
            return to_json_line(game.record, {options.metadata, game.findings.first_error()}) +
                   '\n';
        },
    .is_source_of =
        [](const ParsedGame& game) {
            return game.tree == nullptr && game.text.starts_with('{') &&
                   !game.text.starts_with("{[");
        },
    .extension = ".jsonl",
    .parts = record_part::moves | record_part::outcome | record_part::reasons |
             record_part::variant | record_part::labels,
    .metadata_parts = record_part::conditions | record_part::evaluations | record_part::source,
};

} // namespace hexarena
