#include "lib/event/config/made_entries.hpp"

#include <algorithm>
#include <system_error>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/base/process/program_file.hpp"

namespace hexarena {
namespace {

constexpr std::size_t most_made_mebibytes = 64;
constexpr std::int64_t most_pairings = 5'000'000;

/// The memory that an entry's texts take.
std::size_t size_of_texts(const PlayerConfig& player) {
    const EngineSpec& engine = player.entrant.engine;
    std::size_t bytes = engine.name.size() + engine.entry.size() + player.written_folder.size();
    const auto add = [&](const std::string& text) { bytes += sizeof(std::string) + text.size(); };
    for (const auto* texts :
         {&engine.launch.arguments, &engine.setup, &player.build.command, &player.files}) {
        std::ranges::for_each(*texts, add);
    }
    std::ranges::for_each(player.readable, add);
    for (const auto& [name, value] : engine.launch.environment) {
        add(name + value);
    }
    for (const auto& [name, value] : player.place.values) {
        add(name + value);
    }
    return bytes;
}

void replace_in_settings(PlayerConfig& player, const Replacements& replacements) {
    EngineSpec& engine = player.entrant.engine;
    engine = replaced(engine, replacements);
    engine.entry = replaced(engine.entry, replacements);
    for (std::vector<std::string>* texts : {&player.build.command, &player.files, &player.writes}) {
        for (std::string& text : *texts) {
            text = replaced(text, replacements);
        }
    }
}

PlayerConfig with_path(const MatchedPath& match, PlayerConfig player) {
    std::error_code unknown;
    const std::filesystem::path& path = match.path;
    const std::string stem = stem_of(path);
    const Replacements relative{{"{path}", path.lexically_proximate(player.base_folder)},
                                {"{stem}", stem}};
    player.matched_path = weakly_canonical(path, unknown);

    // A folder's name is the entrant's text, which must reach a shell only as a variable.
    std::vector<std::string>& build = player.build.command;
    if (build.size() == 3 && build[0] == "/bin/sh") {
        build[2] = replaced(
            build[2], {{"{path}", R"("${HEXARENA_PATH}")"}, {"{stem}", R"("${HEXARENA_STEM}")"}});
        player.build.environment = {{"HEXARENA_PATH", player.matched_path},
                                    {"HEXARENA_STEM", stem}};
    }
    replace_in_settings(player, {{"{path}", player.matched_path}, {"{stem}", stem}});

    EngineSpec& engine = player.entrant.engine;
    // Those with a folder or a build of their own are entrants, and not stages of one engine.
    if (player.written_folder.empty() && build.empty()) {
        player.place.series = player.place.series.empty() ? engine.name : player.place.series;
        player.place.values.emplace_back("stem", to_valid_utf8(match.label));
    }
    engine.name = trim(to_valid_utf8(
        replaced(engine.name, {{"{path}", relative.at("{path}")}, {"{stem}", match.label}})));
    if (!player.written_folder.empty()) {
        player.written_folder = replaced(player.written_folder, relative);
        engine.launch.folder /= player.written_folder;
        if (!is_directory(engine.launch.folder, unknown) && player.failure.empty()) {
            player.failure = in_quotes(player.written_folder) + " is not a folder";
        }
    }
    return player;
}

/// No link below the submission is followed, since the entrant chose where it leads.
std::vector<std::filesystem::path> products_of(const PlayerConfig& player,
                                               const PlayerConfig& model) {
    const auto passes_submission = [&](std::filesystem::path path) {
        for (std::error_code unknown; path.has_relative_path(); path = path.parent_path()) {
            if (equivalent(path, player.submission, unknown)) {
                return true;
            }
        }
        return false;
    };
    const Launch& launch = player.entrant.engine.launch;
    const std::filesystem::path folder = real_path(launch.folder);
    std::vector<std::filesystem::path> products;
    for (std::size_t index = 0; index < launch.arguments.size(); ++index) {
        const std::string& word = launch.arguments[index];
        if (word != model.entrant.engine.launch.arguments[index] && !word.starts_with('-') &&
            player.written_folder == model.written_folder && !passes_submission(folder / word)) {
            products.push_back(normal_path(folder / word));
        }
    }
    return products;
}

void set_submission(PlayerConfig& player, const std::filesystem::path& root) {
    std::error_code unknown;
    player.submission = weakly_canonical(root, unknown);
    // The sandbox would show whatever an entrant's link leads to.
    if (player.entrant.engine.launch.confinement.sandbox &&
        !lies_within(player.matched_path, player.submission)) {
        player.failure = "its file is a link that leads out of its folder";
    }
}

bool has_match_mark(std::string_view text) {
    return text.find("{path}") != text.npos || text.find("{stem}") != text.npos;
}

/// What may come before a program, such as `nice -n 5`, `timeout 10` or `env X=1`.
bool leads_to_program(std::string_view word) {
    return word.starts_with('-') || is_digit(word.front()) || word.find('=') != word.npos ||
           is_one_of(std::filesystem::path(word).filename().native(),
                     {"cargo", "cd", "dotnet", "env", "exec", "go", "mono", "nice", "nohup", "run",
                      "stdbuf", "taskset", "time", "timeout", "uv", "wine"});
}

/// `is_code` says that the match has the extension of a program.
bool command_runs_match(std::span<const std::string_view> words, bool is_code) {
    bool is_past_program = false;
    std::string_view previous;
    for (const std::string_view word : words) {
        if (is_one_of(word, {"&&", "||", ";", "|"}) || previous.ends_with(';')) {
            is_past_program = false;
        }
        if (has_match_mark(word) && (!is_past_program || (is_code && !previous.starts_with('-') &&
                                                          !word.starts_with('-')))) {
            return true;
        }
        const bool is_option_value = is_one_of(previous, {"-cp", "-classpath", "-W", "-X"});
        is_past_program |= !is_option_value && !leads_to_program(word) && !is_interpreter(word) &&
                           !is_one_of(word, {"&&", "||", ";", "|"});
        previous = word;
    }
    return false;
}

} // namespace

void MadeEntries::add(const PlayerConfig& model, std::size_t copies) {
    count_ += copies;
    bytes_ += copies * size_of_texts(model);
    if (count_ > most_made_entries) {
        throw UsageError(fmt::format(R"("for_each" and "sweep" make more than {} entries in all)",
                                     with_commas(most_made_entries)));
    }
    if (bytes_ > most_made_mebibytes << 20) {
        throw UsageError(
            fmt::format(R"("for_each" and "sweep" make more than {} MiB of settings in all)",
                        most_made_mebibytes));
    }
}

void validate_pairing_count(const TournamentConfig& config) {
    const auto is_made = [](const PlayerConfig& player) {
        return !player.matched_path.empty() || !player.place.values.empty();
    };
    const std::int64_t pairings = config.rules.format->pairings_among(std::ssize(config.players));
    if (pairings > most_pairings && std::ranges::any_of(config.players, is_made)) {
        throw UsageError(fmt::format(
            R"({} engines make {} pairings, and the limit is {}; the format "swiss" needs far fewer)",
            with_commas(std::ssize(config.players)), with_commas(pairings),
            with_commas(most_pairings)));
    }
}

PlayerConfig entry_for(const MatchedPath& match, const PlayerConfig& model) {
    PlayerConfig player = with_path(match, model);
    if (!model.submission.empty()) {
        set_submission(player, match.submission);
        player.products = products_of(player, model);
    }
    return player;
}

void restore_path_marks(PlayerConfig& player) {
    if (!player.matched_path.empty()) {
        replace_in_settings(player, {{player.matched_path, "{path}"}});
    }
}

bool runs_matched_code(const PlayerConfig& model, const std::string& pattern) {
    const Launch& launch = model.entrant.engine.launch;
    const auto finds_code_there = [](const auto& variable) {
        return is_one_of(variable.first, {"CLASSPATH", "NODE_PATH", "PYTHONPATH"}) &&
               has_match_mark(variable.second);
    };
    // The line of `sh -c` is a command too.
    std::vector<std::string_view> words;
    for (const std::string& argument : launch.arguments) {
        if (!words.empty() && words.back() == "-c") {
            std::ranges::copy(split_words(argument), std::back_inserter(words));
        } else if (!argument.empty()) {
            words.emplace_back(argument);
        }
    }
    const bool is_code = is_one_of(std::filesystem::path(pattern).extension().native(),
                                   {".c", ".cpp", ".jar", ".java", ".js", ".py", ".sh"});
    return has_match_mark(model.written_folder) || command_runs_match(words, is_code) ||
           std::ranges::any_of(launch.environment, finds_code_there);
}

} // namespace hexarena
