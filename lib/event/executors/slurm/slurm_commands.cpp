#include "lib/event/executors/slurm/slurm_commands.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <unistd.h>
#include <utility>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/process/process.hpp"

namespace hexarena {
namespace {

constexpr Seconds slurm_command_limit{120};
constexpr int default_array_limit = 1001;

using Phrases = std::initializer_list<std::string_view>;

bool mentions(std::string_view text, Phrases phrases) {
    return std::ranges::any_of(phrases,
                               [&](auto phrase) { return text.find(phrase) != text.npos; });
}

/// Whether a variable would hide our tasks from us, or change how they are submitted.
bool must_be_unset(std::string_view name) {
    return name.starts_with("SQUEUE_") || name.starts_with("SCANCEL_") ||
           name.starts_with("SCONTROL_") || name.starts_with("SLURM_ARRAY_") ||
           is_one_of(name, {"SBATCH_ARRAY_INX", "SBATCH_CLUSTERS", "SBATCH_WAIT", "SLURM_CLUSTERS",
                            "SLURM_HOSTFILE"});
}

std::string run_slurm(const std::string& program, const std::vector<std::string>& arguments,
                      const std::string& cluster) {
    Launch launch{.arguments = {"env"}, .spares_daemons = true};
    for (char** entry = environ; *entry != nullptr; ++entry) {
        if (const std::string_view name = split(*entry, '=').front(); must_be_unset(name)) {
            launch.arguments.insert(launch.arguments.end(), {"-u", std::string(name)});
        }
    }
    if (!cluster.empty()) {
        // All four commands read this variable, whereas only sbatch reads SBATCH_CLUSTERS.
        launch.arguments.push_back("SLURM_CLUSTERS=" + cluster);
    }
    launch.arguments.push_back(program);
    launch.arguments.insert(launch.arguments.end(), arguments.begin(), arguments.end());
    Completion completion;
    try {
        completion = run_to_end(launch, slurm_command_limit);
    } catch (const Error& error) {
        // Login nodes limit a user's processes, so even starting a command may fail for a while.
        completion.ending = fmt::format("could not be run: {}", error.what());
    }
    if (!completion.succeeded) {
        std::string message = program + ' ' + completion.ending;
        for (const std::string_view line : split(trim(completion.error_tail), '\n')) {
            message += line.empty() ? "" : fmt::format("\n  | {}", line);
        }
        throw SlurmError(message);
    }
    return std::move(completion.output);
}

/// The number that follows `key`, and an equals sign, in scontrol's configuration.
std::optional<int> configured_number(std::string_view text, std::string_view key) {
    const std::size_t place = text.find(key);
    if (place == text.npos) {
        return std::nullopt;
    }
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" =", place + key.size())));
    return parse_number<int>(text.substr(0, text.find_first_not_of("0123456789")));
}

} // namespace

bool QueueEntry::has_ended() const {
    return is_one_of(state,
                     {"BOOT_FAIL", "CANCELLED", "COMPLETED", "COMPLETING", "DEADLINE", "FAILED",
                      "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "SPECIAL_EXIT", "TIMEOUT"}) ||
           mentions(reason, {"requeued held"});
}

bool QueueEntry::is_queued() const {
    return !has_ended() && is_one_of(state, {"PENDING", "CONFIGURING", "REQUEUED", "REQUEUE_FED",
                                             "REQUEUE_HOLD", "RESV_DEL_HOLD"});
}

bool QueueEntry::is_stuck() const {
    return is_queued() &&
           mentions(reason,
                    {"Constraints", "DeadLine", "Invalid", "JobHeld", "JobHoldMaxRequeue",
                     "MaxMemPerLimit", "NeverSatisfied", "NotAllowed", "Partition", "PerJob",
                     "PerNode", "QOSMin", "ReqNodeNotAvail", "ReservationDeleted", "TimeLimit"});
}

bool SlurmError::is_passing() const {
    // Slurm gives no exit status for a cause, so these are parts of the texts in its slurm_errno.c.
    const Phrases of_network{"Unable to contact slurm controller",
                             "Socket timed out",
                             "Zero Bytes were transmitted",
                             "Communication connection failure",
                             "Communication shutdown failure",
                             "Message send failure",
                             "Message receive failure",
                             "Unexpected message received",
                             "Unexpected missing socket",
                             "Header lengths are longer",
                             "Connection ",
                             "Transport endpoint",
                             "Broken pipe",
                             "No route to host",
                             "Network is unreachable"};
    const Phrases of_controller{"standby mode",
                                "shutting down",
                                "Rate limit exceeded",
                                "create job record",
                                "altered now",
                                "temporarily",
                                "and retrying",
                                "MaxJobCount",
                                "nodes are busy",
                                "ports are in use",
                                "submissions disabled",
                                "I/O error writing script",
                                "Unable to connect to database"};
    const Phrases of_command{"did not end within", "was killed", "could not be run"};
    return mentions(what(), of_network) || mentions(what(), of_controller) ||
           mentions(what(), of_command) || may_be_wrong_setup();
}

bool SlurmError::may_be_wrong_setup() const {
    return mentions(what(),
                    {"be reached now", "problem talking to the database", "Munge encode failed",
                     "authentication error", "uthentication credential",
                     "establish a configuration source", "Unable to establish control"});
}

bool SlurmError::exceeds_limit() const {
    return mentions(what(), {"SubmitJob"});
}

bool SlurmError::lacks_nodes() const {
    return mentions(what(), {"node configuration is not available", "node not available"});
}

std::string cluster_from_environment() {
    for (const char* variable : {"SLURM_CLUSTERS", "SBATCH_CLUSTERS"}) {
        if (const char* list = std::getenv(variable); list != nullptr && *list != '\0') {
            const std::string_view first = trim(split(list, ',').front());
            return equals_ignoring_case(first, "all") ? "" : std::string(first);
        }
    }
    return "";
}

int read_array_limit(const std::string& cluster) {
    const std::string text = run_slurm("scontrol", {"show", "config"}, cluster);
    const int size = configured_number(text, "MaxArraySize").value_or(default_array_limit);
    return std::min(size, configured_number(text, "max_array_tasks").value_or(size));
}

SlurmQueue read_queue(const std::string& cluster) {
    return parse_queue(
        run_slurm("squeue",
                  {"--noheader", "--all", "--array", "--states=all",
                   fmt::format("--user={}", ::getuid()), "--format=%j|%F|%K|%T|%N|%r"},
                  cluster));
}

SlurmQueue parse_queue(std::string_view text) {
    SlurmQueue queue;
    for (const std::string_view line : split(text, '\n')) {
        const std::vector<std::string_view> fields = split(line, '|');
        if (fields.size() < 6) {
            continue;
        }
        const auto field = [&](int number) { return std::string(trim(fields[number])); };
        QueueEntry entry{field(1), field(1), field(3), field(4), field(5)};
        // There is no index for a plain job, nor for the part of an array that was cancelled
        // before it ran.
        if (const auto index = parse_number<int>(field(2))) {
            entry.task_id += '_' + field(2);
            queue[{field(0), *index}] = entry;
        } else {
            queue.try_emplace({field(0), 0}, entry);
        }
    }
    return queue;
}

void rehearse_submission(std::vector<std::string> options, const std::string& cluster) {
    options.insert(options.end(), {"--test-only", "--wrap=true"});
    run_slurm("sbatch", options, cluster);
}

std::string submit_job(std::vector<std::string> arguments, const std::string& cluster) {
    arguments.insert(arguments.begin(), "--parsable");
    const std::string text = run_slurm("sbatch", arguments, cluster);
    // A site's wrapper may print lines of its own.
    for (const std::string_view line : split(text, '\n')) {
        if (const auto id = parse_number<unsigned>(trim(split(line, ';').front()))) {
            return std::to_string(*id);
        }
    }
    throw SlurmError(fmt::format("sbatch gave no job number\n  | {}", trim(text)));
}

void cancel_jobs(const std::vector<std::string>& ids, const std::string& cluster) {
    constexpr std::ptrdiff_t most_in_a_call = 2000;
    for (auto first = ids.begin(); first != ids.end();) {
        const auto last = first + std::min(most_in_a_call, ids.end() - first);
        run_slurm("scancel", {first, last}, cluster);
        first = last;
    }
}

} // namespace hexarena
