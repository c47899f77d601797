#include "lib/config/player_config.hpp"

#include "lib/core/ascii.hpp"
#include "lib/core/command_line.hpp"

namespace hexarena {
namespace {

DialectOverride read_dialect(const ConfigNode& node) {
    const auto base_in = [](const ConfigNode& name) {
        return dialect_names()[name.choice<std::size_t>(dialect_names())];
    };
    if (node.is_text()) {
        return {.base = base_in(node)};
    }
    node.allow_only({"base", "grid", "swap", "clock", "pipeline"});
    DialectOverride wishes;
    if (const auto base = node.find("base")) {
        wishes.base = base_in(*base);
    }
    if (const auto grid = node.find("grid")) {
        wishes.grid = grid->choice<CellGrid>(cell_grid_names());
    }
    if (const auto swap = node.find("swap")) {
        wishes.swap = swap->choice<SwapHabit>(swap_habit_names());
    }
    if (const auto clock = node.find("clock")) {
        wishes.clock = clock->choice<ClockStyle>(clock_style_names());
    }
    if (const auto pipeline = node.find("pipeline")) {
        wishes.pipeline = pipeline->flag();
    }
    return wishes;
}

std::vector<std::string> read_command(const ConfigNode& entry) {
    if (const auto human = entry.find("human"); human && human->flag()) {
        if (const auto command = entry.find("command")) {
            command->fail("cannot apply to a human");
        }
        return {"human"};
    }
    const ConfigNode node = entry.require("command");
    const std::vector<std::string> words =
        node.is_text() ? node.placing_errors([&] { return split_command(node.text()); })
                       : node.texts();
    if (words.empty() || words.front().empty()) {
        node.fail("must start with a program");
    }
    return words;
}

std::vector<std::string> read_setup(const ConfigNode& node) {
    std::vector<std::string> commands;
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

void read_launch(const ConfigNode& entry, PlayerConfig& player) {
    Launch& launch = player.entrant.engine.launch;
    if (const auto folder = entry.find("folder")) {
        player.written_folder = folder->text();
        launch.folder /= player.written_folder;
        if (std::error_code missing; !is_directory(launch.folder, missing)) {
            folder->fail("is no folder: " + launch.folder.string());
        }
    }
    if (const auto environment = entry.find("environment")) {
        for (const std::string& name : environment->keys()) {
            if (name.empty() || name.find('=') != name.npos) {
                environment->fail("has a name that is empty or holds \"=\"");
            }
            launch.environment[name] = environment->require(name).text();
        }
    }
    if (const auto memory = entry.find("memory_mb")) {
        launch.memory_megabytes = memory->whole(1);
    }
}

PlayerConfig read_player(const ConfigNode& entry, const ConfigNode& root,
                         const TournamentConfig& config) {
    entry.allow_only({"name", "command", "human", "setup", "dialect", "time", "restart", "folder",
                      "environment", "memory_mb", "start_timeout"});
    const ConfigNode name = entry.require("name");
    name.placing_errors([&] { validate_player_name(name.text(), config.players); });
    PlayerConfig player = make_player(name.text(), read_command(entry), config.folder);
    read_launch(entry, player);
    EngineSpec& engine = player.entrant.engine;
    if (const auto setup = entry.find("setup")) {
        engine.setup = read_setup(*setup);
    }
    if (const auto dialect = entry.find("dialect")) {
        engine.dialect = read_dialect(*dialect);
    }
    if (const auto time = entry.find("time")) {
        player.time = read_time_control(*time);
    }
    for (const ConfigNode& level : {root, entry}) {
        if (const auto restart = level.find("restart")) {
            player.entrant.restart = restart->flag();
        }
        if (const auto limit = level.find("start_timeout")) {
            engine.start_timeout = limit->seconds();
        }
    }
    return player;
}

} // namespace

TimeControl read_time_control(const ConfigNode& node) {
    if (node.is_text()) {
        return node.placing_errors([&] { return parse_time_control(node.text()); });
    }
    if (node.is_number()) {
        return {.main = node.seconds()};
    }
    node.allow_only({"main", "increment", "move", "byoyomi", "byoyomi_moves"});
    if (const auto move = node.find("move")) {
        if (node.keys().size() > 1) {
            move->fail("is a fixed time for each move, and goes with no other key");
        }
        return {.byoyomi = move->seconds()};
    }
    const auto seconds_at = [&](const std::string& key) {
        const auto value = node.find(key);
        return value ? value->seconds(true) : Seconds(0);
    };
    TimeControl control{seconds_at("main"), seconds_at("increment"), seconds_at("byoyomi")};
    if (const auto moves = node.find("byoyomi_moves")) {
        node.require("byoyomi");
        control.byoyomi_moves = moves->whole(1);
    }
    node.placing_errors([&] { validate(control); });
    return control;
}

void read_players(const ConfigNode& root, TournamentConfig& config) {
    for (const ConfigNode& entry : root.require("engines").items()) {
        config.players.push_back(read_player(entry, root, config));
    }
}

PlayerConfig make_player(std::string name, std::vector<std::string> command,
                         const std::filesystem::path& folder) {
    const bool human = command == std::vector<std::string>{"human"};
    return {.entrant = {.engine = {.name = std::move(name),
                                   .launch = {.arguments = std::move(command), .folder = folder}},
                        .human = human},
            .base_folder = folder};
}

} // namespace hexarena
