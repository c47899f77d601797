#include "lib/engines/botzone/messages.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/engines/agent.hpp"

namespace hexarena {
namespace {

std::string botzone_move(BotzoneForm form, Cell cell) {
    return form == BotzoneForm::simple ? fmt::format("{} {}", cell.y, cell.x)
                                       : fmt::format(R"({{"x":{},"y":{}}})", cell.y, cell.x);
}

/// Puts null in place of values that are nested absurdly deep, since writing them out recurses. The
/// parser's own filter is not used, because it takes quadratic time over a list of objects.
std::string without_deep_values(std::string_view text) {
    constexpr int deepest = 200;
    std::string shallow;
    int depth = 0;
    bool is_quoted = false;
    bool is_escaped = false;
    for (const char c : text) {
        if (!is_quoted && (c == '[' || c == '{') && ++depth == deepest + 1) {
            shallow += "null";
        }
        if (depth <= deepest) {
            shallow += c;
        }
        depth -= !is_quoted && (c == ']' || c == '}') ? 1 : 0;
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = is_quoted && c == '\\' && !is_escaped;
    }
    return shallow;
}

std::optional<BotzoneAnswer> parse_json_answer(const std::string& output) {
    const auto json =
        nlohmann::json::parse(without_deep_values(output), nullptr, /*allow_exceptions=*/false);
    const nlohmann::json& move = json.contains("response") ? json["response"] : json;
    const auto coordinate = [&](const char* key) {
        return move.contains(key) ? parse_number<int>(json_text(move[key])) : std::nullopt;
    };
    const auto note = [&](const char* key) {
        return json.contains(key) && !json[key].is_null() ? json_text(json[key]) : "";
    };
    const auto row = coordinate("x");
    const auto column = coordinate("y");
    if (!row || !column) {
        return std::nullopt;
    }
    return BotzoneAnswer{{*column, *row}, {note("data"), note("globaldata")}};
}

/// The lines are the move, a remark, the data, and from there on the global data.
std::optional<BotzoneAnswer> parse_simple_answer(const std::string& output) {
    std::vector<std::string_view> lines = split(trim(output), '\n');
    lines.resize(std::max<std::size_t>(lines.size(), 3));
    const auto cell = parse_row_and_column(lines[0], ' ');
    if (!cell) {
        return std::nullopt;
    }
    return BotzoneAnswer{
        *cell,
        {std::string(lines[2]), fmt::to_string(fmt::join(lines.begin() + 3, lines.end(), "\n"))}};
}

} // namespace

std::string botzone_history(BotzoneForm form, std::span<const Cell> stones,
                            const BotzoneNotes& notes) {
    std::vector<std::string> turns; // Requests and responses in turn.
    if (stones.size() % 2 == 0) {
        turns.push_back(form == BotzoneForm::simple
                            ? "-1 -1"
                            : fmt::format(R"({{"x":-1,"y":-1,"forced_x":{},"forced_y":{}}})",
                                          botzone_opening.y, botzone_opening.x));
    }
    for (const Cell cell : stones) {
        turns.push_back(botzone_move(form, cell));
    }
    if (form == BotzoneForm::simple) {
        const bool has_global = !notes.global_data.empty();
        return fmt::format("{}\n{}\n{}{}", (turns.size() + 1) / 2, fmt::join(turns, "\n"),
                           has_global || !notes.data.empty() ? notes.data + '\n' : "",
                           has_global ? notes.global_data + '\n' : "");
    }
    std::vector<std::string> requests;
    std::vector<std::string> responses;
    for (std::size_t index = 0; index < turns.size(); ++index) {
        (index % 2 == 0 ? requests : responses).push_back(turns[index]);
    }
    return fmt::format(R"({{"requests":[{}],"responses":[{}]{}{}}})"
                       "\n",
                       fmt::join(requests, ","), fmt::join(responses, ","),
                       notes.data.empty() ? "" : R"(,"data":)" + notes.data,
                       notes.global_data.empty() ? "" : R"(,"globaldata":)" + notes.global_data);
}

std::string botzone_request(BotzoneForm form, Cell last_stone) {
    return botzone_move(form, last_stone) + '\n';
}

std::optional<BotzoneAnswer> parse_botzone_answer(BotzoneForm form, const std::string& output) {
    return form == BotzoneForm::json ? parse_json_answer(output) : parse_simple_answer(output);
}

} // namespace hexarena
