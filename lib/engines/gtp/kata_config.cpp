#include "lib/engines/gtp/kata_config.hpp"

#include <string>
#include <system_error>

#include "lib/base/core/ascii.hpp"
#include "lib/base/os/file.hpp"

namespace hexarena {

std::optional<Colour> kata_win_rate_perspective(const Launch& launch) {
    std::string from_files;
    std::string from_flags;
    const auto read_settings = [](std::string_view text, char separator, std::string& value) {
        for (const std::string_view line : split(text, separator)) {
            const std::vector<std::string_view> parts = split(line.substr(0, line.find('#')), '=');
            if (parts.size() == 2 && trim(parts[0]) == "reportAnalysisWinratesAs") {
                value = to_lower(trim(parts[1]));
            }
        }
    };
    const std::vector<std::string>& words = launch.arguments;
    for (std::size_t index = 1; index + 1 < words.size(); ++index) {
        const std::filesystem::path file = launch.folder / words[index + 1];
        std::error_code missing;
        if (words[index].ends_with("-override-config")) {
            read_settings(words[index + 1], ',', from_flags);
        } else if (words[index].ends_with("-config") && is_regular_file(file, missing)) {
            read_settings(read_file(file), '\n', from_files);
        }
    }
    const std::string& value = from_flags.empty() ? from_files : from_flags;
    for (const Colour colour : both_colours) {
        if (!value.empty() && name_of(colour).starts_with(value)) {
            return colour;
        }
    }
    return std::nullopt;
}

} // namespace hexarena
