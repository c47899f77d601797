#include "lib/event/run/requests.hpp"

#include <thread>

#include <fmt/format.h>

#include "lib/base/os/deadline.hpp"
#include "lib/event/run/organiser.hpp"
#include "lib/event/store/run_folder.hpp"
#include "lib/event/terms/json_conversions.hpp"
namespace hexarena {

// nlohmann/json finds these by argument-dependent lookup, which an unnamed namespace would prevent.

/// The parts of a game that `enter_games` uses.
static void to_json(StoredJson& json, const OutsideGame& game) {
    const GameRecord& record = game.record;
    json = {{"board", record.rules.size},
            {"variant", record.rules.variant},
            {"first", record.players[Seat::first]},
            {"second", record.players[Seat::second]},
            {"moves", record.moves},
            {"winner", record.winner()},
            {"reason", record.result.value_or(Result()).reason},
            {"annotations", game.annotations},
            {"source", game.source},
            {"event", record.event},
            {"round", record.round},
            {"date", record.date},
            {"name", record.name},
            {"seconds", record.seconds},
            {"evaluations", evaluations_text(record.evaluations)}};
}

static void from_json(const StoredJson& json, OutsideGame& game) {
    GameRecord& record = game.record;
    json.at("annotations").get_to(game.annotations);
    json.at("source").get_to(game.source);
    json.at("event").get_to(record.event);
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
}

namespace {

/// In the order of the alternatives.
const std::vector<std::string> request_names{"withdraw", "reinstate", "replay", "clock", "overrule",
                                             "enter",    "pause",     "resume", "reload"};

/// The first byte of a reply says what the rest is.
constexpr char reply_of_success = '+';
constexpr char reply_of_error = '-';
constexpr char reply_of_usage_error = '?';
constexpr char reply_of_placed_usage_error = ':';

/// The members of each request, which refer to it.
struct RequestFields {
    template <typename Value>
    static Setting field(std::string_view key, Value& member) {
        return {.key = key, .value = as_stored(member), .stored = true};
    }

    Settings operator()(WithdrawRequest& it) const {
        const std::vector<std::string> terms(withdrawal_term_names.begin(),
                                             withdrawal_term_names.end());
        return {field("player", it.player),
                {.key = "terms", .value = as_choice(it.terms, terms), .stored = true}};
    }
    Settings operator()(ReinstateRequest& it) const { return {field("player", it.player)}; }
    Settings operator()(ReplayRequest& it) const {
        return {field("game", it.game), field("grounds", it.grounds),
                field("kept_moves", it.kept_moves)};
    }
    Settings operator()(ClockRequest& it) const {
        return {field("game", it.game), field("player", it.player),
                field("seconds", it.order.seconds),
                field("is_new_main_time", it.order.is_new_main_time), field("grounds", it.grounds)};
    }
    Settings operator()(OverruleRequest& it) const {
        return {field("game", it.game), field("winner", it.winner), field("grounds", it.grounds)};
    }
    Settings operator()(EnterRequest& it) const { return {field("records", it.games)}; }
    Settings operator()(PauseRequest& it) const {
        return {field("finishes_games", it.finishes_games)};
    }
    Settings operator()(ResumeRequest& /*it*/) const { return {}; }
    Settings operator()(ReloadRequest& /*it*/) const { return {}; }
};

template <std::size_t... Index>
OrganiserRequest empty_request(std::size_t index, std::index_sequence<Index...> /*all*/) {
    return std::array{OrganiserRequest(std::in_place_index<Index>)...}.at(index);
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

template <typename Request>
std::string carry_out_alone(const std::filesystem::path& path, const Request& request,
                            const NoticeSink& notify,
                            const std::function<void(Database&)>& after_change) {
    if constexpr (ChangesDatabase<Request>) {
        Database database(path, Database::Access::write, notify);
        std::string events = carry_out(database, request);
        if (after_change) {
            after_change(database);
        }
        return events;
    } else {
        const Database must_be_ours(path, Database::Access::read, notify);
        throw UsageError("no run is going on " + path.string() +
                         "; hex-tourney run starts or resumes one");
    }
}

/// The text of many games takes far more memory than they do, so it is made only if it can be sent.
std::optional<std::string> ask_any_run(const std::filesystem::path& database,
                                       const OrganiserRequest& request, const NoticeSink& notify) {
    if (!has_run(database)) {
        return std::nullopt;
    }
    if (const auto* entry = std::get_if<EnterRequest>(&request)) {
        constexpr std::size_t least_bytes_of_game = 100;
        check_request_size(database, least_bytes_of_game * entry->games.size());
    }
    return ask_run(database, request_text(request), notify);
}

} // namespace

std::string submit(const std::filesystem::path& database, const OrganiserRequest& request,
                   const NoticeSink& notify, const std::function<void(Database&)>& after_change) {
    // The other writer may be a run that is just beginning or ending, or a command like this one.
    for (const Deadline patience(patience_with_writer);;
         std::this_thread::sleep_for(Seconds(0.05))) {
        if (const auto reply = ask_any_run(database, request, notify)) {
            return text_of_reply(*reply);
        }
        try {
            return std::visit(
                [&](const auto& one) {
                    return carry_out_alone(database, one, notify, after_change);
                },
                request);
        } catch (const DatabaseInUse&) {
            if (patience.elapsed() > patience.limit()) {
                throw;
            }
        }
    }
}

std::string request_text(OrganiserRequest request) {
    StoredJson json = save_settings(std::visit(RequestFields(), request));
    json["request"] = request_names.at(request.index());
    return json_text(json);
}

OrganiserRequest parse_request(const std::string& text) {
    try {
        const StoredJson json = StoredJson::parse(text);
        std::size_t index = 0;
        as_choice(index, request_names).load(json.at("request"));
        OrganiserRequest request =
            empty_request(index, std::make_index_sequence<std::variant_size_v<OrganiserRequest>>());
        load_settings(json, std::visit(RequestFields(), request));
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
