#include "lib/python/play.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <exception>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <pthread.h>
#include <set>
#include <stdexcept>
#include <string>
#include <system_error>
#include <thread>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/event/store/reader.hpp"
#include "lib/python/conversions.hpp"
#include "lib/python/long_work.hpp"
#include "lib/python/play_functions.hpp"
#include "lib/ratings/lists/rating_notes.hpp"

namespace hexarena {
namespace {

/// Passes what the run has to say to the serving thread, and keeps the games.
class RunMessenger final : public RunObserver {
public:
    RunMessenger(Desk& desk, PlayedTournament& played) : desk_(desk), played_(played) {}

    StopRequest stop_request; ///< The run's.

    void on_notice(const std::string& text) override { add_message(text); }
    void on_warning(const std::string& text) override { add_message(text); }
    void on_wait(std::size_t games) override { desk_.expect(games); }

    void on_outcome(const GameJob& job, const GameOutcome& outcome) override {
        const bool has_failed = outcome.culprit || !outcome.played;
        if (has_failed &&
            have_failed_.insert(outcome.culprit ? job.entrants[*outcome.culprit].engine.name : "")
                .second) {
            add_message("Warning: " + describe_outcome(job, outcome) + '\n' + outcome.error_tail);
        }
    }

    void on_progress(const Schedule& schedule) override {
        desk_.expect(std::nullopt);
        const bool is_known = schedule.format()->game_count() == GameCount::planned;
        games_left_ = is_known ? schedule.games_left() : 0;
        games_played_ = schedule.games_played();
    }

    void on_end(Database& database) override {
        read_stored_games(database, [this](GameRecord&& game) {
            if (stop_request() != Interrupts::Request::none) {
                throw std::runtime_error("Nobody is waiting for the games any more.");
            }
            played_.games.push_back(std::move(game));
        });
        std::set<GameId> games;
        for (const Incident& incident : load_incidents(database, std::nullopt)) {
            games.insert(incident.game);
        }
        for (const GameId game : games) {
            std::ranges::move(load_incidents(database, game), std::back_inserter(played_.faults));
        }
    }

    void add_message(const std::string& text) {
        const std::scoped_lock lock(mutex_);
        messages_.push_back(text);
    }

    /// For the serving thread, with the GIL.
    void tell(py::handle display) {
        std::vector<std::string> messages;
        {
            const std::scoped_lock lock(mutex_);
            messages.swap(messages_);
        }
        for (const std::string& message : messages) {
            display.attr("say")(python_text(printable_lines(message)));
        }
        display.attr("count")(games_played_.load(), games_left_.load());
    }

private:
    Desk& desk_;
    PlayedTournament& played_;
    std::set<std::string> have_failed_;
    std::atomic<int> games_played_ = 0;
    std::atomic<int> games_left_ = 0;
    std::mutex mutex_;
    std::vector<std::string> messages_;
};

/// The thread of the run, which its destructor stops.
class RunThread {
public:
    RunThread(const std::function<void(const StopRequest&)>& work, Desk& desk) {
        // Signals must go to Python's threads. The games' threads and the guards inherit this mask.
        sigset_t signals;
        sigfillset(&signals);
        for (const int own_fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
            sigdelset(&signals, own_fault);
        }
        thread_ = std::jthread([this, work, &desk, signals] {
            ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
            is_masked_ = true;
            try {
                work([this] { return request_.load(); });
            } catch (...) {
                failure_ = std::current_exception();
            }
            has_ended_ = true;
            desk.ring();
        });
    }

    ~RunThread() {
        request_ = Interrupts::Request::stop_now;
        if (is_masked_ && !has_ended_) {
            // It stays pending for that thread alone, where it ends a wait for the database.
            ::pthread_kill(thread_.native_handle(), SIGINT);
        }
    }

    /// Throws what the work has thrown.
    bool has_ended() const {
        const bool is_over = has_ended_;
        if (is_over && failure_) {
            std::rethrow_exception(failure_);
        }
        return is_over;
    }

private:
    std::atomic<Interrupts::Request> request_ = Interrupts::Request::none;
    std::atomic<bool> is_masked_ = false;
    std::atomic<bool> has_ended_ = false;
    std::exception_ptr failure_;
    std::jthread thread_;
};

/// Destroys a tournament. Its engines have ended by then, but their guards are forks of this
/// process, which are slow to end if it is large. After Ctrl-C they are not waited for long.
struct Dismissal {
    StopRequest stop_request;

    void operator()(const Tournament* tournament) const {
        std::packaged_task<void()> task([tournament] { delete tournament; });
        const std::future<void> end = task.get_future();
        try {
            std::thread(std::move(task)).detach();
        } catch (const std::system_error&) {
            delete tournament;
            return;
        }
        while (end.wait_for(Seconds(0.2)) != std::future_status::ready &&
               stop_request() == Interrupts::Request::none) {
        }
    }
};

/// The keys come from no file, so a line and a column would only mislead.
TournamentConfig config_of(py::handle keys) {
    const std::string text = json_text(json_from_python(keys));
    try {
        TournamentConfig config = parse_config(text, "play");
        config.file.clear();
        return config;
    } catch (const PlacedUsageError& error) {
        constexpr std::string_view mark = "error: ";
        std::string_view message = error.what();
        message.remove_prefix(message.find(mark) + mark.size());
        throw UsageError(std::string(message.substr(0, message.rfind(" ["))));
    }
}

/// hexarena/_field.py gives a function the command `<function> NUMBER NAME=VALUE...`.
void seat_functions(TournamentConfig& config, const py::list& functions, FunctionStage& stage) {
    for (PlayerConfig& player : config.players) {
        const std::string name = in_quotes(player.entrant.engine.name);
        Launch& launch = player.entrant.engine.launch;
        if (player.entrant.human) {
            throw UsageError(name + " is a person, who can play only in hex-tourney");
        }
        const auto number = launch.arguments.size() > 1 && launch.arguments[0] == "<function>"
                                ? parse_number<std::size_t>(launch.arguments[1])
                                : std::nullopt;
        if (!number || *number >= functions.size()) {
            continue;
        }
        if (launch.confinement.sandbox) {
            throw UsageError(name + R"( is a function of this process, and cannot be put in a )"
                                    R"(sandbox: give its entry "sandbox": False, or enter its )"
                                    R"(file as a command with "protocol": "python")");
        }
        launch.arguments[1] = text_from_python(functions[*number].attr("name"));
        seat_in_process(player, program_of(functions[*number], stage));
    }
}

PlayOptions options_of(py::handle field) {
    return {.database = text_from_python(field.attr("db")),
            .accept_changes = field.attr("accept_changes").cast<bool>(),
            .replay_changed = field.attr("replay_changed").cast<bool>(),
            .force = field.attr("force").cast<bool>(),
            .executors = all_executors()};
}

void serve(RunThread& run, Desk& desk, RunMessenger& messenger, py::handle display,
           const StopRequest& interrupted) {
    const auto with_gil = [](const std::function<void()>& work) {
        const py::gil_scoped_acquire gil;
        work();
    };
    constexpr Seconds news_interval{0.1};
    for (Deadline news(news_interval);
         !run.has_ended() && interrupted() == Interrupts::Request::none;) {
        desk.serve(Seconds(0.05), with_gil);
        if (news.elapsed() > news.limit()) {
            with_gil([&] { messenger.tell(display); });
            news = Deadline(news_interval);
        }
    }
}

PlayedTournament play_field(py::handle field, const std::function<void(TournamentConfig&)>& amend) {
    const py::module_ calls = py::module_::import("hexarena._functions");
    const py::object overdue = calls.attr("Overdue");
    const py::object seed_generators = field.attr("seed_generators");
    const py::object display = field.attr("display");

    TournamentConfig config = config_of(field.attr("keys"));
    if (amend) {
        amend(config);
    }
    Desk desk(field.attr("has_batches").cast<bool>(), config.concurrency);
    FunctionStage stage{desk, nullptr, seed_generators, !config.rules.adjudicate,
                        field.attr("keeps_evaluations").cast<bool>()};
    seat_functions(config, field.attr("functions"), stage);
    validate(config);
    const PlayOptions options = options_of(field);
    if (options.database.empty() && config.executor.kind != ExecutorChoice().kind) {
        throw UsageError(R"(an "executor" on other machines needs "db")");
    }

    PlayedTournament played;
    RunMessenger messenger(desk, played);
    const auto play = [&](const StopRequest& stop) {
        messenger.stop_request = stop;
        const std::unique_ptr<Tournament, Dismissal> tournament(new Tournament(config, options),
                                                                {stop});
        played.status = tournament->play(messenger, stop);
    };
    run_without_gil([&](const StopRequest& interrupted) {
        Stopwatch stopwatch(overdue);
        stage.stopwatch = &stopwatch;
        RunThread run(play, desk);
        serve(run, desk, messenger, display, interrupted);
    });
    if (!played.status.is_complete()) {
        std::string text = "Warning: games are left unplayed.";
        for (const WaitingGames& waiting : find_waiting_games(played.status)) {
            text += fmt::format(" {} {}.", in_quotes(played.status.players[waiting.player].name),
                                waiting.cause);
        }
        messenger.add_message(text);
    }
    messenger.tell(display);
    return played;
}

/// The arguments of `hexarena.Tournament`.
py::tuple play_tournament(py::handle players, const py::dict& keys) {
    auto [status, games, incidents] = play_from_python(players, keys);
    py::list tables;
    for (const Table& table : final_tables(status)) {
        tables.append(python_table(table));
    }
    nlohmann::ordered_json faults = nlohmann::ordered_json::array();
    for (const Incident& incident : incidents) {
        faults.push_back(
            {{"game", incident.game},
             {"player",
              incident.culprit.empty() ? nullptr : nlohmann::ordered_json(incident.culprit)},
             {"void", incident.is_void},
             {"detail", incident.detail},
             {"traceback", incident.error_tail}});
    }
    // Making a game for Python takes longer than playing a quick one, and few callers want them.
    const py::cpp_function load_games([records = std::move(games)] {
        py::list list;
        for (const GameRecord& record : records) {
            list.append(python_game(record));
        }
        return list;
    });
    py::dict anchors;
    for (const auto& [name, rating] : status.ratings.options.anchors) {
        anchors[python_text(name)] = py::make_tuple(rating.elo, rating.se);
    }
    return py::make_tuple(to_python(status_json(status)),
                          python_table(rating_table(status.ratings)), tables, to_python(faults),
                          load_games, anchors);
}

} // namespace

void bind_play(py::module_& module) {
    module.def("play", play_tournament);
}

PlayedTournament play_from_python(py::handle players, const py::dict& keys,
                                  const std::function<void(TournamentConfig&)>& amend) {
    PlayedTournament played;
    const py::cpp_function play([&](py::handle field) { played = play_field(field, amend); });
    py::module_::import("hexarena._field").attr("with_field")(players, keys, play);
    return played;
}

} // namespace hexarena
