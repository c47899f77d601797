#include "lib/event/store/run_folder.hpp"

#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <fcntl.h>
#include <mutex>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>
#include <vector>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/os/deadline.hpp"
#include "lib/base/os/file.hpp"
#include "lib/base/os/host.hpp"

namespace hexarena {
namespace {

namespace fs = std::filesystem;

constexpr const char* manager_file_name = "manager";

constexpr Seconds heartbeat_interval{0.5};
constexpr Seconds longest_heartbeat_gap{6};

/// It has a thread of its own, since the run's may wait long for a disk or a cluster.
void beat_until_stopped(const std::stop_token& stop, int file) {
    sigset_t all;
    sigfillset(&all);
    ::pthread_sigmask(SIG_BLOCK, &all, nullptr);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    for (std::condition_variable_any sleeper; !stop.stop_requested();) {
        ::futimens(file, nullptr);
        sleeper.wait_for(lock, stop, heartbeat_interval, [] { return false; });
    }
}

fs::path run_folder_of(const fs::path& database) {
    std::error_code unknown;
    return canonical(database, unknown).concat("-run");
}

/// Removes a folder's files of the kinds that runs and their senders make, and then the folder if
/// nothing else is in it. A reply whose sender is still waiting is left for it to remove.
void clear_away(const fs::path& folder) {
    std::error_code ignored;
    for (const fs::path& file :
         std::vector<fs::path>(fs::directory_iterator(folder, ignored), {})) {
        const fs::path kind = file.extension();
        const bool is_ours = kind == ".draft" || kind == ".request" || kind == ".taken" ||
                             kind == ".reply" || file.filename() == manager_file_name;
        const bool is_awaited = is_locked(fs::path(file).replace_extension(".taken"));
        if (is_ours && !is_awaited) {
            remove(file, ignored);
        }
    }
    ::rmdir(folder.c_str());
}

/// Some mounts show one owner for all files, so the folder's is compared with that of a new file.
bool is_own_folder(const fs::path& path, const struct stat& folder) {
    if (folder.st_uid == ::geteuid()) {
        return true;
    }
    const fs::path name = path / (unique_name() + ".draft");
    Descriptor probe(::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    struct stat made{};
    const bool is_own = probe && ::fstat(probe.get(), &made) == 0 && made.st_uid == folder.st_uid;
    probe.close();
    ::unlink(name.c_str());
    return is_own;
}

/// The files of one request, which are removed with this object.
class SentRequest {
public:
    explicit SentRequest(fs::path folder) : folder_(std::move(folder)) {}
    SentRequest(const SentRequest&) = delete;
    SentRequest& operator=(const SentRequest&) = delete;
    ~SentRequest() {
        for (const char* kind : {".draft", ".request", ".taken", ".reply"}) {
            ::unlink(file(kind).c_str());
        }
        ::rmdir(folder_.c_str()); // It is empty only if the run has ended.
    }

    void send(const std::string& text) {
        lock_ = try_to_lock(file(".draft")).value();
        write_all(lock_.get(), text, file(".draft"));
        if (::fsync(lock_.get()) != 0 ||
            ::rename(file(".draft").c_str(), file(".request").c_str()) != 0) {
            throw_system_error("cannot write " + file(".request").string());
        }
    }

    bool has(const char* kind) const { return ::access(file(kind).c_str(), F_OK) == 0; }
    fs::path file(const char* kind) const { return folder_ / (name_ + kind); }

private:
    fs::path folder_;
    std::string name_ = unique_name();
    Descriptor lock_;
};

} // namespace

bool has_run(const fs::path& database) {
    return is_locked(run_folder_of(database) / manager_file_name);
}

std::optional<RunState> find_run(const fs::path& database) {
    const fs::path file = run_folder_of(database) / manager_file_name;
    if (!is_locked(file)) {
        return std::nullopt;
    }
    try {
        const std::string text = read_file(file);
        const std::vector<std::string_view> words = split_words(text);
        if (words.size() != 3) {
            return std::nullopt;
        }
        const auto number = [&](int index) {
            return parse_number<std::int64_t>(words[index]).value_or(0);
        };
        return RunState{std::chrono::system_clock::time_point(std::chrono::milliseconds(number(0))),
                        static_cast<int>(number(1)), number(2) != 0};
    } catch (const Error&) {
        return std::nullopt; // The run has just ended.
    }
}

std::optional<RunState> RunWatch::look() {
    const std::optional<RunState> run = find_run(database_);
    return run && hears_heartbeat() ? run : std::nullopt;
}

bool RunWatch::hears_heartbeat() {
    const fs::path file = run_folder_of(database_) / manager_file_name;
    const auto last_beat = [&] {
        // Opening a file makes a network file system forget the time that it has cached.
        const Descriptor opened(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
        std::error_code gone;
        return last_write_time(file, gone);
    };
    const bool is_first_look = steady_now() - looked_ > longest_heartbeat_gap;
    const fs::file_time_type before = std::exchange(beat_, last_beat());
    const auto now = fs::file_time_type::clock::now();
    const bool is_recent =
        beat_ > now - longest_heartbeat_gap && beat_ < now + longest_heartbeat_gap;
    if (!is_recent && is_first_look) {
        std::this_thread::sleep_for(2 * heartbeat_interval);
        if (last_beat() != beat_) {
            heard_ = steady_now();
        }
    } else if (!is_first_look && beat_ != before) {
        heard_ = looked_;
    }
    looked_ = steady_now();
    return is_recent || looked_ - heard_ < longest_heartbeat_gap;
}

RunFolder::RunFolder(const fs::path& database) : path_(run_folder_of(database)) {
    clear_away(path_);
    std::error_code cause;
    create_directory(path_, cause);
    struct stat folder{};
    if (cause || ::lstat(path_.c_str(), &folder) != 0 || !is_own_folder(path_, folder)) {
        // In a folder such as /tmp, its owner could send requests without being allowed to.
        throw Error(fmt::format("cannot make the folder {}: {}", path_.string(),
                                cause ? cause.message() : "it belongs to another user"));
    }
    auto file = try_to_lock(path_ / manager_file_name);
    if (!file) {
        throw Error(path_.string() + " is in use by another hex-tourney");
    }
    manager_file_ = std::move(*file);
    heartbeat_ = std::jthread(beat_until_stopped, manager_file_.get());
}

RunFolder::~RunFolder() {
    clear_away(path_);
}

void RunFolder::publish(const std::optional<RunState>& state) const {
    // Its length never changes, so it is replaced in one write.
    const std::string text = fmt::format(
        "{:39}\n", state
                       ? fmt::format("{} {} {:d}",
                                     state->since.time_since_epoch() / std::chrono::milliseconds(1),
                                     state->games_before, state->is_paused)
                       : "");
    ::lseek(manager_file_.get(), 0, SEEK_SET);
    write_all(manager_file_.get(), text, path_ / manager_file_name);
}

std::optional<RunRequest> RunFolder::take_request() const {
    std::error_code gone;
    for (const fs::path& file : std::vector<fs::path>(fs::directory_iterator(path_, gone), {})) {
        if (file.extension() != ".request") {
            continue;
        }
        const fs::path taken = fs::path(file).replace_extension(".taken");
        if (!is_locked(file)) {
            remove(file, gone);
        } else if (::rename(file.c_str(), taken.c_str()) == 0) {
            return RunRequest{file.stem(), read_file(taken)};
        }
    }
    return std::nullopt;
}

void RunFolder::reply(const RunRequest& request, const std::string& text) const {
    write_file(path_ / (request.name + ".reply"), text);
}

void check_request_size(const fs::path& database, std::size_t bytes) {
    // The run holds a request in memory, and stores no game while it carries it out.
    if (constexpr std::size_t most_mebibytes = 4; bytes > most_mebibytes << 20) {
        throw UsageError(fmt::format("the run on {} takes requests of at most {} MiB; enter fewer "
                                     "games at a time, or enter them after the run",
                                     database.string(), most_mebibytes));
    }
}

std::optional<std::string> ask_run(const fs::path& database, const std::string& text,
                                   const NoticeSink& notify) {
    const fs::path folder = run_folder_of(database);
    const auto is_alive = [&] { return has_run(database); };
    if (!is_alive()) {
        return std::nullopt;
    }
    check_request_size(database, text.size());
    SentRequest request(folder);
    try {
        request.send(text);
    } catch (const Error&) {
        if (is_alive()) {
            throw;
        }
    }
    const Deadline long_wait(Seconds(2));
    bool has_notified = !notify;
    while (!request.has(".reply") && is_alive() &&
           (request.has(".request") || request.has(".taken"))) {
        if (long_wait.elapsed() > long_wait.limit() && !std::exchange(has_notified, true)) {
            notify("Waiting for the run to answer...");
        }
        std::this_thread::sleep_for(Seconds(0.02));
    }
    if (request.has(".reply")) {
        return read_file(request.file(".reply"));
    }
    if (request.has(".taken")) {
        throw Error("the run ended before it answered; the events that hex-tourney status lists "
                    "show whether the change was made");
    }
    return std::nullopt;
}

} // namespace hexarena
