// Reading the list `engines`: shared defaults, and entries that stand for many engines.

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/base/settings/setting.hpp"
#include "lib/event/config/engine_settings.hpp"
#include "lib/event/config/made_entries.hpp"
#include "lib/event/config/reference_scale.hpp"
#include "lib/search/rungs/rungs.hpp"

namespace hexarena {
namespace {

/// An entry with the defaults that apply to it.
struct WrittenEntry {
    ConfigNode own;
    std::optional<ConfigNode> defaults;

    WrittenEntry with(const Replacements& replacements) const {
        return {own.with_replacements(replacements),
                defaults ? std::optional(defaults->with_replacements(replacements)) : std::nullopt};
    }
};

std::vector<std::string> swept_values(const ConfigNode& list) {
    std::vector<std::string> values;
    for (const ConfigNode& item : list.items()) {
        if (values.emplace_back(item.as_written()).size() > longest_swept_value) {
            item.fail(fmt::format("is longer than {} bytes", with_commas(longest_swept_value)));
        }
    }
    if (values.empty()) {
        list.fail("must have at least one value");
    }
    return values;
}

/// Visits every combination of the swept values; a single empty one for an entry without `sweep`.
void for_each_combination(const WrittenEntry& entry,
                          const std::function<void(const Facts&)>& visit) {
    std::vector<std::pair<std::string, std::vector<std::string>>> lists;
    std::size_t count = 1;
    const auto sweep = entry.own.find("sweep");
    const std::vector<std::string> names = sweep ? sweep->keys() : std::vector<std::string>();
    if (names.size() > most_swept_names) {
        sweep->fail(fmt::format("has more than {} names", most_swept_names));
    }
    for (const std::string& name : names) {
        const ConfigNode list = sweep->require(name);
        list.placing_errors([&] { validate_placeholder_name(name); });
        const std::string mark = '{' + name + '}';
        if (!entry.own.mentions(mark) && !(entry.defaults && entry.defaults->mentions(mark))) {
            list.fail("has no effect, because the entry does not contain " + mark);
        }
        const std::vector<std::string>& values =
            lists.emplace_back(name, swept_values(list)).second;
        if ((count *= values.size()) > most_made_entries) {
            sweep->fail(fmt::format("makes more than {} entries", with_commas(most_made_entries)));
        }
    }
    // The combinations are made one at a time, so that a limit is met before memory runs out.
    for (std::size_t number = 0; number < count; ++number) {
        Facts combination;
        std::size_t stride = count;
        for (const auto& [name, values] : lists) {
            stride /= values.size();
            combination.emplace_back(name, values[number / stride % values.size()]);
        }
        visit(combination);
    }
}

/// The name as it is written, or else one that tells apart the engines that the entry makes.
std::string name_pattern(const ConfigNode& entry, const Facts& swept) {
    if (entry.find("name") || (swept.empty() && !entry.find("for_each"))) {
        return entry.require("name").text();
    }
    std::vector<std::string> parts;
    if (entry.find("for_each")) {
        parts.emplace_back("{stem}");
    }
    for (const auto& [name, value] : swept) {
        parts.push_back(fmt::format("{0}={{{0}}}", name));
    }
    return fmt::format("{}", fmt::join(parts, " "));
}

void read_entry(const WrittenEntry& entry, const ConfigNode& root, PlayerConfig& player) {
    const Settings settings = engine_settings(player);
    entry.own.allow_only(keys_of(settings));
    for (const Setting& setting : settings) {
        if (setting.inherited) {
            read_settings(root, {setting});
        }
        const bool is_replaced =
            !setting.adds_to_default && entry.own.find(std::string(setting.key));
        if (entry.defaults && !is_replaced && !player.entrant.human) {
            read_settings(*entry.defaults, {setting});
        }
        read_settings(entry.own, {setting});
    }
    if (player.entrant.human) {
        player.entrant.engine.launch.arguments = {"human"};
    } else if (player.entrant.engine.launch.arguments.empty()) {
        entry.own.require("command");
    }
}

void add_players(const WrittenEntry& written, const Facts& swept, const ConfigNode& root,
                 MadeEntries& made, TournamentConfig& config) {
    const Replacements marks = marks_for(swept);
    const WrittenEntry entry = written.with(marks);
    const auto paths = entry.own.find("for_each");
    const auto read_model = [&](const Confinement& default_limits) {
        PlayerConfig player = make_player("", {}, config.folder);
        player.matched_path = paths ? paths->text() : "";
        player.entrant.engine.launch.confinement = default_limits;
        read_entry(entry, root, player);
        return player;
    };
    PlayerConfig model = read_model({});
    if (paths && runs_matched_code(model, paths->text())) {
        model = read_model(limits_of_submissions());
        model.submission = model.matched_path;
    }
    const std::string pattern = name_pattern(written.own, swept);
    model.entrant.engine.name = replaced(pattern, marks);
    model.place = {swept.empty() ? "" : pattern, swept};
    const auto sweep = entry.own.find("sweep");
    const ConfigNode place = paths ? *paths : entry.own.find("name").value_or(sweep.value_or(root));
    place.placing_errors([&] {
        if (sweep && !paths) {
            made.add(model, 1);
        }
        for (PlayerConfig& one :
             paths ? entries_for_each(paths->text(), model, made) : std::vector{model}) {
            validate_player_name(one.entrant.engine.name, config.players);
            config.players.push_back(std::move(one));
        }
    });
}

void add_rung(const ConfigNode& entry, TournamentConfig& config) {
    for (const std::string& key : entry.keys()) {
        if (key != "rung" && key != "name") {
            entry.require(key).fail("cannot apply to a rung", "inapplicable-key");
        }
    }
    PlayerConfig player = rung_player(entry.require("rung").whole(0, top_rung), config.folder);
    std::string& name = player.entrant.engine.name;
    if (const auto given = entry.find("name")) {
        name = given->text();
    }
    entry.placing_errors([&] { validate_player_name(name, config.players); });
    config.players.push_back(std::move(player));
}

} // namespace

void read_players(const ConfigNode& root, TournamentConfig& config) {
    const auto defaults = root.find("defaults");
    if (defaults) {
        PlayerConfig unused;
        defaults->allow_only(keys_of(engine_settings(unused)));
        for (const char* key : {"name", "human", "for_each", "sweep", "rung"}) {
            if (const auto node = defaults->find(key)) {
                node->fail("applies only to an entry of \"engines\"", "inapplicable-key");
            }
        }
    }
    MadeEntries made;
    for (const ConfigNode& node : root.require("engines").items()) {
        if (node.find("rung")) {
            add_rung(node, config);
            continue;
        }
        const WrittenEntry entry{node, defaults};
        for_each_combination(
            entry, [&](const Facts& swept) { add_players(entry, swept, root, made, config); });
    }
}

} // namespace hexarena
