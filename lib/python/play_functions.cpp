#include "lib/python/play_functions.hpp"

#include <algorithm>
#include <exception>
#include <thread>

#include "formats/text/unicode.hpp"
#include "lib/base/core/command_line.hpp"
#include "lib/base/core/random.hpp"
#include "lib/engines/python/function_turn.hpp"
#include "lib/python/conversions.hpp"

namespace hexarena {
namespace {

/// What a call made of one position.
struct Reply {
    std::string text;                     ///< The answer, or how the call failed.
    std::optional<std::string> traceback; ///< Set if it failed.
    Seconds spent{};
};

/// A player's text may have lone surrogates.
std::string utf8_of(py::handle text) {
    Py_ssize_t size = 0;
    if (const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size)) {
        return {bytes, static_cast<std::size_t>(size)};
    }
    PyErr_Clear();
    return py::bytes(text.attr("encode")("utf-8", "replace"));
}

class FunctionPlayer final : public InProcessPlayer {
public:
    FunctionPlayer(const Seating& seating, FunctionStage& stage, py::handle function,
                   bool is_batched)
        : stage_(stage), function_(function), game_(seating.game), seed_(seating.seed),
          cancellation_(seating.cancellation), values_(seating.engine.launch.arguments.begin() + 2,
                                                       seating.engine.launch.arguments.end()),
          batch_(is_batched ? seating.engine.name + '\n' + join_command(values_) : "") {
        stage_.desk.enter(game_);
    }
    ~FunctionPlayer() override { stage_.desk.leave(game_); }

    void prepare(const Rules& /*rules*/, const TimeControl& /*control*/) override {}
    std::string error_tail() const override { return traceback_; }

    bool host_game(Player& opponent, const std::function<void(const Pastime&)>& referee) override {
        auto* rival = dynamic_cast<FunctionPlayer*>(&opponent);
        if (!stage_.hosts_games || rival == nullptr || is_batched() || rival->is_batched()) {
            return false;
        }
        WholeGame errand(*this, *rival, referee);
        stage_.desk.hand_in(errand, cancellation_);
        if (errand.failure) {
            std::rethrow_exception(errand.failure);
        }
        return true;
    }

    Choice choose(const Turn& turn) override {
        Reply reply;
        if (hosted_ask_) {
            reply = ask_alone(hosted_ask_, turn);
        } else {
            OneMove errand(*this, turn, reply);
            stage_.desk.hand_in(errand, cancellation_);
        }
        traceback_ = reply.traceback.value_or("");
        if (reply.spent > turn.limit) {
            throw late_move(reply.spent, turn.limit);
        }
        if (reply.traceback) {
            throw PlayerFault(Reason::crash, printable(reply.text));
        }
        const Choice choice = read_function_answer(reply.text, turn.game.board().size());
        return {choice.move, reply.spent,
                stage_.keeps_evaluations ? choice.evaluation : std::nullopt};
    }

private:
    struct WholeGame final : Errand {
        WholeGame(FunctionPlayer& one, FunctionPlayer& another,
                  const std::function<void(const Pastime&)>& play)
            : Errand(one.game_, ""), host(one), guest(another), referee(play) {}

        void carry_out(const std::vector<Errand*>& /*batch*/) override {
            const py::object host_ask = host.asker();
            const py::object guest_ask = guest.asker();
            host.hosted_ask_ = host_ask;
            guest.hosted_ask_ = guest_ask;
            host.seed_generators(host.seed_);
            try {
                referee(wait_for_signals);
            } catch (const Error&) {
                failure = std::current_exception();
            }
        }

        FunctionPlayer& host;
        FunctionPlayer& guest;
        const std::function<void(const Pastime&)>& referee;
        std::exception_ptr failure;
    };

    struct OneMove final : Errand {
        OneMove(FunctionPlayer& mover, const Turn& asked, Reply& answer)
            : Errand(mover.game_, mover.batch_), player(mover), turn(asked), reply(answer) {}

        void carry_out(const std::vector<Errand*>& batch) override {
            std::vector<OneMove*> moves;
            std::uint64_t seed = 0;
            for (Errand* errand : batch) {
                const OneMove* move = moves.emplace_back(static_cast<OneMove*>(errand));
                seed = derive_seed(seed ^ move->player.seed_, move->turn.game.moves().size());
            }
            player.seed_generators(seed);
            const py::object ask = player.asker();
            if (!player.is_batched()) {
                reply = player.ask_alone(ask, turn);
            } else if (!ask_together(ask, moves) && moves.size() > 1) {
                find_culprits(ask, moves);
            }
        }

        FunctionPlayer& player;
        const Turn& turn;
        Reply& reply;
    };

    static void wait_for_signals() {
        PyThreadState* const state = PyEval_SaveThread();
        std::this_thread::sleep_for(Seconds(0.05));
        PyEval_RestoreThread(state);
        if (PyErr_CheckSignals() != 0) {
            throw py::error_already_set();
        }
    }

    /// `returned` is an answer, or a pair of a failure and its traceback.
    static Reply reply_of(py::handle returned, Seconds spent) {
        if (!returned) {
            return {"was broken off", "", spent};
        }
        if (py::isinstance<py::str>(returned)) {
            return {utf8_of(returned), std::nullopt, spent};
        }
        const auto failure = returned.cast<py::tuple>();
        return {utf8_of(failure[0]), utf8_of(failure[1]), spent};
    }

    /// Each position is charged an equal share of the call. Returns whether the call succeeded.
    static bool ask_together(py::handle ask, const std::vector<OneMove*>& moves) {
        py::list positions;
        Seconds limit{};
        for (OneMove* move : moves) {
            positions.append(move->player.position_in(move->turn));
            limit = std::max(limit, move->turn.limit);
        }
        const auto count = static_cast<double>(moves.size());
        const auto [returned, spent] = moves.front()->player.stage_.stopwatch->call(
            ask, py::make_tuple(positions), limit * count, moves.front()->player.cancellation_);
        const bool has_answers = returned && py::isinstance<py::list>(returned);
        for (std::size_t index = 0; index < moves.size(); ++index) {
            moves[index]->reply =
                reply_of(has_answers ? returned[py::int_(index)] : returned, spent / count);
        }
        return has_answers || spent > limit * count;
    }

    /// Only the games whose positions fail by themselves are lost. If none does, the fault lies in
    /// how the function treats a batch, and must not go unnoticed.
    static void find_culprits(py::handle ask, const std::vector<OneMove*>& moves) {
        const Reply failure = moves.front()->reply;
        bool has_culprit = false;
        for (OneMove* move : moves) {
            has_culprit |= !ask_together(ask, {move});
        }
        if (!has_culprit) {
            std::ranges::for_each(moves, [&](OneMove* move) { move->reply = failure; });
        }
    }

    bool is_batched() const { return !batch_.empty(); }

    void seed_generators(std::uint64_t seed) const { stage_.seed_generators(seed >> 32); }

    py::object asker() const {
        py::list values;
        for (const std::string& value : values_) {
            values.append(python_text(value));
        }
        return function_.attr("asker")(values);
    }

    Reply ask_alone(py::handle ask, const Turn& turn) {
        const py::tuple position = position_in(turn);
        turn.start_clock();
        const auto [returned, spent] =
            stage_.stopwatch->call(ask, position, turn.limit, cancellation_);
        return reply_of(returned, spent);
    }

    /// The arguments of `Position`.
    py::tuple position_in(const Turn& turn) {
        const Game& game = turn.game;
        const Board& board = game.board();
        const BoardSize size = board.size();
        marks_.clear();
        for (int row = 0; row < size.rows; ++row) {
            for (int column = 0; column < size.columns; ++column) {
                const auto stone = board.at({column, row});
                marks_ += !stone ? '.' : *stone == Colour::black ? 'B' : 'W';
            }
        }
        for (; moves_named_ < game.moves().size(); ++moves_named_) {
            moves_.append(moves_named_ > 0 ? " " : "")
                .append(to_string(game.moves()[moves_named_]));
        }
        return py::make_tuple(py::bytes(marks_), size.columns, name_of(game.colour_to_move()),
                              moves_, game.can_swap(),
                              safe_time(turn, function_time_without_clock).count());
    }

    FunctionStage& stage_;
    py::handle function_;
    GameId game_;
    std::uint64_t seed_;
    const Cancellation& cancellation_;
    std::vector<std::string> values_; ///< Swept or tuned, each as NAME=VALUE.
    std::string batch_;
    py::handle hosted_ask_; ///< Set if the serving thread referees the game.
    std::string marks_;
    std::string moves_;
    std::size_t moves_named_ = 0;
    std::string traceback_;
};

} // namespace

std::shared_ptr<const InProcessProgram> program_of(py::handle function, FunctionStage& stage) {
    const bool is_batched = function.attr("is_batched").cast<bool>();
    const auto make_player = [&stage, function, is_batched](const Seating& seating) {
        return std::make_unique<FunctionPlayer>(seating, stage, function, is_batched);
    };
    return std::make_shared<InProcessProgram>(
        InProcessProgram{text_from_python(function.attr("identity")), make_player});
}

} // namespace hexarena
