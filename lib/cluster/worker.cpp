#include "lib/cluster/worker.hpp"

#include <cstdlib>
#include <list>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "lib/cluster/memory_kills.hpp"
#include "lib/cluster/pace.hpp"
#include "lib/cluster/spool.hpp"
#include "lib/cluster/suspensions.hpp"
#include "lib/job/engine_cache.hpp"
#include "lib/job/job_json.hpp"
#include "lib/job/local_executor.hpp"
#include "lib/os/host.hpp"
#include "lib/os/interrupts.hpp"

namespace hexarena {
namespace {

constexpr Seconds quarantine{3};
constexpr Seconds worker_tick{0.1};

std::string node_name() {
    const char* name = std::getenv("SLURMD_NODENAME");
    return name != nullptr && *name != '\0' ? name : host_name();
}

bool is_proven(const GameOutcome& outcome) {
    return outcome.played && outcome.played->result &&
           outcome.played->result->reason == Reason::connection;
}

class BatchWorker {
public:
    BatchWorker(Spool spool, TaskId task, int games_at_once, const StopRequest& stop_request)
        : spool_(std::move(spool)), task_(std::move(task)), games_at_once_(games_at_once),
          stop_request_(stop_request) {}

    void run() {
        std::vector<GameJob> jobs = read_jobs();
        LocalExecutor executor({.concurrency = games_at_once_, .engines = EngineCache::capacity});
        executor.submit(std::move(jobs));
        while (!unfinished_.empty() || !held_.empty()) {
            hold(executor.collect(worker_tick));
            // Judged before the signals are read, in case we are stopped in between.
            std::list<Held> released = release();
            const bool must_stop = stop_request_() != Interrupts::Request::none;
            note_disturbances(released);
            for (Held& held : released) {
                if (!must_stop || is_proven(held.outcome)) {
                    publish(std::move(held.outcome));
                }
            }
            if (must_stop || (!released.empty() && !spool_.has_batch(task_))) {
                break;
            }
        }
    }

private:
    struct Held {
        GameOutcome outcome;
        Pace release;
    };

    std::vector<GameJob> read_jobs() {
        std::vector<GameJob> jobs;
        for (const std::string& line : spool_.read_batch(task_)) {
            jobs.push_back(parse_job(line));
            unfinished_.insert(jobs.back().game);
            fingerprints_[jobs.back().game] = job_fingerprint(line);
        }
        return jobs;
    }

    void hold(std::vector<GameOutcome> outcomes) {
        for (GameOutcome& outcome : outcomes) {
            unfinished_.erase(outcome.game);
            Held& held = held_.emplace_back(Held{std::move(outcome)});
            held.release.rest(is_proven(held.outcome) ? Seconds(0) : quarantine);
        }
    }

    std::list<Held> release() {
        std::list<Held> released;
        for (auto held = held_.begin(); held != held_.end();) {
            if (const auto current = held++; current->release.is_due()) {
                released.splice(released.end(), held_, current);
            }
        }
        return released;
    }

    void note_disturbances(const std::list<Held>& released) {
        const bool was_suspended = suspensions_.happened();
        const bool lacked_memory = memory_kills_.happened();
        if (!was_suspended && !lacked_memory) {
            return;
        }
        const char* cause = lacked_memory ? "its task ran out of memory" : "its task was suspended";
        for (const std::list<Held>* list : {&released, &std::as_const(held_)}) {
            for (const Held& held : *list) {
                disturbed_[held.outcome.game] = cause;
            }
        }
        // Games are begun in order.
        auto game = unfinished_.begin();
        for (int count = 0; count < games_at_once_ && game != unfinished_.end(); ++count) {
            disturbed_[*game++] = cause;
        }
    }

    void publish(GameOutcome outcome) const {
        if (const auto found = disturbed_.find(outcome.game);
            outcome.culprit && found != disturbed_.end()) {
            outcome.played.reset();
            outcome.culprit.reset();
            outcome.void_cause = fmt::format("an engine failed when {}", found->second);
        }
        outcome.host = node_;
        spool_.publish({task_, outcome.game, fingerprints_.at(outcome.game)}, outcome);
    }

    Spool spool_;
    TaskId task_;
    int games_at_once_;
    const StopRequest& stop_request_;
    std::string node_ = node_name();
    Suspensions suspensions_;
    MemoryKills memory_kills_;
    std::map<GameId, std::uint64_t> fingerprints_;
    std::set<GameId> unfinished_;
    std::list<Held> held_;
    std::map<GameId, const char*> disturbed_;
};

} // namespace

void play_batch(const std::filesystem::path& batch, int games_at_once,
                const StopRequest& stop_request) {
    auto [spool, task] = Spool::around(batch);
    BatchWorker(std::move(spool), std::move(task), games_at_once, stop_request).run();
}

} // namespace hexarena
