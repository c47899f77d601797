#pragma once

// A command of the organiser as a value, which is carried out on the database itself or, while a
// run is its writer, by that run.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "lib/event/store/state.hpp"
#include "lib/game/record/game_record.hpp"

namespace hexarena {

struct OrganiserRequest {
    enum class Kind : std::uint8_t {
        withdraw,
        reinstate,
        replay,
        overrule,
        enter,
        // These need a run.
        pause,
        pause_after_games,
        go_on,
        reload,
    };

    Kind kind = Kind::withdraw;
    std::string name; ///< The player to withdraw or reinstate, or the winner of a ruling.
    WithdrawalTerms terms = WithdrawalTerms::stand;
    GameId game = 0;
    std::string grounds;
    std::vector<GameRecord> records; ///< The games to enter.
};

/// Has the request carried out, and returns the text of the events recorded. Without a run, it also
/// rewrites the report that the last run kept. Throws `UsageError` for a request that cannot apply.
std::string submit(const std::filesystem::path& database, const OrganiserRequest& request,
                   const NoticeSink& notify);

/// Makes the change, as lib/event/run/organiser.hpp and `enter_records` describe. Throws
/// `UsageError` for the kinds that need a run.
std::string carry_out(Database& database, const OrganiserRequest& request);

// For the run.

/// Reads what `submit` has sent. Throws `Error` if it cannot.
OrganiserRequest parse_request(const std::string& text);

/// Does `work`, and returns the reply that makes `submit` return its text or throw its `Error`.
std::string reply_after(const std::function<std::string()>& work);

} // namespace hexarena
