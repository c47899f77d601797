#include "lib/event/config/engine_flag.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <set>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/command_line.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/event/config/engine_settings.hpp"

namespace hexarena {
namespace {

bool starts_with_program(std::string_view text) {
    const std::vector<std::string_view> words = split_words(text);
    return !words.empty() &&
           (words.front() == "human" || find_program(std::string(words.front()), ".").has_value());
}

/// A name may have spaces, and a command may have an equals sign, as in `./engine --depth=3`.
bool has_name(std::string_view flag) {
    const std::size_t equals = flag.find('=');
    if (equals == flag.npos) {
        return false;
    }
    const std::vector<std::string_view> before = split_words(flag.substr(0, equals));
    return before.size() < 2 || !(before.front().starts_with("./") || starts_with_program(flag)) ||
           (!before.back().starts_with('-') && starts_with_program(flag.substr(equals + 1)));
}

std::optional<std::size_t> place_of_name(const std::string& name, const TournamentConfig& config) {
    const auto found = std::ranges::find_if(
        config.players, [&](const PlayerConfig& one) { return one.entrant.engine.name == name; });
    return found == config.players.end() ? std::nullopt
                                         : std::optional(found - config.players.begin());
}

/// The command without its seed, and with as little of the program's path as makes the name new.
/// It does not depend on later engines, so that adding one renames nobody.
std::string name_for(std::vector<std::string> words, const TournamentConfig& config) {
    for (std::size_t index = words.size(); index-- > 1;) {
        const bool is_option =
            index > 1 && words[index] == "{seed}" && words[index - 1].starts_with('-');
        if (words[index].find("{seed}") != std::string::npos) {
            words.erase(words.begin() + index - (is_option ? 1 : 0), words.begin() + index + 1);
            index -= is_option ? 1 : 0;
        }
    }
    const std::filesystem::path program = std::filesystem::path(words.front()).lexically_normal();
    const auto name_with = [&](const std::filesystem::path& shown) {
        words.front() = shown;
        return std::string(trim(to_valid_utf8(fmt::format("{}", fmt::join(words, " ")))));
    };
    std::string name = name_with(program.is_absolute() ? program.filename() : program);
    if (place_of_name(name, config)) {
        name = name_with(program.parent_path().filename() / program.filename());
    }
    for (int copy = 2; place_of_name(name, config); ++copy) {
        name = fmt::format("{} ({})", name_with(program.filename()), copy);
    }
    return name;
}

/// The engine keeps its working folder, but the paths in a flag start from the user's.
void replace_command(PlayerConfig& player, std::vector<std::string> command) {
    std::error_code unknown;
    if (!equivalent(player.entrant.engine.launch.folder, ".", unknown)) {
        for (std::string& word : command) {
            const std::filesystem::path path = word;
            if (is_regular_file(path, unknown) ||
                (path.has_parent_path() && exists(path, unknown))) {
                word = absolute(path).lexically_normal();
            }
        }
    }
    player.entrant.human = make_player("", command, {}).entrant.human;
    player.entrant.engine.launch.arguments = std::move(command);
}

} // namespace

void apply_engine_flags(const std::vector<std::string>& flags, TournamentConfig& config) {
    std::set<std::string> names;
    for (const std::string& flag : flags) {
        const std::size_t start = has_name(flag) ? flag.find('=') + 1 : 0;
        std::vector<std::string> command = split_command(flag.substr(start));
        const std::string name = start > 0 ? flag.substr(0, start - 1) : name_for(command, config);
        if (const auto place = place_of_name(name, config); place && !names.contains(name)) {
            replace_command(config.players[*place], std::move(command));
            config.has_replaced_command = true;
        } else {
            validate_player_name(name, config.players);
            config.players.push_back(
                make_player(name, std::move(command), std::filesystem::current_path()));
        }
        names.insert(name);
    }
}

} // namespace hexarena
