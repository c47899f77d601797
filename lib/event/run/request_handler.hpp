#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/event/run/admission.hpp"
#include "lib/event/run/coordinator.hpp"
#include "lib/event/run/organiser_request.hpp"
#include "lib/event/store/run_folder.hpp"

namespace hexarena {

/// Carries out the organiser's requests during a run, on the coordinator's thread. Only building
/// and trying new engines is done on another, so that games are saved meanwhile.
class RequestHandler {
public:
    /// The parts of the run, which must outlive the handler.
    struct RunParts {
        Database& database;
        const RunFolder& folder;
        const Schedule& schedule;
        const Dispatcher& dispatcher;
        JobMaker& jobs;
        Coordinator& coordinator;
    };

    /// `read_config` returns the configuration as it now is; it is empty if there is no such thing.
    RequestHandler(RunParts run, TournamentConfig config,
                   std::function<TournamentConfig()> read_config, bool tries_engines);
    RequestHandler(const RequestHandler&) = delete;
    RequestHandler& operator=(const RequestHandler&) = delete;
    /// Abandons engines that are being taken in.
    ~RequestHandler();

    /// Answers the requests that have come. Returns whether engines are still being taken in.
    bool handle_requests();

private:
    struct PendingAdmission {
        RunRequest sent;
        OrganiserRequest request;
        std::future<Admission> admission;
    };

    void handle(const RunRequest& sent);
    std::string pause_or_go_on(OrganiserRequest::Kind kind);
    void start_admission(const RunRequest& sent, const OrganiserRequest& request);
    std::string save_admission(const Admission& admission, const OrganiserRequest& request);
    void finish_admission(PendingAdmission pending);
    void follow_database(std::map<PlayerId, Contestant> contestants,
                         const std::vector<FailedEngine>& failed = {});
    void publish_state() const;
    void reply(const RunRequest& sent, const std::string& text);

    RunParts run_;
    TournamentConfig config_;
    std::function<TournamentConfig()> read_config_;
    bool tries_engines_;
    std::chrono::steady_clock::time_point last_look_;
    std::atomic<bool> is_cancelled_ = false;
    std::optional<PendingAdmission> pending_; ///< Last, so that its thread ends first.
};

} // namespace hexarena
