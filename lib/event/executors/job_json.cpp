#include "lib/event/executors/job_json.hpp"

#include <algorithm>
#include <cstddef>
#include <exception>

#include <fmt/format.h>

#include "lib/event/config/engine_settings.hpp"
#include "lib/event/terms/json_conversions.hpp"

// Keys are written in alphabetical order, as in every release, because a cluster's shared folder
// recognises a job by the hash of its line.

namespace hexarena {
namespace {

/// Raise it when a job gains a key, so that no worker ignores that. Jobs of the version 1 differ
/// only in this number.
constexpr int job_version = 2;
constexpr int outcome_version = 1;

/// All of a job but its seats, and the progress that stays on this machine.
Settings job_settings(GameJob& job) {
    GameTerms& terms = job.terms;
    const auto row = [](std::string_view key, auto& member, bool is_stored = true) {
        return Setting{.key = key, .value = as_stored(member), .stored = is_stored};
    };
    Settings settings = referee_settings(job);
    *std::ranges::find(settings, "adjudicate", &Setting::key) = row("adjudicate", job.adjudicate);
    settings.insert(settings.end(),
                    {row("board", terms.rules.size), row("swap", terms.rules.swap),
                     row("variant", terms.rules.variant), row("opening", terms.opening),
                     row("margin", terms.margin), row("pass", terms.pass),
                     row("evaluations", terms.evaluations, terms.evaluations),
                     row("game", job.game), row("seed", job.seed),
                     row("keep_transcript", job.keep_transcript)});
    return settings;
}

/// Has room for the keys, because an ordered object copies all its values whenever it grows.
StoredJson empty_object() {
    constexpr std::size_t room = 16;
    StoredJson object = StoredJson::object();
    object.get_ref<StoredJson::object_t&>().reserve(room);
    return object;
}

StoredJson with_sorted_keys(StoredJson object) {
    std::map<std::string_view, StoredJson*> members;
    for (auto& [key, value] : object.get_ref<StoredJson::object_t&>()) {
        members[key] = &value;
    }
    StoredJson::object_t sorted;
    sorted.reserve(members.size());
    for (const auto& [key, value] : members) {
        sorted.emplace_back(key, std::move(*value));
    }
    return sorted;
}

void read_seat(const StoredJson& json, Seat seat, GameJob& job) {
    PlayerConfig player;
    load_settings(json, engine_settings(player));
    if (!player.entrant.human && player.entrant.engine.launch.arguments.empty()) {
        throw Error("an engine has no command");
    }
    job.entrants[seat] = std::move(player.entrant);
    json.at("time").get_to(job.terms.time[seat]);
    json.at("move_timeout").get_to(job.terms.move_timeout[seat]);
}

template <typename Value>
Value parse_line(std::string_view line, std::string_view what) {
    try {
        const StoredJson json = StoredJson::parse(line);
        if (const int version = json_integer<int>(json.at("version"));
            version < 1 || version > job_version) {
            throw Error(fmt::format("its version is {}, and this Hexarena reads up to version {}",
                                    version, job_version));
        }
        return json.get<Value>();
    } catch (const std::exception& error) {
        throw Error(fmt::format("unreadable {}: {}", what, error.what()));
    }
}

} // namespace

// nlohmann/json finds these by argument-dependent lookup, which an unnamed namespace would prevent.

static void from_json(const StoredJson& json, GameJob& job) {
    load_settings(json, job_settings(job));
    read_seat(json.at("first"), Seat::first, job);
    read_seat(json.at("second"), Seat::second, job);
}

static void to_json(StoredJson& json, const PlayedGame& played) {
    json = empty_object();
    json["detail"] = played.detail;
    if (!played.evaluations.empty()) {
        json["evaluations"] = evaluations_text(played.evaluations);
    }
    json["moves"] = played.moves;
    if (played.result) {
        json["reason"] = played.result->reason;
    }
    json["seconds"] = played.seconds;
    if (played.result) {
        json["winner"] = played.result->winner;
    }
}

static void from_json(const StoredJson& json, PlayedGame& played) {
    json.at("moves").get_to(played.moves);
    json.at("seconds").get_to(played.seconds);
    json.at("detail").get_to(played.detail);
    played.evaluations = parse_evaluations(json.value("evaluations", ""));
    if (json.contains("winner")) {
        played.result = Result{json.at("winner").get<Seat>(), json.at("reason").get<Reason>()};
    }
}

static void to_json(StoredJson& json, const ResourceUse& usage) {
    json = StoredJson::array({usage.processor, usage.peak_kilobytes});
}

static void from_json(const StoredJson& json, ResourceUse& usage) {
    json.at(0).get_to(usage.processor);
    usage.peak_kilobytes = json_integer<std::int64_t>(json.at(1));
}

static void to_json(StoredJson& json, const Disconnection& drop) {
    json = StoredJson::array({drop.seat, drop.moves, drop.cause});
}

static void from_json(const StoredJson& json, Disconnection& drop) {
    drop = {json.at(0).get<Seat>(), json_integer<int>(json.at(1)), json.at(2).get<std::string>()};
}

static void to_json(StoredJson& json, const GameOutcome& outcome) {
    json = empty_object();
    if (outcome.culprit) {
        json["culprit"] = *outcome.culprit;
    }
    if (!outcome.disconnections.empty()) {
        json["disconnections"] = outcome.disconnections;
    }
    json["error_tail"] = outcome.error_tail;
    json["game"] = outcome.game;
    json["host"] = outcome.host;
    if (outcome.kept_errors != PerSeat<std::string>()) {
        json["kept_errors"] = outcome.kept_errors.values;
    }
    if (outcome.played) {
        json["played"] = *outcome.played;
    }
    if (outcome.stray_text != PerSeat<std::string>()) {
        json["stray_text"] = outcome.stray_text.values;
    }
    json["transcript"] = outcome.transcript;
    if (outcome.usage[Seat::first] || outcome.usage[Seat::second]) {
        json["usage"] = outcome.usage.values;
    }
    json["version"] = outcome_version;
    json["void_cause"] = outcome.void_cause;
}

static void from_json(const StoredJson& json, GameOutcome& outcome) {
    outcome.game = json_integer<GameId>(json.at("game"));
    json.at("void_cause").get_to(outcome.void_cause);
    json.at("transcript").get_to(outcome.transcript);
    json.at("error_tail").get_to(outcome.error_tail);
    json.at("host").get_to(outcome.host);
    if (json.contains("stray_text")) {
        json.at("stray_text").get_to(outcome.stray_text.values);
    }
    if (json.contains("kept_errors")) {
        json.at("kept_errors").get_to(outcome.kept_errors.values);
    }
    if (json.contains("disconnections")) {
        json.at("disconnections").get_to(outcome.disconnections);
    }
    if (json.contains("usage")) {
        json.at("usage").get_to(outcome.usage.values);
    }
    if (json.contains("culprit")) {
        outcome.culprit = json.at("culprit").get<Seat>();
    }
    if (json.contains("played")) {
        outcome.played = json.at("played").get<PlayedGame>();
    }
}

struct JobWriter::ConvertedEntrant {
    Entrant entrant;
    StoredJson json; ///< Its settings, and places for a seat's part of the terms.
};

const JobWriter::ConvertedEntrant& JobWriter::converted(const Entrant& entrant) {
    auto& known = entrants_[entrant.engine.name];
    if (!known || known->entrant != entrant) {
        PlayerConfig player{.entrant = entrant};
        StoredJson json = save_settings(engine_settings(player));
        json["time"] = nullptr;
        json["move_timeout"] = nullptr;
        known = std::make_shared<ConvertedEntrant>(
            ConvertedEntrant{entrant, with_sorted_keys(std::move(json))});
    }
    return *known;
}

struct JobWriter::BoundJob {
    explicit BoundJob(GameJob first) : job(std::move(first)) {}

    GameJob job;
    Settings settings = job_settings(job);
};

std::string JobWriter::line(const GameJob& job) {
    // The table takes longer to make than the line, and only these decide which rows it stores.
    if (!last_ || !last_->job.RefereeRules::operator==(job) ||
        last_->job.terms.evaluations != job.terms.evaluations) {
        last_ = std::make_shared<BoundJob>(job);
    }
    last_->job = job;
    StoredJson json = save_settings(last_->settings);
    for (const Seat seat : both_seats) {
        StoredJson& player = json[std::string(name_of(seat))] = converted(job.entrants[seat]).json;
        player["time"] = job.terms.time[seat];
        player["move_timeout"] = job.terms.move_timeout[seat];
    }
    json["version"] = job_version;
    return json_text(with_sorted_keys(std::move(json))) + '\n';
}

std::string as_version_1(std::string line) {
    line[line.rfind('}') - 1] = '1'; // "version" is the last key.
    return line;
}

std::string to_json_line(const GameOutcome& outcome) {
    return json_text(StoredJson(outcome)) + '\n';
}

GameJob parse_job(std::string_view line) {
    return parse_line<GameJob>(line, "job");
}

GameOutcome parse_outcome(std::string_view line) {
    return parse_line<GameOutcome>(line, "outcome");
}

} // namespace hexarena
