#pragma once

// The folder DB-run, which lies beside a database while a run is going. Through it other commands
// learn that the run is alive, and ask it to change the database for them, so that there is still
// one writer. It works across a network file system, and for whoever may write to the folder.
//
//   manager       locked by the run; it holds the `RunState`, and its time is the run's heartbeat
//   NAME.request  locked by the command that waits for the reply
//   NAME.taken    the same file, once the run has begun to carry it out
//   NAME.reply

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "lib/base/core/seconds.hpp"
#include "lib/base/messages/diagnostic.hpp"
#include "lib/base/os/descriptor.hpp"

namespace hexarena {

/// What is known only while a run is going.
struct RunState {
    /// When play began, or last went on after a pause, and how many games were stored then.
    std::chrono::system_clock::time_point since = std::chrono::system_clock::now();
    int games_before = 0;
    bool is_paused = false;
};

/// How long a writer waits for another that is not a run, such as an organiser's command.
inline constexpr Seconds patience_with_writer{60};

/// Whether a run holds the database, even if it is still preparing.
bool has_run(const std::filesystem::path& database);

/// The state of the run that is going on a database, if any.
std::optional<RunState> find_run(const std::filesystem::path& database);

/// Tells a run that is going from one that is frozen, as by SIGSTOP, and still holds its lock.
class RunWatch {
public:
    explicit RunWatch(std::filesystem::path database) : database_(std::move(database)) {}

    /// As `find_run`, but nothing for a run whose heartbeat has been silent for some seconds. The
    /// machines' clocks need not agree: a first look at a beat that seems old waits for the next
    /// one, for up to a second.
    std::optional<RunState> look();

private:
    bool hears_heartbeat();

    std::filesystem::path database_;
    std::filesystem::file_time_type beat_;
    Seconds looked_ = -forever;
    Seconds heard_ = -forever;
};

struct RunRequest {
    std::string name;
    std::string text;
};

/// The run's side of the folder. Only the writer of the database may make one. Failures throw
/// `Error`.
class RunFolder {
public:
    /// Replaces any folder that a killed run has left.
    explicit RunFolder(const std::filesystem::path& database);
    RunFolder(const RunFolder&) = delete;
    RunFolder& operator=(const RunFolder&) = delete;
    ~RunFolder();

    /// Without a state, as at first, `find_run` finds nothing, and requests wait.
    void publish(const std::optional<RunState>& state) const;

    /// Takes a request whose sender is still waiting, if there is one.
    std::optional<RunRequest> take_request() const;

    void reply(const RunRequest& request, const std::string& text) const;

private:
    std::filesystem::path path_;
    Descriptor manager_file_;
    std::jthread heartbeat_;
};

/// Throws `UsageError` if a request of this size is too large for a run.
void check_request_size(const std::filesystem::path& database, std::size_t bytes);

/// Sends a request to the run on a database, and waits for the reply. Returns nothing if no run is
/// going, or if it ended without taking the request. Throws `Error` if it ended without replying.
/// `notify` is told of a long wait.
std::optional<std::string> ask_run(const std::filesystem::path& database, const std::string& text,
                                   const NoticeSink& notify);

} // namespace hexarena
