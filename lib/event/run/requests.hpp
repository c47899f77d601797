#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "lib/event/store/entered_records.hpp"

namespace hexarena {

struct WithdrawRequest {
    std::string player;
    WithdrawalTerms terms =
        WithdrawalTerms::stand; ///< For one who is withdrawn already, new terms.
};

struct ReinstateRequest {
    std::string player;
};

/// Sets a game's result aside, or stops a game in progress, so that it is played again.
struct ReplayRequest {
    GameId game = 0;
    std::string grounds;
    std::optional<int> kept_moves; ///< It goes on after so many, with the clocks as they were then.
};

/// Corrects a clock of a game in progress.
struct ClockRequest {
    GameId game = 0;
    std::string player; ///< A name, `first` or `second`.
    ClockOrder order;
    std::string grounds;
};

/// Changes a game's result, and keeps the original.
struct OverruleRequest {
    GameId game = 0;
    std::string winner;  ///< A player's name, `first`, `second`, or `none` for no winner.
    std::string grounds; ///< Must not be empty.
};

/// See `enter_games`.
struct EnterRequest {
    std::vector<OutsideGame> games;
};

struct PauseRequest {
    bool finishes_games = false;
};

struct ResumeRequest {};
struct ReloadRequest {};

/// A command of the organiser. It is carried out on the database itself or, while a run is its
/// writer, by that run. The last three need a run.
using OrganiserRequest =
    std::variant<WithdrawRequest, ReinstateRequest, ReplayRequest, ClockRequest, OverruleRequest,
                 EnterRequest, PauseRequest, ResumeRequest, ReloadRequest>;

/// Has the request carried out, and returns the text of the events recorded. If no run does it,
/// `after_change` is then called. Throws `UsageError` for a request that cannot apply.
std::string submit(const std::filesystem::path& database, const OrganiserRequest& request,
                   const NoticeSink& notify,
                   const std::function<void(Database&)>& after_change = {});

/// A request as it travels to a run, and back. `parse_request` throws `Error` if it cannot be read.
std::string request_text(OrganiserRequest request);
OrganiserRequest parse_request(const std::string& text);

/// Does `work`, and returns the reply that makes `submit` return its text or throw its `Error`.
std::string reply_after(const std::function<std::string()>& work);

} // namespace hexarena
