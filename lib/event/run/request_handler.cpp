#include "lib/event/run/request_handler.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/host.hpp"
#include "lib/base/process/process.hpp"
#include "lib/event/run/resume_checks.hpp"

namespace hexarena {
namespace {

constexpr Seconds request_interval{0.05};

std::vector<std::string> describe_admission(const Admission& admission,
                                            const TournamentState& before) {
    std::vector<std::string> changes;
    changes.reserve(admission.newcomers.size());
    for (const auto& [player, failure] : admission.newcomers) {
        changes.push_back(admission.players[player].name +
                          (failure.empty() ? " takes part" : " cannot play"));
    }
    for (const PlayerId player : before.ledger.active_players()) {
        if (std::ranges::count(admission.lineup, player) == 0) {
            changes.push_back(before.players[player].name + " has left");
        }
    }
    for (const std::string& change :
         changed_facts(facts_of(*before.rules), facts_of(admission.config.rules))) {
        changes.push_back(change);
    }
    return changes;
}

} // namespace

RequestHandler::RequestHandler(RunParts run, TournamentConfig config,
                               std::function<TournamentConfig()> read_config, bool tries_engines)
    : run_(run), config_(std::move(config)), read_config_(std::move(read_config)),
      tries_engines_(tries_engines) {
    publish_state();
}

RequestHandler::~RequestHandler() {
    is_cancelled_ = true;
}

bool RequestHandler::handle_requests() {
    if (pending_ && pending_->admission.wait_for(Seconds(0)) == std::future_status::ready) {
        finish_admission(*std::exchange(pending_, std::nullopt));
    }
    if (const auto now = std::chrono::steady_clock::now(); now - last_look_ >= request_interval) {
        last_look_ = now;
        while (const auto sent = run_.folder.take_request()) {
            handle(*sent);
        }
    }
    return pending_.has_value();
}

void RequestHandler::handle(const RunRequest& sent) {
    using enum OrganiserRequest::Kind;
    bool is_deferred = false;
    bool has_changed_database = false;
    const std::string text = reply_after([&] {
        const OrganiserRequest request = parse_request(sent.text);
        if (request.kind == reinstate || request.kind == reload) {
            start_admission(sent, request);
            is_deferred = true;
            return std::string();
        }
        if (request.kind >= pause) {
            return pause_or_go_on(request.kind);
        }
        std::string events = carry_out(run_.database, request);
        has_changed_database = true;
        run_.coordinator.announce(events);
        return events;
    });
    if (has_changed_database) {
        follow_database(run_.jobs.contestants());
    }
    if (!is_deferred) {
        reply(sent, text);
    }
}

std::string RequestHandler::pause_or_go_on(OrganiserRequest::Kind kind) {
    std::string event = "Went on after the pause.";
    if (kind != OrganiserRequest::Kind::go_on) {
        event = run_.coordinator.pause(kind == OrganiserRequest::Kind::pause_after_games)
                    ? "Paused: each game waits after its present move."
                    : "Paused: running games finish, and no others start.";
    } else if (!run_.coordinator.is_paused()) {
        throw UsageError("the run is not paused");
    }
    save_event(run_.database, event);
    run_.coordinator.announce(event);
    if (kind == OrganiserRequest::Kind::go_on) {
        run_.coordinator.go_on();
    }
    publish_state();
    return event;
}

void RequestHandler::start_admission(const RunRequest& sent, const OrganiserRequest& request) {
    if (pending_) {
        throw UsageError(
            "the run is still building or trying engines; try again when that is done");
    }
    if (request.kind == OrganiserRequest::Kind::reload && !read_config_) {
        throw UsageError("this run was not started from a tournament's file");
    }
    RunningField field{config_, load_state(run_.database), {}, tries_engines_};
    for (const auto& [player, contestant] : run_.jobs.contestants()) {
        if (!run_.dispatcher.is_suspended(player)) {
            field.playing.insert(player);
        }
    }
    auto prepare = [this, request, field = std::move(field), path = run_.database.path()] {
        const StopRequest stop_request = [this] {
            return is_cancelled_ ? Interrupts::Request::stop_now : Interrupts::Request::none;
        };
        return request.kind == OrganiserRequest::Kind::reload
                   ? admit_changed_config(field, read_config_(), path, stop_request)
                   : admit_withdrawn_player(field, request.name, path, stop_request);
    };
    pending_ = {sent, request, std::async(std::launch::async, std::move(prepare))};
}

/// Returns the text of the event, if anything has changed.
std::string RequestHandler::save_admission(const Admission& admission,
                                           const OrganiserRequest& request) {
    std::string event;
    run_.database.transact([&](SQLite::Database&) {
        // Games and withdrawals may have been stored since the engines were prepared.
        TournamentState state = load_state(run_.database);
        Enrolment enrolment;
        if (request.kind == OrganiserRequest::Kind::reinstate) {
            event = carry_out(run_.database, request);
            state = load_state(run_.database);
        } else if (const auto changes = describe_admission(admission, state); !changes.empty()) {
            event = fmt::format("Took in the changed file: {}.", fmt::join(changes, "; "));
            enrolment.events.push_back(event);
        }
        state.rules = admission.config.rules;
        // So may what has been learnt of the inputs of the engines that are playing.
        std::vector<StoredPlayer> players = admission.players;
        for (PlayerId id = 0; id < std::ssize(state.players); ++id) {
            if (!admission.newcomers.contains(id)) {
                players[id].version = state.players[id].version;
            }
        }
        state.players = std::move(players);
        state.ledger.player_count = static_cast<int>(state.players.size());
        state.ledger.change_lineup(admission.lineup);
        save_enrolment(run_.database, state, enrolment);
        for (const auto& [player, failure] : admission.newcomers) {
            save_start_failure(run_.database, player, to_valid_utf8(failure));
        }
    });
    return event;
}

void RequestHandler::finish_admission(PendingAdmission pending) {
    std::optional<Admission> saved;
    const std::string text = reply_after([&] {
        Admission admission = pending.admission.get();
        const std::string event = save_admission(admission, pending.request);
        std::vector<std::string> lines = admission.notices;
        for (const auto& [player, failure] : admission.newcomers) {
            if (!failure.empty()) {
                lines.push_back(fmt::format("Warning: the engine {} cannot play: {}",
                                            in_quotes(admission.players[player].name), failure));
            }
        }
        lines.push_back(event.empty() ? "The file has no new engines or games." : event);
        run_.coordinator.announce(lines.back());
        saved = std::move(admission);
        return fmt::format("{}", fmt::join(lines, "\n"));
    });
    if (saved) {
        config_.rules = saved->config.rules;
        config_.players = saved->config.players;
        config_.time = saved->config.time;
        allow_more_descriptors(saved->newcomers.size() * config_.concurrency *
                               Process::descriptors);
        std::vector<FailedEngine> failed;
        for (const auto& [player, failure] : saved->newcomers) {
            run_.coordinator.end_suspension(player);
            if (!failure.empty()) {
                failed.push_back({player, saved->players[player].name, "could not be started"});
            }
        }
        follow_database(std::move(saved->contestants), failed);
    }
    reply(pending.sent, text);
}

void RequestHandler::follow_database(std::map<PlayerId, Contestant> contestants,
                                     const std::vector<FailedEngine>& failed) {
    TournamentState state = load_state(run_.database);
    // A game that an engine finishes after it has left does not count.
    std::erase_if(contestants,
                  [&](const auto& entry) { return !state.ledger.is_active(entry.first); });
    run_.jobs.change(config_.rules, std::move(contestants));
    run_.coordinator.reload(std::move(state), failed);
}

void RequestHandler::publish_state() const {
    run_.folder.publish(RunState{.games_before = run_.schedule.games_played(),
                                 .is_paused = run_.coordinator.is_paused()});
}

void RequestHandler::reply(const RunRequest& sent, const std::string& text) {
    try {
        run_.folder.reply(sent, text);
    } catch (const Error& error) {
        run_.coordinator.announce(std::string("Warning: a command got no answer: ") + error.what());
    }
}

} // namespace hexarena
