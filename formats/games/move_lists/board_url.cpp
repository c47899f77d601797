#include "formats/games/move_lists/board_url.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "formats/games/move_lists/move_list.hpp"
#include "lib/core/ascii.hpp"
#include "lib/core/error.hpp"
#include "lib/hex/game.hpp"
#include "lib/record/checks.hpp"
#include "lib/record/replay.hpp"

namespace hexarena {
namespace {

bool is_hexworld(std::string_view url) {
    return to_lower(url.substr(0, url.find('#'))).find("hexworld.org/board") != url.npos;
}

bool is_trmph(std::string_view url) {
    return to_lower(url.substr(0, url.find('#'))).find("trmph.com/hex/") != url.npos;
}

/// Mail and chat programs write `,` and `:` as `%2C` and `%3A`.
std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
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
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        end = at + 1;
        if (text[at] == ':') {
            end = at + (text.substr(at, 2) == ":r" || text.substr(at, 2) == ":f" ? 3 : 2);
        } else if (text[at] != ',') {
            end = std::find_if_not(text.begin() + end, text.end(), is_letter) - text.begin();
            end = std::find_if_not(text.begin() + end, text.end(), is_digit) - text.begin();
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
            replay.play(replay.turn(), Move::stone(translated(*cell, form)), token);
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
            replay.play(replay.turn(), Move::stone(*cell), words[index]);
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

} // namespace

std::optional<Token> find_board_url(std::string_view text, std::size_t from) {
    constexpr std::string_view delimiters = " \t\r\n\"'<>()[]|;*`";
    for (std::size_t mark = text.find('#', from); mark != text.npos; mark = text.find('#', from)) {
        const std::size_t begin = text.find_last_of(delimiters, mark) + 1;
        from = text.find_first_of(delimiters, mark);
        std::string_view url = text.substr(begin, from - begin);
        url = url.substr(0, url.find_last_not_of(".!?") + 1);
        if (is_hexworld(url) || is_trmph(url)) {
            return Token{url, begin};
        }
    }
    return std::nullopt;
}

void read_board_url(Token url, GameRecord& record, Findings& findings) {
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
    replay.conclude({});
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
