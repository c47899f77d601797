// Reading the list `engines`: shared defaults, and entries that stand for many engines.

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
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
    std::optional<ConfigNode> overriding; ///< For one match of its `for_each`.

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

void refuse_keys(const ConfigNode& entry, std::initializer_list<const char*> keys,
                 const std::string& problem) {
    for (const char* key : keys) {
        if (const auto node = entry.find(key)) {
            node->fail(problem, "inapplicable-key");
        }
    }
}

void read_entry(const WrittenEntry& entry, const ConfigNode& root, PlayerConfig& player) {
    const Settings settings = entry_settings(player);
    const ConfigNode& last = entry.overriding ? *entry.overriding : entry.own;
    entry.own.allow_only(keys_of(settings));
    last.allow_only(keys_of(settings));
    for (const Setting& setting : settings) {
        if (setting.inherited) {
            read_settings(root, {setting});
        }
        const auto is_replaced_by = [&](const std::optional<ConfigNode>& later) {
            return !setting.adds_to_default && later && later->find(std::string(setting.key));
        };
        if (!is_replaced_by(entry.overriding)) {
            if (entry.defaults && !is_replaced_by(entry.own) && player.entrant.has_process()) {
                read_settings(*entry.defaults, {setting});
            }
            read_settings(entry.own, {setting});
        }
        if (entry.overriding) {
            read_settings(last, {setting});
        }
    }
    std::vector<std::string>& command = player.entrant.engine.launch.arguments;
    if (player.entrant.human && player.entrant.external) {
        last.fail(R"(cannot be both "human" and "external")");
    }
    if (!player.entrant.has_process()) {
        command = {player.entrant.human ? "human" : "external"};
    } else if (const auto reason = last.find("cannot_start")) {
        if (last.find("command")) {
            reason->fail(R"(takes the place of "command"; remove one of the two)");
        }
        command = {"false"};
    } else if (command.empty()) {
        entry.own.require("command");
    }
}

/// Reads the entries of one tournament file.
class EntryReader {
public:
    EntryReader(const ConfigNode& root, TournamentConfig& config)
        : root_(root), config_(config), defaults_(root.find("defaults")) {}

    void read_all() {
        if (defaults_) {
            PlayerConfig unused;
            defaults_->allow_only(keys_of(entry_settings(unused)));
            refuse_keys(*defaults_,
                        {"name", "human", "external", "for_each", "sweep", "rung", "reference",
                         "weight", "threshold", "number", "cannot_start", "submission", "override",
                         "exclude"},
                        R"(applies only to an entry of "engines")");
        }
        const std::vector<ConfigNode> entries = root_.require("engines").items();
        for (const ConfigNode& entry : entries) {
            if (!config_.rules.format->traits().gives_marks) {
                refuse_keys(entry, {"reference"}, R"(needs "format": "marking")");
            }
            exceptions_.take_from(entry);
        }
        for (const ConfigNode& node : entries) {
            if (node.find("rung")) {
                add_rung(node);
            } else if (!MatchExceptions::is_only_exception(node)) {
                const WrittenEntry entry{node, defaults_};
                for_each_combination(entry, [&](const Facts& swept) { add_players(entry, swept); });
            }
        }
        exceptions_.require_all_used();
    }

private:
    /// `pattern` is that of `for_each`, or the path of `submission`, or else empty.
    PlayerConfig read_model(const WrittenEntry& entry, const std::string& pattern,
                            bool is_submission) const {
        PlayerConfig player = make_player("", {}, config_.folder);
        player.matched_path = pattern;
        player.entrant.restart = config_.rules.format->traits().gives_marks;
        if (is_submission) {
            player.submission = pattern;
            player.entrant.engine.launch.confinement = limits_of_submissions();
        }
        read_entry(entry, root_, player);
        return player;
    }

    void add_players(const WrittenEntry& written, const Facts& swept) {
        const Replacements marks = marks_for(swept);
        WrittenEntry entry = written.with(marks);
        if (const auto submission = entry.own.find("submission")) {
            add_submission(entry, *submission);
            return;
        }
        const auto paths = entry.own.find("for_each");
        const std::string pattern = paths ? paths->text() : "";
        const bool is_submission =
            paths && runs_matched_code(read_model(entry, pattern, false), pattern);
        const std::string name = name_pattern(written.own, swept);
        const auto read_named_model = [&] {
            PlayerConfig model = read_model(entry, pattern, is_submission);
            if (!entry.overriding || !entry.overriding->find("name")) {
                model.entrant.engine.name = replaced(name, marks);
            }
            model.place = {swept.empty() ? "" : name, swept};
            return model;
        };
        const PlayerConfig model = read_named_model();
        if (!paths) {
            const auto sweep = entry.own.find("sweep");
            entry.own.find("name").value_or(sweep.value_or(root_)).placing_errors([&] {
                made_.add(model, sweep ? 1 : 0);
                add(model);
            });
            return;
        }
        paths->placing_errors([&] {
            const std::vector<MatchedPath> matches = find_matches(pattern, config_.folder);
            made_.add(entry_for(matches.front(), model), matches.size());
            for (const MatchedPath& match : matches) {
                PlayerConfig player = entry_for(match, model);
                const auto [is_excluded, overriding] =
                    exceptions_.find(player.entrant.engine.name, match, config_.folder);
                entry.overriding = overriding;
                if (!is_excluded) {
                    add(overriding ? entry_for(match, read_named_model()) : std::move(player));
                }
            }
        });
    }

    void add_submission(const WrittenEntry& entry, const ConfigNode& submission) {
        refuse_keys(entry.own, {"for_each", "sweep"}, R"(cannot stand beside "submission")");
        const std::filesystem::path path = normal_path(config_.folder / submission.text());
        if (lies_within(config_.folder, path)) {
            submission.fail("must not hold the tournament's own folder");
        }
        PlayerConfig model = read_model(entry, submission.text(), true);
        if (std::error_code unknown;
            model.written_folder.empty() && !is_regular_file(path, unknown)) {
            model.written_folder = "{path}";
        }
        PlayerConfig player = entry_for({path, path, stem_of(path)}, model);
        const auto name = entry.own.find("name");
        player.entrant.engine.name = name ? name->text() : stem_of(path);
        name.value_or(submission).placing_errors([&] { add(std::move(player)); });
    }

    void add_rung(const ConfigNode& entry) {
        for (const std::string& key : entry.keys()) {
            if (!is_one_of(key, {"rung", "name", "reference", "weight", "threshold"})) {
                entry.require(key).fail("cannot apply to a rung", "inapplicable-key");
            }
        }
        PlayerConfig player = rung_player(entry.require("rung").whole(0, top_rung), config_.folder);
        if (const auto given = entry.find("name")) {
            player.entrant.engine.name = given->text();
        }
        read_settings(entry, course_settings(player));
        entry.placing_errors([&] { add(std::move(player)); });
    }

    void add(PlayerConfig player) {
        validate_player_name(player.entrant.engine.name, config_.players);
        config_.players.push_back(std::move(player));
    }

    const ConfigNode& root_;
    TournamentConfig& config_;
    std::optional<ConfigNode> defaults_;
    MadeEntries made_;
    MatchExceptions exceptions_;
};

} // namespace

void read_players(const ConfigNode& root, TournamentConfig& config) {
    EntryReader(root, config).read_all();
}

} // namespace hexarena
