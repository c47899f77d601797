#include "formats/games/move_lists/board_url.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "formats/games/move_lists/list_headings.hpp"
#include "formats/games/move_lists/move_list.hpp"
#include "formats/games/registry.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/game/record/checks.hpp"
#include "lib/game/record/replay.hpp"
#include "lib/game/rules/game.hpp"

namespace hexarena {
namespace {

bool is_hexworld(std::string_view url) {
    return to_lower(url.substr(0, url.find('#'))).find("hexworld.org/board") != url.npos;
}

bool is_trmph(std::string_view url) {
    return to_lower(url.substr(0, url.find('#'))).find("trmph.com/hex/") != url.npos;
}

bool is_url_delimiter(char c) {
    static constexpr auto table = [] {
        std::array<bool, 256> is_delimiter{};
        for (const char delimiter : std::string_view(" \t\r\n\"'<>()[]|;*`")) {
            is_delimiter[delimiter] = true;
        }
        return is_delimiter;
    }();
    return table[static_cast<unsigned char>(c)];
}

/// Mail and chat programs write `,` and `:` as `%2C` and `%3A`.
std::string percent_decoded(std::string_view text) {
    std::string decoded(text.substr(0, text.find('%')));
    for (std::size_t at = decoded.size(); at < text.size(); ++at) {
        unsigned char byte = 0;
        const std::string_view digits = text.substr(at + 1, 2);
        const bool coded =
            text[at] == '%' && digits.size() == 2 &&
            std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
        decoded += coded ? static_cast<char>(byte) : text[at];
        at += coded ? 2 : 0;
    }
    return decoded;
}

/// Splits a run of moves without separators into cells and commands such as `:s` and `:rb`.
std::vector<Token> url_words(Token moves) {
    const std::string_view text = moves.text;
    std::vector<Token> words;
    words.reserve(text.size() / 2);
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        end = at + 1;
        if (text[at] == ':') {
            end = at + (text.substr(at, 2) == ":r" || text.substr(at, 2) == ":f" ? 3 : 2);
        } else if (text[at] != ',') {
            while (end < text.size() && is_letter(text[end])) {
                ++end;
            }
            while (end < text.size() && is_digit(text[end])) {
                ++end;
            }
        }
        if (text[at] != ',') {
            words.push_back({text.substr(at, end - at), moves.offset + at});
        }
    }
    return words;
}

void play_hexworld(const std::vector<Token>& words, Replay& replay) {
    SwapForm form = SwapForm::pieces;
    for (const Token& token : words) {
        const std::string_view word = token.text;
        if (const auto cell = parse_cell(word)) {
            replay.place(replay.turn(), translated(*cell, form), token);
        } else if (word == ":p") {
            replay.play(replay.turn(), Move::pass(), token);
        } else if (word == ":s" || word == ":S") {
            if (replay.play(replay.turn(), Move::swap(), token) && word == ":S") {
                form = SwapForm::sides;
            }
        } else if (word == ":rb" || word == ":rw" || word == ":fb" || word == ":fw") {
            replay.concede(translated(word[2] == 'b' ? Colour::black : Colour::white, form),
                           word[1] == 'r' ? Reason::resignation : Reason::forfeit, token);
        } else {
            replay.reject(token);
        }
    }
}

void play_trmph(const std::vector<Token>& words, Replay& replay) {
    const bool swapped = words.size() > 1 && equals_ignoring_case(words[0].text, words[1].text);
    for (std::size_t index = 0; index < words.size(); ++index) {
        const auto cell = parse_cell(words[index].text);
        if (!cell) {
            replay.reject(words[index]);
        } else if (swapped && index < 2) {
            replay.play(replay.turn(), index == 0 ? Move::stone(reflected(*cell)) : Move::swap(),
                        words[index]);
        } else {
            replay.place(replay.turn(), *cell, words[index]);
        }
    }
}

/// Looks only at the moves before any illegal one, since invalid games can be written too.
bool has_winning_chain(const GameRecord& record) {
    Game game(record.rules);
    for (const Move move : record.moves) {
        if (game.check(move)) {
            break;
        }
        game.play(move);
    }
    return game.winner().has_value();
}

/// HexWorld takes no resignation or forfeit once the board has a winner, as in an overruled game.
bool ends_by_concession(const GameRecord& record) {
    return record.result && record.result->reason != Reason::connection && !record.setup &&
           !has_winning_chain(record);
}

std::optional<Token> find_cut_url(std::string_view line) {
    const std::string_view text = trim(line);
    const std::size_t comma = text.find_first_not_of("0123456789", 1);
    const bool is_cut_url = text.starts_with('#') && comma > 1 && comma != text.npos &&
                            text[comma] == ',' && parse_cell(text.substr(comma + 1, 2));
    if (!is_cut_url) {
        return std::nullopt;
    }
    return Token{text.substr(0, text.find_first_of(" \t;")), line.find('#')};
}

/// The winner that `rest`, the text after a URL, names. A colour after a side swap could mean
/// either player, and so is not taken.
Claim claim_after(Token url, Token rest) {
    const std::string word = to_lower(trim(rest.text));
    if (word.empty()) {
        return {};
    }
    if (!is_hexworld(url.text) && (word == "b" || word == "1" || word == "r" || word == "2")) {
        return {.result = Result{word == "b" || word == "1" ? Seat::first : Seat::second},
                .token = {trim(rest.text), rest.offset + rest.text.find_first_not_of(" \t")}};
    }
    const ListLine line = parse_list_line(rest.text);
    if (line.kind != ListLine::Kind::result) {
        return {};
    }
    const auto [seat, colour, reason, span] = *line.result;
    const bool names_colour = (colour == ListedColour::black || colour == ListedColour::white) &&
                              percent_decoded(url.text).find(":S") == std::string::npos;
    if (!seat && !names_colour) {
        return {};
    }
    const Seat winner = seat.value_or(colour == ListedColour::black ? Seat::first : Seat::second);
    return {.result = Result{winner, reason},
            .token = {span.in(rest.text), rest.offset + span.offset}};
}

void read_url(Token url, const Claim& claim, GameRecord& record, Findings& findings) {
    const std::size_t start = url.text.find('#') + 1;
    const std::string fragment = percent_decoded(url.text.substr(start));
    const std::size_t comma = std::min(fragment.find(','), fragment.size());
    const std::string size_text = fragment.substr(0, fragment.find_first_not_of("0123456789xX"));
    const auto size = parse_board_size(size_text);
    if (!size) {
        findings.add(checks::bad_size, url.offset + start,
                     "# must be followed by a board size, N or COLUMNSxROWS, each from 1 to 63");
        return;
    }
    const bool hexworld = is_hexworld(url.text);
    if (fragment.find_first_not_of(hexworld ? "0123456789rnmc" : "", size_text.size()) < comma) {
        findings.add(checks::syntax, url.offset + start + size_text.size(),
                     "a comma must separate the board size from the moves");
        return;
    }
    record.rules.size = *size;
    Replay replay(record, findings);
    const auto words =
        url_words({std::string_view(fragment).substr(comma), url.offset + start + comma});
    (hexworld ? play_hexworld : play_trmph)(words, replay);
    replay.conclude(claim);
}

/// The game as a trmph URL. Throws `Error` for a set-up position, a pass or a board that is not
/// square.
std::string to_trmph_url(const GameRecord& record) {
    const std::vector<Move>& moves = record.moves;
    if (record.setup || !record.rules.size.is_square() ||
        std::ranges::any_of(moves, &Move::is_pass)) {
        throw Error(
            "a trmph URL cannot hold a set-up position, a pass or a board that is not square");
    }
    const bool swapped = moves.size() > 1 && moves[1].is_swap();
    std::string url = fmt::format("https://trmph.com/hex/board#{},", record.rules.size.columns);
    for (std::size_t index = 0; index < moves.size(); ++index) {
        url += swapped && index < 2 ? to_string(reflected(moves[0].cell)) : to_string(moves[index]);
    }
    return url;
}

} // namespace

std::optional<Token> find_board_url(std::string_view text, std::size_t from) {
    for (std::size_t mark = text.find('#', from); mark != text.npos; mark = text.find('#', from)) {
        std::size_t begin = mark;
        while (begin > 0 && !is_url_delimiter(text[begin - 1])) {
            --begin;
        }
        from = mark;
        while (from < text.size() && !is_url_delimiter(text[from])) {
            ++from;
        }
        std::string_view url = text.substr(begin, from - begin);
        url = url.substr(0, url.find_last_not_of(".!?") + 1);
        if (is_hexworld(url) || is_trmph(url)) {
            return Token{url, begin};
        }
    }
    return std::nullopt;
}

bool has_board_url(std::string_view line) {
    return find_board_url(line) || find_cut_url(line);
}

void read_board_urls(const TextLine& line, const ReadOptions& options,
                     const ParsedGameVisitor& visit) {
    std::string remark(line.text);
    const auto blank_out = [&](Token used) {
        remark.replace(used.offset, used.text.size(), used.text.size(), ' ');
    };
    std::optional<Token> url = find_cut_url(line.text);
    for (url = url ? url : find_board_url(line.text); url;) {
        const std::size_t end = url->offset + url->text.size();
        const std::optional<Token> next = find_board_url(line.text, end);
        const Claim claim = next ? Claim{} : claim_after(*url, {line.text.substr(end), end});
        ParsedGame game{
            .findings = Findings(options.strict), .text = line.text, .start = {line.number, 1}};
        read_url(*url, claim, game.record, game.findings);
        visit(game);
        blank_out(*url);
        blank_out(claim.token);
        url = next;
    }
    if (remark.find_first_not_of(' ') == remark.npos) {
        return;
    }
    ListLine rest = parse_list_line(remark, line.number);
    rest.reduce_to_text();
    // A letter or digit alone may be a winner in a notation that we do not know.
    if (const std::string_view word = trim(remark);
        word.size() == 1 && remark.ends_with(word) && (is_letter(word[0]) || is_digit(word[0]))) {
        rest.unused = {{remark.size() - 1, 1}};
    }
    rest.text = line.text;
    report_unused(rest, options);
}

std::string to_hexworld_url(const GameRecord& record, SwapForm form) {
    if (record.setup) {
        throw Error("a HexWorld URL cannot hold a set-up position");
    }
    const BoardSize size = record.rules.size;
    std::string url =
        fmt::format("https://hexworld.org/board/#{},",
                    size.is_square() ? std::to_string(size.columns) : to_string(size));
    SwapForm current_form = SwapForm::pieces;
    for (const Move move : record.moves) {
        if (move.is_swap()) {
            url += form == SwapForm::sides ? ":S" : ":s";
            current_form = form;
        } else {
            url += move.is_pass() ? ":p" : to_string(translated(move.cell, current_form));
        }
    }
    if (ends_by_concession(record)) {
        url += record.result->reason == Reason::resignation ? ":r" : ":f";
        url += name_of(translated(colour_of(other(record.result->winner)), current_form)).front();
    }
    return url;
}

constinit const GameFormat hexworld_format{
    .name = "hexworld",
    .title = "a board URL",
    .read_games = read_game_lines,
    .write =
        [](const ParsedGame& game, const WriteOptions& options) {
            return to_hexworld_url(game.record, options.swap) + '\n';
        },
    .is_source_of = is_from_line,
    .parts =
        record_part::moves | record_part::winner | record_part::resignation | record_part::forfeit,
    .can_swap_sides = true,
    .writes_result = ends_by_concession,
};

constinit const GameFormat trmph_format{
    .name = "trmph",
    .read_games = read_game_lines,
    .write = [](const ParsedGame& game,
                const WriteOptions&) { return to_trmph_url(game.record) + '\n'; },
    .is_source_of = is_from_line,
    .parts = record_part::moves,
};

} // namespace hexarena
