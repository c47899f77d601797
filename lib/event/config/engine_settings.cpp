#include "lib/event/config/engine_settings.hpp"

#include <algorithm>
#include <system_error>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/process/concealed_environment.hpp"
#include "lib/event/config/made_entries.hpp"
#include "lib/event/terms/json_conversions.hpp"
#include "lib/search/rungs/rungs.hpp"

namespace hexarena {
namespace {

using Environment = std::map<std::string, std::string>;

bool is_human_command(const std::vector<std::string>& command) {
    return command.size() == 1 && command.front() == "human";
}

std::string read_dialect_name(const ConfigNode& node) {
    return dialect_names()[node.choice<std::size_t>(dialect_names())];
}

Settings dialect_settings(DialectOverride& dialect) {
    return {{"base", "The dialect to start from",
             as_parsed(dialect.base, choice_schema(dialect_names()), read_dialect_name)},
            {"grid", "How it names cells", as_choice(dialect.grid, cell_grid_names())},
            {"swap", "How it is told of a swap", as_choice(dialect.swap, swap_habit_names())},
            {"clock", "How it is told its time", as_choice(dialect.clock, clock_style_names())},
            {"pipeline", "Whether a command may be sent before the last one is answered",
             as_flag(dialect.pipeline)}};
}

DialectOverride read_dialect(const ConfigNode& node) {
    DialectOverride dialect;
    if (node.is_text()) {
        dialect.base = read_dialect_name(node);
    } else {
        as_object(dialect_settings(dialect)).read(node);
    }
    return dialect;
}

/// Made only once, because the table of an engine is built for every job that is read.
const std::string& dialect_schema() {
    static const std::string schema = [] {
        DialectOverride unused;
        return any_of_schema(
            {choice_schema(dialect_names()), object_schema(dialect_settings(unused))});
    }();
    return schema;
}

/// Needs `human` and `external` to have been read.
Binding as_command(Entrant& entrant) {
    const auto read_words = [&entrant](const ConfigNode& node) {
        if (entrant.human || entrant.external) {
            node.fail(entrant.human ? "cannot apply to a human"
                                    : "cannot apply to an external entrant");
        }
        std::vector<std::string> words =
            node.is_text() ? node.placing_errors([&] { return split_command(node.text()); })
                           : node.texts();
        if (words.empty() || words.front().empty()) {
            node.fail("must start with a program");
        }
        entrant.human = is_human_command(words);
        return words;
    };
    return as_parsed(entrant.engine.launch.arguments, any_of_schema({text_schema, texts_schema}),
                     read_words);
}

std::vector<std::string> with_setup(std::vector<std::string> commands, const ConfigNode& node) {
    for (const ConfigNode& item : node.items()) {
        const std::string command(trim(item.text()));
        // An empty line or a comment gets no reply, and two lines get two.
        if (command.empty() || command.front() == '#' ||
            command.find_first_of("\r\n") != command.npos) {
            item.fail("must be one GTP command on one line");
        }
        commands.push_back(command);
    }
    return commands;
}

Environment with_environment(Environment environment, const ConfigNode& node) {
    for (const std::string& name : node.keys()) {
        if (name.empty() || name.find('=') != name.npos) {
            node.fail("has a name that is empty or contains \"=\"");
        }
        environment[name] = node.require(name).text();
    }
    return environment;
}

std::vector<std::string> with_files(std::vector<std::string> files, const ConfigNode& node) {
    std::ranges::move(node.is_text() ? std::vector{node.text()} : node.texts(),
                      std::back_inserter(files));
    return files;
}

/// A member to which each value that is read is added.
template <typename Value>
Binding as_sum(Value& member, std::string schema, Value (*add)(Value, const ConfigNode&)) {
    return as_parsed(member, std::move(schema),
                     [&member, add](const ConfigNode& node) { return add(member, node); });
}

std::string environment_text(const Environment& environment) {
    std::string text;
    for (const auto& [name, value] : environment) {
        text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, shell_quoted(value));
    }
    return conceal_environment(to_valid_utf8(text));
}

Binding as_folder(PlayerConfig& player) {
    std::filesystem::path& folder = player.entrant.engine.launch.folder;
    return {.schema = text_schema,
            .read =
                [&player, &folder](const ConfigNode& node) {
                    player.written_folder = node.text();
                    if (!player.matched_path.empty()) {
                        return; // `entry_for` fills it in.
                    }
                    folder /= player.written_folder;
                    if (std::error_code missing; !is_directory(folder, missing)) {
                        node.fail("is not a folder: " + folder.string());
                    }
                },
            .save = [&folder] { return StoredJson(folder.string()); },
            .load = [&folder](const StoredJson& json) { folder = json.get<std::string>(); }};
}

/// One line is run by the shell, since builds often need `*.java` or `&&`.
std::vector<std::string> read_build(const ConfigNode& node) {
    if (node.is_text() ? trim(node.text()).empty() : node.items().empty()) {
        node.fail("must not be empty");
    }
    return node.is_text() ? std::vector<std::string>{"/bin/sh", "-c", node.text()} : node.texts();
}

Binding as_readable(PlayerConfig& player) {
    return {texts_schema, [&player](const ConfigNode& node) {
                for (const ConfigNode& item : node.items()) {
                    const std::filesystem::path path = player.base_folder / item.text();
                    if (std::error_code missing; !exists(path, missing)) {
                        item.fail("does not exist: " + path.string());
                    }
                    player.readable.push_back(path);
                }
            }};
}

/// Worked out by lib/engines/entrants/sandbox_views.cpp, and only carried by jobs.
Binding as_view(SandboxView& view) {
    return {
        .save = [&view] { return StoredJson::array({view.own_folder, view.visible, view.hidden}); },
        .load =
            [&view](const StoredJson& json) {
                json.at(0).get_to(view.own_folder);
                json.at(1).get_to(view.visible);
                json.at(2).get_to(view.hidden);
            }};
}

Seconds read_reconnect(const ConfigNode& node) {
    constexpr double seconds_a_day = 86'400;
    if (node.number() < 0 || node.number() > seconds_a_day) {
        node.fail("must be from 0 to 86,400 seconds");
    }
    return Seconds(node.number());
}

std::string unless_zero(int number) {
    return number > 0 ? std::to_string(number) : "";
}

} // namespace

Settings engine_settings(PlayerConfig& player) {
    Entrant& entrant = player.entrant;
    EngineSpec& engine = entrant.engine;
    Launch& launch = engine.launch;
    Confinement& limits = launch.confinement;
    const bool has_default_protocol = engine.protocol == EngineSpec().protocol;
    // Stored facts are compared as text, so the rows that are here must keep their order.
    return {
        {.key = "name",
         .description = "Its identity in the database and in ratings",
         .value = as_text(engine.name),
         .stored = true},
        {.key = "human",
         .description = "Seats a person, in place of a command",
         .value = as_flag(entrant.human),
         .stored = true},
        {.key = "external",
         .description = "It has no program here, and its games are only entered",
         .value = as_flag(entrant.external),
         .fact = entrant.external ? "true" : ""},
        {.key = "command",
         .description = "A list of words, or one line that is split as a shell would split it",
         .value = as_command(entrant),
         .stored = true,
         .fact = join_command(launch.arguments)},
        {.key = "sha256",
         .value = as_stored(entrant.sha256),
         .stored = true,
         .fact = entrant.sha256},
        // Not stored here, because a job carries each seat's clock in its `GameTerms`.
        {.key = "time",
         .description = "Its own clock, in place of the tournament's",
         .value = {time_control_reference,
                   [&player](const ConfigNode& node) { player.time = read_time_control(node); }},
         .fact = player.time ? to_string(*player.time) : ""},
        {.key = "setup",
         .description = "GTP commands that are sent after each start",
         .value = as_sum(engine.setup, texts_schema, with_setup),
         .stored = true,
         .fact = fmt::format("{}", fmt::join(engine.setup, "; ")),
         .adds_to_default = true},
        {.key = "environment",
         .description = "Variables that are added to its environment",
         .value = as_sum(launch.environment,
                         R"("type": "object", "additionalProperties": {"type": "string"})",
                         with_environment),
         .stored = true,
         .fact = environment_text(launch.environment),
         .adds_to_default = true},
        {.key = "folder",
         .description = "Its working folder",
         .value = as_folder(player),
         .stored = true,
         .fact = player.written_folder},
        {.key = "memory_mb",
         .description = "A limit on the address space of each of its processes, in megabytes",
         .value = as_whole(launch.memory_megabytes, 1),
         .stored = true,
         .stored_key = "memory",
         .fact = unless_zero(launch.memory_megabytes)},
        {.key = "dialect",
         .description = "Overrides what is detected of its dialect of GTP",
         .value = as_parsed(engine.dialect, dialect_schema(), read_dialect),
         .stored = true,
         .fact = to_string(engine.dialect)},
        // The registry of protocols is in lib/engines, so the value is checked at enrolment.
        {.key = "protocol",
         .description = "The protocol that it speaks",
         .value = as_text(engine.protocol),
         .stored = !has_default_protocol,
         .fact = has_default_protocol ? "" : engine.protocol},
        {.key = "restart",
         .description = "Whether an engine gets a new process for each game",
         .value = as_flag(entrant.restart),
         .stored = true,
         .inherited = true},
        {.key = "start_timeout",
         .description = "Seconds for an engine to start, and for each step of getting ready",
         .value = as_seconds(engine.start_timeout),
         .stored = true,
         .inherited = true},
        {.key = "reconnect",
         .description = "If an engine ends in mid-game, the seconds for which it is started again",
         .value = as_parsed(entrant.reconnect, R"("type": "number", "minimum": 0)", read_reconnect),
         .stored = entrant.reconnect > Seconds(0),
         .inherited = true},
        {.key = "entry",
         .description = "The class or function of a Python agent, if its file has several",
         .value = as_text(engine.entry),
         .stored = !engine.entry.empty(),
         .fact = engine.entry},
        {.key = "knows_swap",
         .description = "If false, a swap is shown to it as a new game with the sides exchanged",
         .value = as_flag(engine.knows_swap),
         .stored = !engine.knows_swap,
         .fact = engine.knows_swap ? "" : "false"},
        // `read_players` reads it, because such an entry has almost no other keys.
        {.key = "rung",
         .description = "Seats this player of the reference scale, in place of a command",
         .value = {whole_schema(0, top_rung)}},
        // `read_players` reads these two, because they make many entries of one.
        {.key = "sweep",
         .description = "Lists of values by name; each combination makes an entry, as its {NAME}",
         .value =
             {R"("type": "object", "additionalProperties": {"type": "array", "minItems": 1})"}},
        {.key = "for_each",
         .description = "A pattern of paths; each makes an entry, as its {path} and {stem}",
         .value = {text_schema}},
        {.key = "build",
         .description = "A command that is run once in its folder, before it is first started",
         .value = as_parsed(player.build.command, any_of_schema({text_schema, texts_schema}),
                            read_build),
         .fact = join_command(player.build.command)},
        {.key = "build_timeout",
         .description = "Seconds for a build",
         .value = as_seconds(player.build.timeout),
         .inherited = true},
        {.key = "ram_mb",
         .description =
             "A limit on the real memory of all an engine's processes, in megabytes; 0 for none",
         .value = as_whole(limits.ram_megabytes, 0),
         .stored = limits.ram_megabytes > 0,
         .inherited = true,
         .fact = unless_zero(limits.ram_megabytes)},
        {.key = "max_processes",
         .description = "A limit on the number of an engine's processes; 0 for none",
         .value = as_whole(limits.processes, 0),
         .stored = limits.processes > 0,
         .inherited = true,
         .fact = unless_zero(limits.processes)},
        {.key = "pause",
         .description = "Whether an engine is stopped while it is not being asked anything",
         .value = as_flag(limits.pause),
         .stored = limits.pause,
         .inherited = true,
         .fact = limits.pause ? "true" : ""},
        {.key = "sandbox",
         .description = "Whether an engine is confined, with bubblewrap",
         .value = as_flag(limits.sandbox),
         .stored = limits.sandbox,
         .inherited = true,
         .fact = limits.sandbox ? "true" : ""},
        {.key = "scratch_mb",
         .description = "The size of each place that a sandbox lets an engine write to",
         .value = as_whole(limits.scratch_megabytes, 1),
         .stored = limits.sandbox,
         .inherited = true},
        {.key = "readable",
         .description = "Further files and folders that a sandbox lets an engine read",
         .value = as_readable(player),
         .inherited = true,
         .adds_to_default = true},
        {.key = "view", .value = as_view(limits.view), .stored = limits.sandbox},
        {.key = "keep_stderr",
         .description = "Whether the end of an engine's standard error is stored for every game",
         .value = as_flag(entrant.keeps_errors),
         .stored = entrant.keeps_errors,
         .inherited = true},
        {.key = "files",
         .description = "Further files and folders that belong to its identity, such as a network",
         .value = as_sum(player.files, any_of_schema({text_schema, texts_schema}), with_files),
         .fact = join_command(player.files),
         .adds_to_default = true},
        {.key = "writes",
         .description = "Files and folders that it writes to, and that are no part of its identity",
         .value = as_sum(player.writes, any_of_schema({text_schema, texts_schema}), with_files),
         .adds_to_default = true},
        {.key = "snapshot",
         .description = "Whether an engine is run from a copy, so that it can be rebuilt meanwhile",
         .value = as_flag(player.snapshot),
         .inherited = true},
        {.key = "max_instances",
         .description = "How many processes of an engine may run at once; 0 for any number",
         .value = as_whole(entrant.most_instances, 0),
         .stored = entrant.most_instances > 0,
         .inherited = true},
        {.key = "instance_of",
         .value = as_stored(entrant.instance_of),
         .stored = !entrant.instance_of.empty()},
        {.key = "hashed_files",
         .value = as_stored(entrant.files),
         .stored = !entrant.files.empty()},
        {.key = "changes_setup",
         .value = as_stored(entrant.changes_setup),
         .stored = entrant.changes_setup},
    };
}

PlayerConfig make_player(std::string name, std::vector<std::string> command,
                         const std::filesystem::path& folder) {
    const bool human = is_human_command(command);
    return {.entrant = {.engine = {.name = std::move(name),
                                   .launch = {.arguments = std::move(command), .folder = folder}},
                        .human = human},
            .base_folder = folder};
}

void seat_in_process(PlayerConfig& player, std::shared_ptr<const InProcessProgram> program) {
    const EngineSpec& engine = player.entrant.engine;
    PlayerConfig seated = make_player(engine.name, engine.launch.arguments, player.base_folder);
    seated.entrant.human = false;
    seated.entrant.in_process = std::move(program);
    seated.time = player.time;
    seated.files = player.files;
    seated.place = player.place;
    seated.course = player.course;
    player = std::move(seated);
}

Facts identity_facts(PlayerConfig player, const TimeControl& time, const std::string& sha256) {
    player.time = time;
    player.entrant.sha256 = sha256;
    restore_path_marks(player);
    Facts facts;
    for (const Setting& setting : engine_settings(player)) {
        if (!setting.fact.empty()) {
            facts.emplace_back(setting.key, to_valid_utf8(setting.fact));
        }
    }
    return facts;
}

} // namespace hexarena
