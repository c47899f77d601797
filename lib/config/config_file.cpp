#include "lib/config/config_file.hpp"

#include "formats/text/text_stream.hpp"
#include "lib/config/format_config.hpp"
#include "lib/config/player_config.hpp"
#include "lib/hex/rules.hpp"
#include "lib/os/file.hpp"

namespace hexarena {
namespace {

Rules read_game_rules(const ConfigNode& root) {
    Rules rules;
    if (const auto board = root.find("board"); board && board->is_text()) {
        const auto size = parse_board_size(board->text());
        if (!size) {
            board->fail("must be a side from 1 to 63, or columns and rows as in \"11x9\"");
        }
        rules.size = *size;
    } else if (board) {
        rules.size.columns = rules.size.rows = board->whole(1, BoardSize::longest_side);
    }
    if (const auto node = root.find("variant")) {
        const auto variant = parse_variant(node->text());
        if (!variant) {
            node->fail("must be made of the words beck, free-sides and stones=N");
        }
        rules.variant = *variant;
    }
    rules.swap = !rules.variant.beck;
    if (const auto swap = root.find("swap")) {
        rules.swap = swap->flag();
        if (rules.swap && rules.variant.beck) {
            swap->fail("cannot be on in Beck's Hex", "inapplicable-key");
        }
    }
    return rules;
}

void read_refereeing(const ConfigNode& root, TournamentRules& rules) {
    if (const auto timeout = root.find("move_timeout")) {
        rules.move_timeout = timeout->seconds();
    }
    if (const auto margin = root.find("margin")) {
        rules.margin = margin->seconds(true);
    }
    if (const auto pass = root.find("pass")) {
        rules.pass = pass->choice<PassPolicy>(pass_policy_names());
    }
    if (const auto adjudicate = root.find("adjudicate")) {
        rules.adjudicate = adjudicate->choice<bool>({"none", "proof"});
    }
}

void read_openings_config(const ConfigNode& root, TournamentConfig& config) {
    OpeningsConfig& openings = config.openings;
    if (const auto node = root.find("openings"); node && node->is_list()) {
        openings.kind = OpeningsConfig::Kind::list;
        for (const ConfigNode& line : node->items()) {
            openings.list.push_back(line.placing_errors(
                [&] { return Game(config.rules.rules, parse_moves(line.text())).moves(); }));
        }
    } else if (node) {
        node->placing_errors([&] { set_openings_source(openings, node->text(), config.folder); });
    }
    const auto key_for_given_openings = [&](const std::string& key) {
        auto node = root.find(key);
        if (node && openings.source.empty() && openings.list.empty()) {
            node->fail("applies only to \"openings\" from a file or a list", "inapplicable-key");
        }
        return node;
    };
    if (const auto moves = key_for_given_openings("opening_moves")) {
        openings.moves = moves->whole(1);
    }
    if (const auto shuffle = key_for_given_openings("shuffle_openings")) {
        openings.shuffle = shuffle->flag();
    }
    if (const auto spread = root.find("spread_openings")) {
        if (openings.kind == OpeningsConfig::Kind::none) {
            spread->fail("does not apply to \"openings\": \"none\"", "inapplicable-key");
        }
        openings.spread = spread->flag();
    }
}

void read_running(const ConfigNode& root, TournamentConfig& config) {
    const auto read_whole = [&](const std::string& key, int least, int& value) {
        if (const auto node = root.find(key)) {
            value = node->whole(least, most_concurrent_games);
        }
    };
    read_whole("concurrency", 1, config.concurrency);
    read_whole("pin_cpus", 0, config.cpus_per_game);
    read_whole("max_faults", 0, config.max_faults);
    read_whole("max_attempts", 1, config.max_attempts);
    if (const auto on_failure = root.find("on_failure")) {
        config.on_failure = on_failure->choice<OnFailure>({"wait", "forfeit", "annul"});
    }
    if (const auto log = root.find("log")) {
        config.log = config.folder / log->text();
    }
    if (const auto report = root.find("report")) {
        config.report = config.folder / report->text();
    }
    if (const auto executor = root.find("executor")) {
        if (executor->require("kind").choice<bool>({"local", "slurm"})) {
            config.executor = executor;
        } else {
            executor->allow_only({"kind"});
        }
    }
}

} // namespace

TournamentConfig read_config_file(const std::filesystem::path& path) {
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
    return parse_config(text, path);
}

TournamentConfig parse_config(const std::string& text, const std::filesystem::path& path) {
    const ConfigNode root = ConfigNode::parse(text, path.string());
    root.allow_only({"$schema",          "name",          "engines",
                     "format",           "games",         "playoffs",
                     "challengers",      "rounds",        "sprt",
                     "adaptive",         "board",         "swap",
                     "variant",          "openings",      "opening_moves",
                     "shuffle_openings", "time",          "move_timeout",
                     "margin",           "start_timeout", "pass",
                     "adjudicate",       "seed",          "restart",
                     "concurrency",      "pin_cpus",      "max_faults",
                     "max_attempts",     "log",           "report",
                     "executor",         "on_failure",    "spread_openings"});
    TournamentConfig config{.folder = absolute(path).parent_path(), .file = path};
    if (const auto name = root.find("name")) {
        config.rules.name = name->text();
    }
    if (const auto seed = root.find("seed")) {
        config.rules.seed = seed->natural();
    }
    if (const auto time = root.find("time")) {
        config.time = read_time_control(*time);
    }
    config.rules.format = read_format_settings(root);
    config.rules.rules = read_game_rules(root);
    read_refereeing(root, config.rules);
    read_openings_config(root, config);
    read_running(root, config);
    read_players(root, config);
    root.placing_errors([&] { validate(config); });
    return config;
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
