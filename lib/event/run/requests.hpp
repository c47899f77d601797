#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "lib/event/schedule/ledger.hpp"
#include "lib/event/store/database.hpp"
#include "lib/event/terms/game_job.hpp"

namespace hexarena {

struct WithdrawRequest {
    std::string player;
    WithdrawalTerms terms =
        WithdrawalTerms::stand; ///< For one who is withdrawn already, new terms.
};

struct ReinstateRequest {
    std::string player;
};

/// Sets a game's result aside, so that the game is played again.
struct ReplayRequest {
    GameId game = 0;
    std::string grounds;
};

/// Changes a game's result, and keeps the original.
struct OverruleRequest {
    GameId game = 0;
    std::string winner;  ///< A player's name, `first`, `second`, or `none` for no winner.
    std::string grounds; ///< Must not be empty.
};

/// See `enter_records`.
struct EnterRequest {
    std::vector<GameRecord> records;
};

struct PauseRequest {
    bool finishes_games = false;
};

struct ResumeRequest {};
struct ReloadRequest {};

/// A command of the organiser. It is carried out on the database itself or, while a run is its
/// writer, by that run. The last three need a run.
using OrganiserRequest =
    std::variant<WithdrawRequest, ReinstateRequest, ReplayRequest, OverruleRequest, EnterRequest,
                 PauseRequest, ResumeRequest, ReloadRequest>;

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
