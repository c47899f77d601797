#include "formats/games/sgf/values.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "lib/base/core/keywords.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {
namespace {

SgfMove::Kind kind_of_word(std::string_view word) {
    using Kind = SgfMove::Kind;
    static constexpr std::array<std::pair<std::string_view, Kind>, 7> words{
        {{"resign", Kind::resign},
         {"swap", Kind::swap},
         {"swap-pieces", Kind::swap},
         {"swap-sides", Kind::swap},
         {"pass", Kind::pass},
         {"", Kind::pass},
         {"forfeit", Kind::forfeit}}};
    for (const auto& [name, kind] : words) {
        if (equals_ignoring_case(word, name)) {
            return kind;
        }
    }
    return Kind::nonsense;
}

std::optional<Reason> reason_of_suffix(std::string_view suffix) {
    if (suffix == "r" || suffix == "resign") {
        return Reason::resignation;
    }
    if (suffix == "t" || suffix == "time") {
        return Reason::time;
    }
    if (suffix == "f" || suffix == "forfeit") {
        return Reason::forfeit;
    }
    return suffix.empty() || parse_number<double>(suffix) ? std::optional(Reason::unknown)
                                                          : std::nullopt;
}

/// Reads a result in words, such as `white wins on time`.
std::optional<Result> result_in_prose(std::string_view text) {
    const auto holds = [&](std::string_view part) { return text.find(part) != text.npos; };
    const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_letter));
    const std::string_view rest = trim(text.substr(word.size()));
    const auto colour = parse_sgf_colour(word);
    if (!colour || !(rest.empty() || rest.starts_with('+') || rest.starts_with("win") ||
                     rest.starts_with("won"))) {
        return std::nullopt;
    }
    const Reason reason = holds("resign")    ? Reason::resignation
                          : holds("time")    ? Reason::time
                          : holds("forfeit") ? Reason::forfeit
                                             : Reason::unknown;
    return Result{seat_of(*colour), reason};
}

} // namespace

SgfMove parse_sgf_move(std::string_view raw, BoardSize size) {
    if (const auto cell = parse_point(raw, size)) {
        return {SgfMove::Kind::stone, *cell};
    }
    return {kind_of_word(trim(raw))};
}

std::optional<Cell> parse_point(std::string_view raw, BoardSize size) {
    raw = trim(raw);
    return is_letter_pair(raw) ? letter_pair_cell(raw, size) : parse_cell(raw);
}

std::vector<Cell> parse_points(std::string_view raw, BoardSize size) {
    const std::size_t colon = raw.find(':');
    const auto from = parse_point(raw.substr(0, colon), size);
    const auto to = colon == raw.npos ? from : parse_point(raw.substr(colon + 1), size);
    if (!from || !to ||
        std::max(std::abs(from->x - to->x), std::abs(from->y - to->y)) > BoardSize::longest_side) {
        return {};
    }
    std::vector<Cell> cells;
    for (int y = std::min(from->y, to->y); y <= std::max(from->y, to->y); ++y) {
        for (int x = std::min(from->x, to->x); x <= std::max(from->x, to->x); ++x) {
            cells.push_back({x, y});
        }
    }
    return cells;
}

PointSyntax point_syntax_of(std::string_view id) {
    switch (two_letter_code(id)) {
    case two_letter_code("AB"):
    case two_letter_code("AE"):
    case two_letter_code("AW"):
    case two_letter_code("CR"):
    case two_letter_code("DD"):
    case two_letter_code("MA"):
    case two_letter_code("SL"):
    case two_letter_code("SQ"):
    case two_letter_code("TB"):
    case two_letter_code("TR"):
    case two_letter_code("TW"):
    case two_letter_code("VW"):
        return PointSyntax::list;
    case two_letter_code("AR"):
    case two_letter_code("LN"):
        return PointSyntax::line;
    case two_letter_code("LB"):
        return PointSyntax::label;
    default:
        return PointSyntax::none;
    }
}

std::vector<Markup> parse_markup(const SgfValue& value, BoardSize size) {
    constexpr std::array<std::string_view, 8> ids{"LB", "TR", "SQ", "CR", "MA", "SL", "LN", "AR"};
    const auto kind = enumerator_named<Markup::Kind>(value.id, ids);
    const PointSyntax syntax = point_syntax_of(value.id);
    const std::size_t colon = syntax == PointSyntax::list ? value.raw.npos : value.raw.find(':');
    const std::string_view rest = colon == value.raw.npos ? "" : value.raw.substr(colon + 1);
    std::vector<Markup> markup;
    for (const Cell cell :
         kind ? parse_points(value.raw.substr(0, colon), size) : std::vector<Cell>()) {
        markup.push_back(
            {.kind = *kind,
             .cell = cell,
             .end = syntax == PointSyntax::line ? parse_point(rest, size).value_or(cell) : cell,
             .text = syntax == PointSyntax::label ? sgf_simple_text(rest) : ""});
    }
    return markup;
}

std::optional<Colour> parse_sgf_colour(std::string_view raw) {
    const std::string word = to_lower(trim(raw));
    if (word == "b" || word == "black" || word == "1") {
        return Colour::black;
    }
    return word == "w" || word == "white" || word == "2" ? std::optional(Colour::white)
                                                         : std::nullopt;
}

Claim parse_sgf_result(Token value, Findings& findings) {
    const std::string text = to_lower(trim(value.text));
    Claim claim{.is_draw = text == "0" || text == "draw" || text == "d" || text == "jigo" ||
                           text == "1/2-1/2",
                .token = value};
    if (claim.is_draw || text.empty() || text == "?" || text == "void") {
        return claim;
    }
    const bool names_winner = text.starts_with("b+") || text.starts_with("w+");
    if (const auto reason = names_winner ? reason_of_suffix(text.substr(2)) : std::nullopt) {
        claim.result = {text[0] == 'b' ? Seat::first : Seat::second, *reason};
        if (text.substr(2).starts_with('-')) {
            findings.add(checks::nonstandard_value, value.offset,
                         "the winner's score must not be negative");
        }
        return claim;
    }
    claim.result = result_in_prose(text);
    findings.add(checks::bad_result, value.offset,
                 fmt::format("{} is not a result such as B+ or W+Resign, and was {}",
                             in_quotes(value.text),
                             !claim.result                         ? "ignored"
                             : claim.result->winner == Seat::first ? "read as B+"
                                                                   : "read as W+"));
    return claim;
}

std::string sgf_result(Colour winner, Reason reason) {
    const std::string win = std::string(id_of(winner)) + '+';
    switch (reason) {
    case Reason::resignation:
        return win + "Resign";
    case Reason::time:
        return win + "Time";
    case Reason::crash:
    case Reason::illegal_move:
    case Reason::protocol:
    case Reason::forfeit:
        return win + "Forfeit";
    default:
        return std::string(win);
    }
}

void read_sgf_rules(std::string_view raw, Rules& rules) {
    std::string text = to_lower(sgf_simple_text(raw));
    std::ranges::replace(text, ',', ' ');
    std::string known;
    for (const std::string_view word : split_words(text)) {
        rules.swap = rules.swap && word != "no-swap";
        if (parse_variant(word)) {
            known.append(word).append(" ");
        }
    }
    rules.variant = parse_variant(known).value_or(Variant{});
}

std::string sgf_rules(const Rules& rules) {
    return std::string(trim(to_string(rules.variant) + (rules.swap ? "" : " no-swap")));
}

std::string sgf_size(BoardSize size) {
    return size.is_square() ? std::to_string(size.columns)
                            : fmt::format("{}:{}", size.columns, size.rows);
}

} // namespace hexarena
