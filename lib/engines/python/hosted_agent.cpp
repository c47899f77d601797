// The protocols whose agents are Python classes or functions. The package hexarena_host, in this
// folder, loads the agent under the entrant's own interpreter, and has a module for each of them.

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/process/bubblewrap.hpp"
#include "lib/engines/agent.hpp"
#include "lib/engines/manchester/manchester.hpp"
#include "lib/engines/program.hpp"
#include "lib/engines/protocols.hpp"
#include "lib/engines/python/function_turn.hpp"

namespace hexarena {
namespace {

/// Requests are lines of JSON. An answer is a line that starts with "hexarena-host ok" or
/// "hexarena-host error"; any other line is the interpreter's own. hexarena_host/serve.py is the
/// other end.
class HostedAgent final : public Agent {
public:
    using Agent::Agent;

    EngineIdentity identity() const override { return {.name = name_, .dialect = spec().protocol}; }
    bool follows_passes() const override { return is_our_own_form(); }

    /// A function of our own form is asked for no move, so that its process can go on to the games.
    std::vector<std::string> try_out(const Rules& rules, const TimeControl& time) override {
        if (!is_our_own_form()) {
            return Agent::try_out(rules, time);
        }
        prepare(rules, time);
        sit(name_of(Colour::black));
        process().process().pause();
        return {};
    }

private:
    using HostJson = nlohmann::ordered_json;

    bool is_our_own_form() const { return protocol().name == "python"; }

    /// The others see a swap as an exchange of colours.
    bool has_our_swap() const { return is_our_own_form() || protocol().name == "pettingzoo"; }

    /// Classes are written for one game, and may leave helper programs behind. Functions may have
    /// loaded a network, which is slow.
    bool outlives_game() const override { return is_our_own_form() || protocol().name == "vienna"; }

    void get_ready() override {
        if (is_running()) {
            call_off_clock({{"ask", "nothing"}}); // It may have died since its last game.
            return;
        }
        Launch launch = next_launch();
        if (is_one_of(protocol().name, {"manchester", "ntnu", "pettingzoo"})) {
            lend_scratch_folder(launch);
        }
        std::vector<std::string>& command = launch.arguments;
        const auto file = std::find_if(command.begin() + 1, command.end(), is_agent_file);
        if (file == command.end()) {
            throw StartFault(Reason::crash, "has no agent's file in its command, which must be "
                                            "an interpreter and a file, as in python3 agent.py");
        }
        const HostJson load{{"ask", "load"},
                            {"protocol", spec().protocol},
                            {"arguments", std::vector(file, command.end())},
                            {"entry", spec().entry},
                            {"seed", seed() & 0x7fffffff}};
        command.erase(file, command.end());
        command.insert(command.end(), {"-c", std::string(embedded_script("python/bootstrap.py"))});
        HostJson sources;
        for (const auto& [path, text] : embedded_scripts()) {
            sources[std::string(path)] = text;
        }
        start_host(launch).hand_over_unnoted(json_text(sources) + '\n');
        name_ = call_off_clock(load);
    }

    /// NTNU's clients are written to call their course's server. The host stops them, but only a
    /// network of their own also stops the programs that they start.
    AgentProcess& start_host(const Launch& launch) {
        if (protocol().name != "ntnu" || launch.confinement.sandbox) {
            return start_process(launch);
        }
        constexpr int unused_port = 65535;
        Launch cut_off = launch;
        cut_off.private_port = unused_port;
        try {
            return start_process(cut_off);
        } catch (const NoPrivateNetwork&) {
            return start_process(launch);
        }
    }

    void sit(std::string_view colour) {
        call_off_clock({{"ask", "sit"}, {"colour", colour}, {"size", rules().size.rows}});
    }

    void face_swap(std::string_view colour) {
        if (protocol().name == "ntnu") {
            // To the client it is another game, and no hook is sure to make it forget this one.
            end_process();
            get_ready();
            sit(colour);
        } else {
            call_off_clock({{"ask", "change sides"}, {"colour", colour}});
        }
    }

    Choice ask(const Turn& turn) override {
        const Game& game = turn.game;
        const SideSwapView view(game);
        const bool as_it_is = has_our_swap();
        const Board& board = as_it_is ? game.board() : view.board;
        const std::string colour(name_of(as_it_is ? game.colour_to_move() : view.to_move));
        if (moves_known() == 0) {
            sit(colour);
        } else if (game.moves().back().is_swap()) {
            face_swap(colour);
        }
        const bool has_clock = turn.clock.control().is_limited();
        const Seconds time = safe_time(turn, as_it_is ? function_time_without_clock : forever);
        Deadline deadline = start_clock(turn.limit);
        const std::string answer = call({{"ask", "move"},
                                         {"colour", colour},
                                         {"board", rows_of(board, "BW.")},
                                         {"moves", to_string(as_it_is ? game.moves() : view.moves)},
                                         {"can_swap", game.can_swap()},
                                         {"seconds", json_number(time.count(), 3)},
                                         {"has_clock", has_clock}},
                                        deadline);
        if (as_it_is) {
            const Choice choice = read_function_answer(answer, board.size());
            return {choice.move, deadline.last_wake(),
                    turn.wants_evaluation ? choice.evaluation : std::nullopt};
        }
        if (answer == "resign" || answer == "swap") {
            return {parse_move(answer), deadline.last_wake()};
        }
        const Move move = stone_named(parse_row_and_column(answer), answer, board.size());
        return {view.in_game(move), deadline.last_wake()};
    }

    std::string call(const HostJson& request, Deadline& deadline) {
        constexpr std::string_view success = "hexarena-host ok";
        constexpr std::string_view failure = "hexarena-host error";
        process().send(json_text(request) + '\n', deadline);
        while (true) {
            const std::string line = process().answer(deadline);
            if (line.starts_with(success)) {
                return std::string(trim(line.substr(success.size())));
            }
            if (line.starts_with(failure)) {
                throw PlayerFault(Reason::crash, printable(trim(line.substr(failure.size()))));
            }
        }
    }

    std::string call_off_clock(const HostJson& request) {
        try {
            Deadline deadline(spec().start_timeout);
            return call(request, deadline);
        } catch (const PlayerFault& fault) {
            throw StartFault(fault.reason(), fault.what());
        }
    }

    std::string name_;
};

constexpr Abilities in_python(Abilities abilities) {
    abilities.is_python = true;
    return abilities;
}

} // namespace

extern const Protocol manchester_protocol{
    "manchester",
    in_python(manchester_abilities),
    start_as<HostedAgent>,
    {"def make_move(self, turn|def make_move(&AgentBase", manchester_samples}};
extern const Protocol havana_protocol{
    "havana",
    in_python({.swap = SwapSupport::never}),
    start_as<HostedAgent>,
    {"def play(self, board&!genmove|def play(&HexBoard&!genmove"}};
extern const Protocol vienna_protocol{
    "vienna",
    in_python({.swap = SwapSupport::never, .usual_side = 7}),
    start_as<HostedAgent>,
    {"def agent(board|def agent(&action_set|def machine(&!class hexPosition"}};
extern const Protocol ntnu_protocol{
    "ntnu",
    in_python({.openings = OpeningSupport::none, .swap = SwapSupport::never, .usual_side = 7}),
    start_as<HostedAgent>,
    {"def handle_get_action(&!import ssl&!class BasicClientActorAbs"}};
extern const Protocol pettingzoo_protocol{"pettingzoo",
                                          in_python({.usual_side = 11}),
                                          start_as<HostedAgent>,
                                          {"def select_action(&truncat"}};
extern const Protocol python_protocol{
    "python",
    in_python({.rectangles = true, .is_told_time = true}),
    start_as<HostedAgent>,
    {"def choose_move(position|"
     "def choose_move(&!def choose_move(self&!genmove&!stdin&!input(&!socket"}};

} // namespace hexarena
