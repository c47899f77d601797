#include "lib/search/sparring/gtp_engine.hpp"

#include <cmath>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/version.hpp"
#include "lib/game/draw/diagram.hpp"

namespace hexarena {
namespace {

// Parsers for the arguments of GTP commands. Each throws `Error` with the text of the failure
// reply.

[[noreturn]] void refuse_word(std::string_view word, std::string_view wanted) {
    throw Error(fmt::format("syntax error: \"{}\" is not {}", printable(word), wanted));
}

Colour colour_argument(std::string_view word) {
    for (const Colour colour : both_colours) {
        const std::string_view name = name_of(colour);
        if (equals_ignoring_case(word, name.substr(0, 1)) || equals_ignoring_case(word, name)) {
            return colour;
        }
    }
    refuse_word(word, "a colour");
}

double seconds_argument(std::string_view word) {
    const auto seconds = parse_number<double>(word);
    if (!seconds || !std::isfinite(*seconds) || *seconds < 0) {
        refuse_word(word, "a number of seconds");
    }
    return *seconds;
}

int count_argument(std::string_view word) {
    const auto count = parse_number<int>(word);
    if (!count || *count < 0) {
        refuse_word(word, "a count");
    }
    return *count;
}

/// `COLUMNS [ROWS]`.
BoardSize size_arguments(std::span<const std::string> words) {
    const BoardSize size{count_argument(words.front()), count_argument(words.back())};
    if (!size.is_valid()) {
        throw Error("unacceptable size");
    }
    return size;
}

std::string picture_of(const FreeGame& game) {
    return '\n' + to_terminal({.board = game.board(), .last_move = game.last_stone()});
}

std::string final_score(const Board& board) {
    if (!board.winner()) {
        throw Error("cannot score");
    }
    return board.winner() == Colour::black ? "B+" : "W+";
}

std::string describe_search(const StoneChoice& choice) {
    return choice.win_rate
               ? fmt::format("winrate {:.3f} visits {} pv {}", *choice.win_rate, choice.playouts,
                             choice.line.empty() ? to_string(choice.cell) : to_string(choice.line))
               : "";
}

} // namespace

GtpEngine::GtpEngine(const SparringOptions& options)
    : game_(Rules{.swap = options.swap}), player_(options.strength, options.seed) {}

GtpEngine::GtpEngine(Bridge& bridge)
    : game_(bridge.first_rules()), player_({}, 1), bridge_(&bridge) {}

std::span<const GtpEngine::Handler> GtpEngine::handlers() {
    using E = GtpEngine&;
    using A = Arguments;
    using Text = std::string;
    // The commands of every move come first, since the search for a name is linear.
    static constexpr Handler table[] = {
        {"play", "COLOUR MOVE", 2, 2, [](E e, A a) { return e.play(colour_argument(a[0]), a[1]); }},
        {"genmove", "COLOUR", 1, 1,
         [](E e, A a) { return e.generate_move(colour_argument(a[0]), true); }},
        {"time_left", "COLOUR SECONDS [MOVES]", 2, 3,
         [](E e, A a) {
             e.clocks_[colour_argument(a[0])].correct(seconds_argument(a[1]),
                                                      a.size() > 2 ? count_argument(a[2]) : 0);
             return Text();
         }},
        {"hexarena-evaluation", "", 0, 0,
         [](E e, A) { return describe_search(e.player_.last_choice()); }},
        {"boardsize", "COLUMNS [ROWS]", 1, 2,
         [](E e, A a) { return e.start_game(size_arguments(a)); }},
        {"clear_board", "", 0, 0, [](E e, A) { return e.start_game(e.game_.rules().size); }},
        {"undo", "", 0, 0, [](E e, A) { return e.game_.undo(), Text(); }},
        {"reg_genmove", "COLOUR", 1, 1,
         [](E e, A a) { return e.generate_move(colour_argument(a[0]), false); }},
        {"time_settings", "MAIN PERIOD MOVES", 3, 3,
         [](E e, A a) { return e.set_clocks(time_settings_arguments(a)); }},
        {"hexarena-fischer", "MAIN INCREMENT", 2, 2,
         [](E e, A a) {
             return e.set_clocks(TimePlan({seconds_argument(a[0]), seconds_argument(a[1])}));
         }},
        {"hexarena-rules", "[swap] [beck] [free-sides] [stones=N]", 0, 8,
         [](E e, A a) { return e.set_rules(a); }},
        {"hexarena-assess", "COLOUR", 1, 1,
         [](E e, A a) { return e.assess(colour_argument(a[0])); }},
        {"showboard", "", 0, 0, [](E e, A) { return picture_of(e.game_); }},
        {"final_score", "", 0, 0, [](E e, A) { return final_score(e.game_.board()); }},
        {"all_legal_moves", "", 0, 1,
         [](E e, A) { return to_string(e.game_.board().empty_cells()); }},
        {"hexgui-analyze_commands", "", 0, 0, [](E e, A) { return e.analysis_menu(); }},
        {"name", "", 0, 0, [](E e, A) { return e.bridge_ ? e.bridge_->name() : "hex-engine"; }},
        {"version", "", 0, 0, [](E, A) { return Text(version()); }},
        {"protocol_version", "", 0, 0, [](E, A) { return Text("2"); }},
        {"known_command", "NAME", 1, 1,
         [](E e, A a) { return Text(e.find_handler(a[0]) != nullptr ? "true" : "false"); }},
        {"list_commands", "", 0, 0, [](E e, A) { return e.list_commands(); }},
        {"quit", "", 0, 0, [](E e, A) { return e.has_quit_ = true, Text(); }},
    };
    return table;
}

const GtpEngine::Handler* GtpEngine::find_handler(std::string_view name) const {
    const auto found = std::ranges::find(handlers(), name, &Handler::name);
    const bool needs_own_player = name == "hexarena-assess" || name == "hexarena-evaluation";
    return found == handlers().end() || (bridge_ && needs_own_player) ? nullptr : &*found;
}

std::string GtpEngine::list_commands() const {
    std::string text;
    for (const Handler& handler : handlers()) {
        if (find_handler(handler.name) != nullptr) {
            text.append(handler.name) += '\n';
        }
    }
    return text;
}

std::string GtpEngine::analysis_menu() const {
    return fmt::format("string/Show Board/showboard\n{}plist/Legal Moves/all_legal_moves",
                       bridge_ ? "" : "string/Assess/hexarena-assess %m\n");
}

void GtpEngine::answer(const gtp::Command& command, std::string& output) {
    try {
        const Handler* handler = find_handler(command.name);
        if (handler == nullptr) {
            throw Error("unknown command");
        }
        const std::size_t count = command.arguments.size();
        if (count < handler->fewest_arguments || count > handler->most_arguments) {
            throw Error(fmt::format("syntax error: {} takes {}", handler->name,
                                    handler->usage.empty() ? "no arguments" : handler->usage));
        }
        gtp::append_reply(output, command, true, handler->run(*this, command.arguments));
    } catch (const Error& error) {
        gtp::append_reply(output, command, false, error.what());
    }
}

std::string GtpEngine::start_game(BoardSize size) {
    Rules rules = game_.rules();
    rules.size = size;
    if (bridge_) {
        bridge_->require_playable(rules);
    }
    game_ = FreeGame(rules);
    for (TimePlan& clock : clocks_.values) {
        clock.restart();
    }
    return {};
}

std::string GtpEngine::set_rules(Arguments words) {
    Rules rules{.size = game_.rules().size, .swap = false};
    std::string variant_words;
    for (const std::string& word : words) {
        if (equals_ignoring_case(word, "swap")) {
            rules.swap = true;
        } else if (parse_variant(word)) {
            variant_words += word + ' ';
        } else {
            throw Error(fmt::format("unknown rule \"{}\"", printable(word)));
        }
    }
    rules.variant = parse_variant(variant_words).value();
    if (bridge_) {
        bridge_->require_playable(rules);
    }
    game_.set_rules(rules);
    return {};
}

std::string GtpEngine::set_clocks(const TimePlan& plan) {
    clocks_.values.fill(plan);
    return {};
}

std::string GtpEngine::play(Colour colour, std::string_view word) {
    if (const auto move = parse_move(word)) {
        game_.play(colour, *move);
    } else if (equals_ignoring_case(word, "swap-pieces")) {
        game_.play(colour, Move::swap(), SwapForm::pieces);
    } else if (equals_ignoring_case(word, "swap-sides")) {
        game_.play(colour, Move::swap(), SwapForm::sides);
    } else if (equals_ignoring_case(word, "resign") || equals_ignoring_case(word, "forfeit")) {
        // HexGui relays these as moves, and later takes them back with `undo`.
        game_.play(colour, Move::pass());
    } else {
        throw Error(fmt::format("syntax error: \"{}\" is not a move", printable(word)));
    }
    return {};
}

std::string GtpEngine::generate_move(Colour colour, bool plays_it) {
    const auto start = std::chrono::steady_clock::now();
    const auto allowance = clocks_[colour].allowance(empty_cell_count(game_.board()));
    const auto move =
        bridge_ ? bridge_->choose(game_, colour, allowance)
                : player_.choose(game_, colour,
                                 allowance ? SearchDeadline::in(*allowance) : SearchDeadline());
    if (!move) {
        return "resign";
    }
    if (plays_it) {
        game_.play(colour, *move);
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
        clocks_[colour].charge(spent.count());
    }
    return move->is_swap() ? "swap-pieces" : to_string(*move);
}

std::string GtpEngine::assess(Colour colour) {
    if (const auto winner = game_.board().winner()) {
        return fmt::format("winner {}", name_of(*winner));
    }
    const StoneChoice choice = player_.assess(game_, colour);
    std::string text = "move " + to_string(choice.cell);
    if (choice.win_rate) {
        text += fmt::format(" winrate {:.3f}", *choice.win_rate);
    }
    if (choice.proven_winner) {
        text += fmt::format(" winner {}", name_of(*choice.proven_winner));
    }
    return text;
}

TimePlan time_settings_arguments(std::span<const std::string> words) {
    TimeTerms terms{.main = seconds_argument(words[0]), .period = seconds_argument(words[1])};
    const int moves = count_argument(words[2]);
    terms.period_moves = terms.period > 0 ? moves : 0;
    const bool is_unlimited = terms.period > 0 ? moves == 0 : terms.main == 0;
    return is_unlimited ? TimePlan() : TimePlan(terms);
}

} // namespace hexarena
