#include "lib/event/run/organiser_request.hpp"

#include <array>
#include <optional>
#include <string_view>
#include <thread>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/error.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/base/os/deadline.hpp"
#include "lib/event/run/games_played_elsewhere.hpp"
#include "lib/event/run/live_report.hpp"
#include "lib/event/run/organiser.hpp"
#include "lib/event/store/run_folder.hpp"
#include "lib/event/terms/json_conversions.hpp"

namespace hexarena {
namespace {

using RequestKind = OrganiserRequest::Kind;

constexpr std::array<std::string_view, 9> request_kind_names{
    "withdraw", "reinstate",         "replay", "overrule", "enter",
    "pause",    "pause-after-games", "go-on",  "reload"};

/// The first byte of a reply says what the rest is.
constexpr char reply_of_success = '+';
constexpr char reply_of_error = '-';
constexpr char reply_of_usage_error = '?';
constexpr char reply_of_placed_usage_error = ':';

/// The parts of a record that `enter_records` uses.
StoredJson entered_record_json(const GameRecord& record) {
    return {{"board", record.rules.size},
            {"variant", record.rules.variant},
            {"first", record.players[Seat::first]},
            {"second", record.players[Seat::second]},
            {"moves", record.moves},
            {"winner", record.winner()},
            {"reason", record.result.value_or(Result()).reason},
            {"round", record.round},
            {"date", record.date},
            {"name", record.name},
            {"seconds", record.seconds},
            {"evaluations", evaluations_text(record.evaluations)}};
}

GameRecord entered_record_in(const StoredJson& json) {
    GameRecord record;
    json.at("board").get_to(record.rules.size);
    json.at("variant").get_to(record.rules.variant);
    json.at("first").get_to(record.players[Seat::first]);
    json.at("second").get_to(record.players[Seat::second]);
    json.at("moves").get_to(record.moves);
    if (!json.at("winner").is_null()) {
        record.result = Result{json.at("winner").get<Seat>(), json.at("reason").get<Reason>()};
    }
    json.at("round").get_to(record.round);
    json.at("date").get_to(record.date);
    json.at("name").get_to(record.name);
    json.at("seconds").get_to(record.seconds);
    record.evaluations = parse_evaluations(json.at("evaluations").get<std::string>());
    return record;
}

std::string request_text(const OrganiserRequest& request) {
    StoredJson records = StoredJson::array();
    for (const GameRecord& record : request.records) {
        records.push_back(entered_record_json(record));
    }
    return json_text(
        StoredJson{{"kind", request_kind_names[static_cast<std::size_t>(request.kind)]},
                   {"name", request.name},
                   {"terms", name_of(request.terms)},
                   {"game", request.game},
                   {"grounds", request.grounds},
                   {"records", std::move(records)}});
}

std::string text_of_reply(const std::string& reply) {
    std::string text = reply.substr(reply.empty() ? 0 : 1);
    switch (reply[0]) {
    case reply_of_success:
        return text;
    case reply_of_usage_error:
        throw UsageError(text);
    case reply_of_placed_usage_error:
        throw PlacedUsageError(text);
    default:
        throw Error(text);
    }
}

} // namespace

std::string submit(const std::filesystem::path& database, const OrganiserRequest& request,
                   const NoticeSink& notify) {
    // The other writer may be a run that is just beginning or ending, or a command like this one.
    for (const Deadline patience(patience_with_writer);;
         std::this_thread::sleep_for(Seconds(0.05))) {
        if (const auto reply = ask_run(database, request_text(request), notify)) {
            return text_of_reply(*reply);
        }
        try {
            // Only reading leaves an older database as it is.
            const bool needs_run = request.kind >= RequestKind::pause;
            Database open(database, needs_run ? Database::Access::read : Database::Access::write,
                          notify);
            std::string events = carry_out(open, request);
            rewrite_kept_report(open, notify);
            return events;
        } catch (const DatabaseInUse&) {
            if (patience.elapsed() > patience.limit()) {
                throw;
            }
        }
    }
}

std::string carry_out(Database& database, const OrganiserRequest& request) {
    switch (request.kind) {
    case RequestKind::withdraw:
        return withdraw_player(database, request.name, request.terms);
    case RequestKind::reinstate:
        return withdraw_player(database, request.name, true);
    case RequestKind::replay:
        return order_replay(database, request.game, request.grounds);
    case RequestKind::overrule:
        return overrule_game(database, request.game, request.name, request.grounds);
    case RequestKind::enter:
        return fmt::format("{}", fmt::join(enter_records(database, request.records), "\n"));
    default:
        throw UsageError("no run is going on " + database.path().string() +
                         "; hex-tourney run starts or resumes one");
    }
}

OrganiserRequest parse_request(const std::string& text) {
    try {
        const StoredJson json = StoredJson::parse(text);
        const auto word = [&](const char* key) { return json.at(key).get<std::string>(); };
        OrganiserRequest request{
            enumerator_named<RequestKind>(word("kind"), request_kind_names).value(), word("name"),
            enumerator_named<WithdrawalTerms>(word("terms"), withdrawal_term_names).value(),
            json_integer<GameId>(json.at("game")), word("grounds")};
        for (const StoredJson& record : json.at("records")) {
            request.records.push_back(entered_record_in(record));
        }
        return request;
    } catch (const std::exception& error) {
        throw Error(fmt::format(
            "the run, which may be of another version, cannot read the request: {}", error.what()));
    }
}

std::string reply_after(const std::function<std::string()>& work) {
    try {
        return reply_of_success + work();
    } catch (const PlacedUsageError& error) {
        return reply_of_placed_usage_error + std::string(error.what());
    } catch (const UsageError& error) {
        return reply_of_usage_error + std::string(error.what());
    } catch (const Error& error) {
        return reply_of_error + std::string(error.what());
    }
}

} // namespace hexarena
