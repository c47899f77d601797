#include "lib/event/executors/slurm/worker.hpp"

#include <cstdlib>
#include <ctime>
#include <fstream>
#include <list>
#include <map>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include <fmt/format.h>

#include "lib/base/os/host.hpp"
#include "lib/base/os/memory.hpp"
#include "lib/event/executors/job_json.hpp"
#include "lib/event/executors/local_executor.hpp"
#include "lib/event/executors/slurm/shared_folder.hpp"

namespace hexarena {
namespace {

constexpr Seconds unproven_outcome_delay{3};
constexpr Seconds worker_tick{0.1};
/// Giving up on a batch wastes no game, whereas giving up on an outcome does.
constexpr Seconds batch_read_wait{10};
constexpr Seconds outcome_write_wait{60};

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
        LocalExecutor executor(
            {.concurrency = games_at_once_, .engines = engines_kept_running, .keeps_order = true});
        executor.submit(std::move(jobs));
        while (!unfinished_.empty() || !held_.empty()) {
            hold(executor.collect(worker_tick));
            // The delays are checked before the signals are read, in case the task is suspended in
            // between.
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
        std::chrono::time_point<std::chrono::steady_clock, Seconds> due;
    };

    /// Repeats an action on the shared folder until it does not throw, or the task is over.
    template <typename Action>
    auto retried(Seconds wait, Action action) const {
        for (const Deadline deadline(wait);; std::this_thread::sleep_for(worker_tick)) {
            try {
                return action();
            } catch (const Error&) {
                if (deadline.elapsed() > wait || !spool_.has_batch(task_) ||
                    stop_request_() != Interrupts::Request::none) {
                    throw;
                }
            }
        }
    }

    std::vector<GameJob> read_jobs() {
        std::vector<GameJob> jobs;
        for (const std::string& line :
             retried(batch_read_wait, [this] { return spool_.read_batch(task_); })) {
            jobs.push_back(parse_job(line));
            unfinished_.insert(jobs.back().game);
            fingerprints_[jobs.back().game] = job_fingerprint(line);
        }
        return jobs;
    }

    void hold(std::vector<GameOutcome> outcomes) {
        for (GameOutcome& outcome : outcomes) {
            unfinished_.erase(outcome.game);
            const Seconds delay = is_proven(outcome) ? Seconds(0) : unproven_outcome_delay;
            held_.push_back({std::move(outcome), std::chrono::steady_clock::now() + delay});
        }
    }

    std::list<Held> release() {
        std::list<Held> released;
        for (auto held = held_.begin(); held != held_.end();) {
            if (const auto current = held++; current->due <= std::chrono::steady_clock::now()) {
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
        // Games are begun in order, so the first unfinished ones are those in progress.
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
        const OutcomeLabel label{task_, outcome.game, fingerprints_.at(outcome.game)};
        retried(outcome_write_wait, [&] { spool_.publish(label, outcome); });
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

MemoryKills::MemoryKills(const std::filesystem::path& root) {
    // Its name differs between the two versions of control groups.
    if (const std::filesystem::path group = memory_group(root); !group.empty()) {
        std::error_code unknown;
        counter_ = group / (exists(group / "memory.oom_control", unknown) ? "memory.oom_control"
                                                                          : "memory.events");
    }
    seen_ = count();
}

bool MemoryKills::happened() {
    const std::int64_t before = std::exchange(seen_, count());
    return seen_ > before;
}

std::int64_t MemoryKills::count() const {
    std::ifstream counters(counter_);
    std::string name;
    for (std::int64_t value = 0; counters >> name >> value;) {
        if (name == "oom_kill") {
            return value;
        }
    }
    return seen_;
}

Suspensions::Suspensions() {
    sigemptyset(&watched_);
    sigaddset(&watched_, SIGTSTP);
    sigaddset(&watched_, SIGCONT);
    ::pthread_sigmask(SIG_BLOCK, &watched_, &previous_mask_);
}

Suspensions::~Suspensions() {
    ::pthread_sigmask(SIG_SETMASK, &previous_mask_, nullptr);
}

bool Suspensions::happened() {
    constexpr timespec at_once{};
    bool any = false;
    while (::sigtimedwait(&watched_, nullptr, &at_once) > 0) {
        any = true;
    }
    return any;
}

void play_batch(const std::filesystem::path& batch, int games_at_once,
                const StopRequest& stop_request) {
    auto [spool, task] = Spool::around(batch);
    BatchWorker(std::move(spool), std::move(task), games_at_once, stop_request).run();
}

} // namespace hexarena
