#include "lib/job/job_json.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/core/enum_words.hpp"
#include "lib/hex/rules.hpp"

namespace hexarena {
namespace {

using Json = nlohmann::json;

constexpr int job_format_version = 1;

template <typename Value>
Value known(std::optional<Value> value, const Json& text) {
    if (!value) {
        throw Error("unknown value " + text.dump());
    }
    return *value;
}

/// Reads a string with one of the library's `parse_` functions.
template <typename Parser>
auto parsed(const Json& text, Parser parse) {
    return known(parse(text.get_ref<const std::string&>()), text);
}

template <typename Value>
Json nullable(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

template <typename Value>
std::optional<Value> optional_from(const Json& value) {
    return value.is_null() ? std::nullopt : std::optional(value.get<Value>());
}

template <typename Enum>
std::optional<Enum> optional_enum(const Json& number, const std::vector<std::string>& names) {
    return number.is_null()
               ? std::nullopt
               : enumerator_named<Enum>(names.at(json_integer<std::size_t>(number)), names);
}

Json seat_json(const GameJob& job, Seat seat) {
    const Entrant& entrant = job.entrants[seat];
    const EngineSpec& engine = entrant.engine;
    const DialectOverride& dialect = engine.dialect;
    const auto& timeout = job.terms.move_timeout[seat];
    return {{"name", engine.name},
            {"command", engine.launch.arguments},
            {"folder", engine.launch.folder.string()},
            {"environment", engine.launch.environment},
            {"memory", engine.launch.memory_megabytes},
            {"setup", engine.setup},
            {"dialect",
             {nullable(dialect.base), nullable(dialect.grid), nullable(dialect.swap),
              nullable(dialect.clock), nullable(dialect.pipeline)}},
            {"start_timeout", engine.start_timeout.count()},
            {"human", entrant.human},
            {"restart", entrant.restart},
            {"sha256", entrant.sha256},
            {"time", to_string(job.terms.time[seat])},
            {"move_timeout", timeout ? Json(timeout->count()) : Json()}};
}

void read_seat(const Json& json, Seat seat, GameJob& job) {
    const Json& dialect = json.at("dialect");
    job.entrants[seat] = {
        .engine = {.name = json.at("name"),
                   .launch = {.arguments = json.at("command"),
                              .folder = json.at("folder").get<std::string>(),
                              .environment = json.at("environment"),
                              .memory_megabytes = json_integer<int>(json.at("memory"))},
                   .setup = json.at("setup"),
                   .dialect = {optional_from<std::string>(dialect.at(0)),
                               optional_enum<CellGrid>(dialect.at(1), cell_grid_names()),
                               optional_enum<SwapHabit>(dialect.at(2), swap_habit_names()),
                               optional_enum<ClockStyle>(dialect.at(3), clock_style_names()),
                               optional_from<bool>(dialect.at(4))},
                   .start_timeout = Seconds(json.at("start_timeout").get<double>())},
        .human = json.at("human"),
        .restart = json.at("restart"),
        .sha256 = json.at("sha256")};
    if (!job.entrants[seat].human && job.entrants[seat].engine.launch.arguments.empty()) {
        throw Error("an engine has no command");
    }
    job.terms.time[seat] = parse_time_control(json.at("time").get<std::string>());
    if (const auto timeout = optional_from<double>(json.at("move_timeout"))) {
        job.terms.move_timeout[seat] = Seconds(*timeout);
    }
}

PlayedGame read_played(const Json& json) {
    PlayedGame played{.moves = parse_moves(json.at("moves").get_ref<const std::string&>()),
                      .seconds = json.at("seconds"),
                      .detail = json.at("detail")};
    if (json.contains("winner")) {
        played.result =
            Result{parsed(json.at("winner"), parse_seat), parsed(json.at("reason"), parse_reason)};
    }
    return played;
}

std::string versioned_line(Json json) {
    json["version"] = job_format_version;
    return json_text(json) + '\n';
}

template <typename Reader>
auto read_versioned(std::string_view line, std::string_view what, Reader read) {
    try {
        const Json json = Json::parse(line);
        if (const int version = json_integer<int>(json.at("version"));
            version != job_format_version) {
            throw Error(fmt::format("its version is {}, and this Hexarena reads version {}",
                                    version, job_format_version));
        }
        return read(json);
    } catch (const std::exception& error) {
        throw Error(fmt::format("unreadable {}: {}", what, error.what()));
    }
}

} // namespace

std::string to_json_line(const GameJob& job) {
    const GameTerms& terms = job.terms;
    return versioned_line({{"game", job.game},
                           {"board", to_string(terms.rules.size)},
                           {"swap", terms.rules.swap},
                           {"variant", to_string(terms.rules.variant)},
                           {"opening", to_string(terms.opening)},
                           {"margin", terms.margin.count()},
                           {"pass", name_of(terms.pass)},
                           {"first", seat_json(job, Seat::first)},
                           {"second", seat_json(job, Seat::second)},
                           {"seed", job.seed},
                           {"adjudicate", job.adjudicate},
                           {"keep_transcript", job.keep_transcript}});
}

std::string to_json_line(const GameOutcome& outcome) {
    Json json{{"game", outcome.game},
              {"void_cause", outcome.void_cause},
              {"transcript", outcome.transcript},
              {"error_tail", outcome.error_tail},
              {"host", outcome.host}};
    if (outcome.stray_text != PerSeat<std::string>()) {
        json["stray_text"] = outcome.stray_text.values;
    }
    if (outcome.culprit) {
        json["culprit"] = name_of(*outcome.culprit);
    }
    if (const auto& played = outcome.played) {
        json["played"] = {{"moves", to_string(played->moves)},
                          {"seconds", played->seconds},
                          {"detail", played->detail}};
        if (played->result) {
            json["played"]["winner"] = name_of(played->result->winner);
            json["played"]["reason"] = name_of(played->result->reason);
        }
    }
    return versioned_line(std::move(json));
}

GameJob parse_job(std::string_view line) {
    return read_versioned(line, "job", [](const Json& json) {
        GameJob job{.game = json_integer<GameId>(json.at("game")),
                    .terms = {.rules = {.size = parsed(json.at("board"), parse_board_size),
                                        .swap = json.at("swap"),
                                        .variant = parsed(json.at("variant"), parse_variant)},
                              .opening = parse_moves(json.at("opening").get<std::string>()),
                              .margin = Seconds(json.at("margin").get<double>()),
                              .pass = parsed(json.at("pass"), parse_pass_policy)},
                    .seed = json_integer<std::uint64_t>(json.at("seed")),
                    .adjudicate = json.at("adjudicate"),
                    .keep_transcript = json.at("keep_transcript")};
        read_seat(json.at("first"), Seat::first, job);
        read_seat(json.at("second"), Seat::second, job);
        return job;
    });
}

GameOutcome parse_outcome(std::string_view line) {
    return read_versioned(line, "outcome", [](const Json& json) {
        GameOutcome outcome{.game = json_integer<GameId>(json.at("game")),
                            .void_cause = json.at("void_cause"),
                            .transcript = json.at("transcript"),
                            .error_tail = json.at("error_tail"),
                            .host = json.at("host")};
        if (json.contains("culprit")) {
            outcome.culprit = parsed(json.at("culprit"), parse_seat);
        }
        if (json.contains("stray_text")) {
            outcome.stray_text.values = json.at("stray_text");
        }
        if (json.contains("played")) {
            outcome.played = read_played(json.at("played"));
        }
        return outcome;
    });
}

} // namespace hexarena
