#include "formats/games/move_lists/listed_game.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"
#include "lib/game/record/replay.hpp"

namespace hexarena {
namespace {

/// One reading of a listed game, in which its swap has a given form.
class ListReplay {
public:
    ListReplay(const ListedGame& listed, SwapForm form, GameRecord& record, Findings& findings)
        : listed_(listed), swap_form_(form), findings_(findings), replay_(record, findings) {}

    void run() {
        for (const ListedMove& move : listed_.moves) {
            play(move);
        }
        replay_.conclude(listed_.result ? claim(*listed_.result) : Claim{});
    }

private:
    Token token(TextSpan span) const { return {span.in(listed_.text), span.offset}; }

    /// Whoever opens joins top and bottom, whatever the colour is called. Returns nothing for red
    /// and blue if the first move has no colour, since either may open.
    std::optional<Colour> colour_named(ListedColour name) const {
        const auto same = [](ListedColour colour) {
            return colour == ListedColour::blue ? ListedColour::black : colour;
        };
        ListedColour opener = listed_.moves.empty() ? ListedColour::none : listed_.moves[0].colour;
        if (opener == ListedColour::none || listed_.moves[0].ends_game()) {
            if (name == ListedColour::red || name == ListedColour::blue) {
                return std::nullopt;
            }
            opener = ListedColour::black;
        }
        return translated(same(name) == same(opener) ? Colour::black : Colour::white, form_);
    }

    void play(const ListedMove& move) {
        using Kind = ListedMove::Kind;
        const Token word = token(move.span);
        const std::optional<Colour> colour =
            move.colour == ListedColour::none ? replay_.turn() : colour_named(move.colour);
        if (!colour) {
            report_unknown_opener(word);
        } else if (move.kind == Kind::stone) {
            replay_.place(*colour, translated(move.cell, form_), word);
        } else if (move.kind == Kind::pass) {
            replay_.play(*colour, Move::pass(), word);
        } else if (move.is_swap()) {
            form_ = replay_.play(*colour, Move::swap(), word) ? swap_form_ : form_;
        } else if (move.ends_game()) {
            replay_.concede(*colour,
                            move.kind == Kind::resignation ? Reason::resignation
                            : move.kind == Kind::forfeit   ? Reason::forfeit
                                                           : Reason::time,
                            word);
        } else if (move.begins_remark) {
            replay_.reject(word, "begins a remark that may hide moves of the game; put a remark "
                                 "in brackets or after #");
        } else {
            replay_.reject(word);
        }
    }

    Claim claim(const ListedResult& stated) {
        Claim claim{.token = token(stated.span)};
        if (stated.seat) {
            claim.result = {*stated.seat, stated.reason};
        } else if (stated.colour == ListedColour::none) {
            claim.is_draw = true;
        } else if (const std::optional<Colour> colour = colour_named(stated.colour)) {
            claim.result = {seat_of(*colour), stated.reason};
            claim.is_ambiguous = form_ == SwapForm::sides;
        } else {
            report_unknown_opener(claim.token);
        }
        if (claim.is_ambiguous && !replay_.is_decided()) {
            report_ambiguous_result(claim, findings_);
        }
        return claim;
    }

    void report_unknown_opener(Token word) {
        findings_.add(checks::bad_value, word.offset,
                      "the list does not say whether red or blue opened; give the first move its "
                      "colour");
    }

    const ListedGame& listed_;
    SwapForm swap_form_;
    SwapForm form_ = SwapForm::pieces; ///< `swap_form_` once the swap has been played.
    Findings& findings_;
    Replay replay_;
};

/// How well the moves make a game under one form of the swap.
struct SwapEvidence {
    bool is_legal = false;
    /// 3 if the last move connects, less by one for each move after the connection, or 0.
    std::ptrdiff_t connection = 0;
    std::optional<Seat> winner;

    auto strength() const { return std::tuple(is_legal, is_legal ? connection : 0); }
};

SwapEvidence evidence_for(SwapForm form, const ListedGame& listed, const Rules& rules) {
    GameRecord record{.rules = rules};
    Findings findings;
    ListReplay(listed, form, record, findings).run();
    const auto played = std::ranges::count_if(
        listed.moves, [](const ListedMove& move) { return !move.ends_game(); });
    const bool connects = record.result && record.result->reason == Reason::connection;
    return {findings.first_error().empty(),
            connects ? std::max<std::ptrdiff_t>(3 - (played - std::ssize(record.moves)), 0) : 0,
            record.winner()};
}

SwapForm infer_swap_form(const ListedGame& listed, const Rules& rules, Findings& findings) {
    const SwapEvidence pieces = evidence_for(SwapForm::pieces, listed, rules);
    const SwapEvidence sides = evidence_for(SwapForm::sides, listed, rules);
    const bool is_sides = sides.strength() > pieces.strength();
    const TextSpan word = listed.moves[1].span;
    const std::string quoted = in_quotes(word.in(listed.text));
    constexpr std::string_view advice =
        "--read-swap pieces or --read-swap sides says which is meant";
    if (sides.strength() == pieces.strength() && pieces.is_legal && pieces.connection > 0 &&
        sides.winner != pieces.winner) {
        findings.add(checks::unclear_swap, word.offset,
                     fmt::format("the winner depends on the kind of {}; {}", quoted, advice), 2);
        return SwapForm::pieces;
    }
    const std::string_view why = sides.strength() == pieces.strength() ? ""
                                 : sides.is_legal != pieces.is_legal
                                     ? ", since only then is the game legal"
                                     : ", since the game then ends in a connection";
    findings.add(checks::inferred_swap, word.offset,
                 fmt::format("{} was read as a swap of {}{}; {}", quoted,
                             is_sides ? "sides" : "pieces", why, advice),
                 2);
    return is_sides ? SwapForm::sides : SwapForm::pieces;
}

SwapForm swap_form_in(const ListedGame& listed, std::optional<SwapForm> stated, ParsedGame& game) {
    const std::vector<ListedMove>& moves = listed.moves;
    if (moves.size() < 2 || !moves[1].is_swap()) {
        return SwapForm::pieces;
    }
    const bool is_followed = moves.size() > 2 && !moves[2].ends_game();
    if (is_followed && moves[1].colour != ListedColour::none &&
        moves[2].colour != ListedColour::none) {
        return moves[2].colour == moves[1].colour ? SwapForm::sides : SwapForm::pieces;
    }
    if (moves[1].kind != ListedMove::Kind::swap) {
        return moves[1].kind == ListedMove::Kind::swap_sides ? SwapForm::sides : SwapForm::pieces;
    }
    if (stated || !is_followed) {
        return stated.value_or(SwapForm::pieces);
    }
    return infer_swap_form(listed, game.record.rules, game.findings);
}

/// A wrong number is only mistyped if the next one is right, or if it is the last and the game
/// ends in a connection. Otherwise moves may be missing.
void check_numbers(const ListedGame& listed, ParsedGame& game) {
    const std::vector<ListedMove>& moves = listed.moves;
    const auto& result = game.record.result;
    for (std::size_t index = 1; index < moves.size(); ++index) {
        const std::optional<MoveNumber>& number = moves[index].number;
        if (!number || number->follows(index)) {
            continue;
        }
        const auto next = std::find_if(moves.begin() + std::ptrdiff_t(index) + 1, moves.end(),
                                       [](const ListedMove& move) { return move.number; });
        const bool is_mistyped = next != moves.end()
                                     ? next->number->follows(next - moves.begin())
                                     : result && result->reason == Reason::connection;
        const bool is_fault = listed.is_numbered() && !is_mistyped;
        game.findings.add(
            is_fault ? checks::missing_moves : checks::wrong_number, number->span.offset,
            fmt::format("the number {} does not fit after {}; {}",
                        in_quotes(number->span.in(listed.text)),
                        counted(std::int64_t(index), "move"),
                        is_fault ? "moves are missing or repeated" : "it was ignored"));
        if (is_fault) {
            return;
        }
    }
}

} // namespace

void ListedGame::append(const ListLine& line) {
    const auto breaks = static_cast<std::size_t>(
        first_line == 0 ? 0 : std::max<std::int64_t>(line.number - last_line, 1));
    is_too_large =
        is_too_large || text.size() + breaks + line.text.size() > TextStream::longest_line;
    first_line = first_line == 0 ? line.number : first_line;
    last_line = line.number;
    if (is_too_large) {
        return;
    }
    const std::size_t shift = text.append(breaks, '\n').size();
    text += line.text;
    for (ListedMove move : line.moves) {
        move.span.offset += shift;
        if (move.number) {
            move.number->span.offset += shift;
        }
        moves.push_back(move);
    }
    if (line.size && !size) {
        size = {line.size->offset + shift, line.size->length};
    }
    if (line.result) {
        result = line.result;
        result->span.offset += shift;
    }
}

bool ListedGame::is_numbered() const {
    // The first moves are enough to tell numbered moves from a numbered list of games.
    const auto is_numbered_at = [&](std::size_t index) {
        return index >= moves.size() || moves[index].number || moves[index].ends_game();
    };
    return !moves.empty() && moves[0].number && moves[0].number->value == 1 &&
           (is_numbered_at(1) || is_numbered_at(2));
}

void replay_listed_game(const ListedGame& listed, std::optional<SwapForm> swap, ParsedGame& game) {
    if (listed.is_too_large) {
        game.findings.add(checks::too_large, 0, "the game is longer than 1 MiB");
        return;
    }
    if (listed.size) {
        const std::optional<BoardSize> size = parse_listed_size(listed.size->in(listed.text));
        if (!size) {
            game.findings.add(checks::bad_size, listed.size->offset,
                              "a board must have 1 to 63 cells on each side");
            return;
        }
        game.record.rules.size = *size;
    }
    ListReplay(listed, swap_form_in(listed, swap, game), game.record, game.findings).run();
    check_numbers(listed, game);
    if (const auto& moves = listed.moves;
        !moves.empty() && moves[0].colour == ListedColour::white && !moves[0].is_sentence) {
        game.findings.add(checks::inferred_sides, moves[0].span.offset,
                          "White opens, and was taken to join top and bottom");
    }
}

} // namespace hexarena
