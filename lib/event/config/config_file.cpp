#include "lib/event/config/config_file.hpp"

#include <algorithm>
#include <system_error>

#include <fmt/format.h>

#include "formats/text/stream.hpp"
#include "lib/base/os/file.hpp"
#include "lib/event/config/engine_settings.hpp"
#include "lib/event/config/made_entries.hpp"
#include "lib/event/terms/json_conversions.hpp"

namespace hexarena {
namespace {

void read_openings(const ConfigNode& node, TournamentConfig& config) {
    OpeningsConfig& openings = config.openings;
    if (!node.is_list()) {
        node.placing_errors([&] { set_openings_source(openings, node.text(), config.folder); });
        return;
    }
    openings.kind = OpeningsConfig::Kind::list;
    for (const ConfigNode& line : node.items()) {
        openings.list.push_back(line.placing_errors(
            [&] { return Game(config.rules.rules, parse_moves(line.text())).moves(); }));
    }
}

/// The table of the settings that a database does not store. They are read after the rules.
Settings run_settings(TournamentConfig& config) {
    OpeningsConfig& openings = config.openings;
    const auto require_given_openings = [&openings](const ConfigNode& node) {
        if (openings.source.empty() && openings.list.empty()) {
            node.fail("applies only to \"openings\" from a file or a list", "inapplicable-key");
        }
    };
    const auto require_openings = [&openings](const ConfigNode& node) {
        if (openings.kind == OpeningsConfig::Kind::none) {
            node.fail("does not apply to \"openings\": \"none\"", "inapplicable-key");
        }
    };
    // The upper limit only guards against overflow, so the schema does not state it.
    const auto as_count = [](int& count, int least) {
        return as_whole(count, least, most_concurrent_games).with_schema(whole_schema(least));
    };
    const auto as_path = [&config](std::filesystem::path& path) {
        return Binding{text_schema, [&config, &path](const ConfigNode& node) {
                           path = config.folder / node.text();
                       }};
    };
    return {
        {.key = "time",
         .description = "The clock of every engine that has none of its own",
         .value = as_parsed(config.time, time_control_reference, read_time_control)},
        {.key = "openings",
         .description = "\"none\", a list of lines, or a source of lines or games",
         .value = {any_of_schema({text_schema, texts_schema}),
                   [&config](const ConfigNode& node) { read_openings(node, config); }}},
        {.key = "opening_moves",
         .description = "How many moves of each given opening to use",
         .value = as_whole(openings.moves, 1).preceded_by(require_given_openings)},
        {.key = "shuffle_openings",
         .description = "Whether given openings are used in seeded order",
         .value = as_flag(openings.shuffle).preceded_by(require_given_openings)},
        {.key = "spread_openings",
         .description = "Whether each pairing starts at its own place in the openings",
         .value = as_flag(openings.spread).preceded_by(require_openings)},
        {.key = "concurrency",
         .description = "How many games are played at once",
         .value = as_count(config.concurrency, 1)},
        {.key = "pin_cpus",
         .description = "Keeps each concurrent game on this many processors of its own",
         .value = as_count(config.cpus_per_game, 0)},
        {.key = "max_engines",
         .description = "How many processes all the engines together may have, playing or idle",
         .value = as_count(config.max_engines, 2)},
        {.key = "max_faults",
         .description = "Faults in a row before an engine is suspended; 0 for never",
         .value = as_count(config.max_faults, 0)},
        {.key = "max_attempts",
         .description = "Void attempts at a game before it is left for the next run",
         .value = as_count(config.max_attempts, 1)},
        {.key = "on_failure",
         .description = "What becomes of an engine that cannot start, or is suspended",
         .value = as_choice(config.on_failure, {"wait", "forfeit", "annul"})},
        {.key = "on_interruption",
         .description = "Whether an interrupted game goes on from its saved moves, or is replayed",
         .value = as_choice(config.on_interruption, {"auto", "resume", "replay"})},
        {.key = "evaluations",
         .description = "Whether each engine's opinion of its moves is kept",
         .value = as_flag(config.evaluations)},
        {.key = "log",
         .description = "A file to which the whole protocol of each game is appended",
         .value = as_path(config.log)},
        {.key = "report",
         .description = "An HTML report that is rewritten as games finish",
         .value = as_path(config.report)},
        {.key = "show_commands",
         .description = "Whether the report and the served page show command lines and set-up",
         .value = as_flag(config.shows_commands)},
        {.key = "executor",
         .description = "Where the games are played",
         .value = {R"("type": "object")",
                   [&config](const ConfigNode& node) {
                       config.executor = {node.require("kind").text(), node};
                   }}},
        // `read_players` reads these two, because it needs the tournament's own keys for them too.
        {.key = "defaults",
         .description = "Keys for every entry of the engines",
         .value = {R"("$ref": "#/$defs/engine")"}},
        {.key = "engines",
         .description = "The players",
         .value = {R"("type": "array", "minItems": 1, "items": {"$ref": "#/$defs/engine"})"},
         .required = true},
        {.key = "$schema", .description = "Where editors find this schema", .value = {text_schema}},
    };
}

/// Every key at the top level of a tournament file.
Settings top_level_keys() {
    TournamentConfig config;
    PlayerConfig player;
    Settings keys = rule_settings(config.rules);
    std::ranges::move(run_settings(config), std::back_inserter(keys));
    std::ranges::copy_if(engine_settings(player), std::back_inserter(keys), &Setting::inherited);
    return schema_only(std::move(keys));
}

TournamentConfig config_in(const ConfigNode& root, const std::filesystem::path& path,
                           int concurrency = 1) {
    root.allow_only(keys_of(top_level_keys()));
    TournamentConfig config{
        .folder = absolute(path).parent_path(), .concurrency = concurrency, .file = path};
    read_rules(root, config.rules);
    read_players(root, config);
    complete_rules(root, config.rules, std::ssize(config.players));
    root.require("engines").placing_errors([&] { validate_pairing_count(config); });
    read_settings(root, run_settings(config));
    return config;
}

} // namespace

std::string config_text(const std::filesystem::path& path) {
    std::string text;
    try {
        ByteStream bytes(read_file(path));
        TextStream stream(bytes);
        if (stream.peek(sqlite_signature.size()).starts_with(sqlite_signature)) {
            throw Error(path.string() + " is a database; give the tournament's JSON file, and the "
                                        "database after --db");
        }
        while (const auto line = stream.next_line()) {
            text.append(line->text).push_back('\n');
        }
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
    return text;
}

TournamentConfig read_config_file(const std::filesystem::path& path) {
    return parse_config(config_text(path), path);
}

TournamentConfig read_entrants_file(const std::filesystem::path& path, int concurrency) {
    return config_in(ConfigNode::parse(config_text(path), path.string()), path, concurrency);
}

TournamentConfig parse_entrants(const std::string& text, const std::filesystem::path& path) {
    return config_in(ConfigNode::parse(text, path.string()), path);
}

TournamentConfig parse_config(const std::string& text, const std::filesystem::path& path) {
    const ConfigNode root = ConfigNode::parse(text, path.string());
    TournamentConfig config = config_in(root, path);
    root.placing_errors([&] { validate(config); });
    return config;
}

std::string tournament_schema(const std::string& executor_schema) {
    constexpr const char* frame = R"({{
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": "Generated from the tables of settings.",
        "title": "A Hexarena tournament",
        "description": "tournaments.md, engines.md and clusters.md explain the keys.",
        {},
        "$defs": {{"time": {{{}}}, "engine": {{{}}}}}}})";
    PlayerConfig player;
    Settings keys = top_level_keys();
    std::ranges::find(keys, "executor", &Setting::key)->value.schema = executor_schema;
    const std::string text = fmt::format(frame, object_schema(keys), time_control_schema(),
                                         object_schema(entry_settings(player)));
    return StoredJson::parse(text).dump(2) + '\n';
}

void set_openings_source(OpeningsConfig& openings, const std::string& text,
                         const std::filesystem::path& folder) {
    if (text == "none") {
        openings = {.kind = OpeningsConfig::Kind::none};
        return;
    }
    openings.kind = OpeningsConfig::Kind::source;
    const bool is_path = text != "-" && text.find("://") == text.npos;
    openings.source = is_path ? proximate(folder / text).string() : text;
    // A board URL always has a #, and is checked when the openings are read.
    const bool may_be_url = text.find('#') != text.npos;
    if (std::error_code unknown;
        is_path && !may_be_url && !std::filesystem::exists(openings.source, unknown) && !unknown) {
        throw UsageError(openings.source + ": no such file or folder");
    }
}

} // namespace hexarena
