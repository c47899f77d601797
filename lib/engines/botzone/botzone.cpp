// Botzone's protocol: a new process for each move, which reads the whole history as JSON or as
// lines of numbers, unless it has asked to keep running. It has our board with the row first, no
// swap, and c2 as the first move.

#include <algorithm>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/engines/agent.hpp"
#include "lib/engines/botzone/messages.hpp"
#include "lib/engines/protocols.hpp"

namespace hexarena {
namespace {

class BotzoneAgent final : public Agent {
public:
    using Agent::Agent;

    EngineIdentity identity() const override {
        return {.dialect = form_ == BotzoneForm::simple ? "botzone simple" : "botzone json"};
    }

private:
    static constexpr std::string_view keep_running = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";

    struct Reply {
        Cell cell;
        std::string text;
        Seconds spent;
    };

    /// A bot's author declares its form on the site, so we find it by asking for a first move in
    /// each.
    void get_ready() override {
        if (form_) {
            return;
        }
        // The site allows its slowest languages this long for a first move.
        const Seconds limit = std::min(spec().start_timeout, Seconds(12));
        std::vector<PlayerFault> faults;
        for (const BotzoneForm form : {BotzoneForm::json, BotzoneForm::simple}) {
            try {
                form_ = form;
                run({}, limit);
                end_process();
                notes_ = {};
                forget_errors();
                return;
            } catch (const PlayerFault& fault) {
                end_process();
                faults.push_back(fault);
            }
        }
        form_.reset();
        throw PlayerFault(faults[0].reason(),
                          std::string_view(faults[0].what()) == faults[1].what()
                              ? faults[0].what()
                              : fmt::format("{} when asked in JSON, and {} in the simple form",
                                            faults[0].what(), faults[1].what()));
    }

    Choice ask(const Turn& turn) override {
        const SideSwapView view(turn.game);
        const std::vector<Cell> stones = view.stones();
        if (moves_known() == 0 || view.moves.back().is_swap()) {
            begin_history(stones);
        }
        Reply reply = run(as_shown(stones), turn.limit);
        Cell cell = as_shown(stone_named(reply.cell, reply.text, rules().size).cell);
        // Opening books take c2 for granted. After another first move they may name a cell that is
        // taken, which they are unlikely to do again with the board turned round.
        if (!view.board.is_empty(cell) && as_shown(stones.front()) != botzone_opening) {
            end_process();
            notes_.data.clear();
            is_turned_ = !is_turned_;
            const Seconds spent = reply.spent;
            reply = run(as_shown(stones), turn.limit - spent);
            reply.spent += spent;
            cell = as_shown(stone_named(reply.cell, reply.text, rules().size).cell);
        }
        return {view.in_game(Move::stone(cell)), reply.spent};
    }

    /// After a swap the bot is the other player of a new game.
    void begin_history(const std::vector<Cell>& stones) {
        end_process();
        notes_.data.clear();
        is_turned_ = !stones.empty() && stones.front() == rotated(botzone_opening, rules().size);
        if (stones.size() == 2) {
            // Its first move was dictated, but it may need that turn to set itself up.
            run({}, spec().start_timeout);
        }
    }

    Cell as_shown(Cell cell) const { return is_turned_ ? rotated(cell, rules().size) : cell; }

    std::vector<Cell> as_shown(const std::vector<Cell>& cells) const {
        return is_turned_ ? rotated(cells, rules().size) : cells;
    }

    Reply run(const std::vector<Cell>& stones, Seconds limit) {
        const bool continues = is_running();
        const bool stays_open = keeps_running_;
        if (!continues) {
            start_process(next_launch()).hand_over(botzone_history(*form_, stones, notes_));
            if (!stays_open) {
                process().process().finish(Seconds(0)); // Some bots read to the end of the input.
            }
        }
        Deadline deadline = start_clock(limit);
        if (continues) {
            process().send(botzone_request(*form_, stones.back()), deadline);
        }
        std::string output = read_answer(deadline);
        const bool asks_to_stay = read_rest(output);
        keeps_running_ |= asks_to_stay;
        if (!asks_to_stay || !stays_open) {
            end_process();
        }
        const std::string text = output.substr(0, output.find('\n'));
        const auto answer = parse_botzone_answer(*form_, output);
        if (!answer) {
            fail_as_no_move(text);
        }
        notes_.data = answer->notes.data;
        if (!answer->notes.global_data.empty()) {
            notes_.global_data = answer->notes.global_data;
        }
        return {answer->cell, text, deadline.last_wake()};
    }

    /// The first line, or all the lines of a JSON object.
    std::string read_answer(Deadline& deadline) {
        std::string output = process().answer(deadline);
        while (output.starts_with('{') && !output.ends_with('}')) {
            const auto line = process().next_line(deadline);
            if (!line) {
                break;
            }
            output += *line;
        }
        return output;
    }

    /// Adds what follows the move, off the clock. Returns whether the bot asks to keep running.
    bool read_rest(std::string& output) {
        Deadline deadline(grace_to_end);
        try {
            while (const auto line = process().next_line(deadline)) {
                if (*line == keep_running) {
                    return true;
                }
                output.append(1, '\n').append(*line);
            }
        } catch (const PlayerFault& fault) {
            if (fault.reason() != Reason::time) {
                throw;
            }
        }
        return false;
    }

    std::optional<BotzoneForm> form_;
    BotzoneNotes notes_;
    bool keeps_running_ = false; ///< It has asked to, and so its input must stay open.
    bool is_turned_ = false;     ///< It is shown the board rotated by 180 degrees.
};

} // namespace

extern const Protocol botzone_protocol{"botzone",
                                       {.openings = OpeningSupport::only_c2,
                                        .swap = SwapSupport::never,
                                        .usual_side = 11,
                                        .shortest_side = 11,
                                        .longest_side = 11},
                                       start_as<BotzoneAgent>,
                                       {R"("requests"|'requests'|BOTZONE)"}};

} // namespace hexarena
