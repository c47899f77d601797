#include "lib/engines/gtp/search_reports.hpp"

#include <algorithm>
#include <system_error>

#include "lib/base/core/ascii.hpp"
#include "lib/base/os/file.hpp"

namespace hexarena {
namespace {

/// MoHex writes large counts as `1.2e+06`.
std::int64_t read_visits(std::string_view word) {
    constexpr double most_visits = 1e12;
    const double count = parse_number<double>(word).value_or(0);
    return count >= 0 && count <= most_visits ? static_cast<std::int64_t>(count) : 0;
}

std::optional<SearchReport> read_keyed_report(std::string_view text, std::string_view rate_key,
                                              std::string_view visits_key,
                                              std::string_view line_key) {
    const auto rate = read_win_rate(word_after(rate_key, text));
    if (!rate) {
        return std::nullopt;
    }
    const std::vector<std::string_view> words = split_words(text);
    const auto key = std::ranges::find(words, line_key);
    return SearchReport{*rate,
                        read_visits(word_after(visits_key, text)),
                        {key == words.end() ? key : key + 1, words.end()}};
}

/// The parts of a line that each begin with `info`.
std::vector<std::string_view> kata_entries(std::string_view line) {
    constexpr std::string_view mark = "info ";
    std::vector<std::string_view> entries;
    for (std::size_t start = line.find(mark); start != line.npos;) {
        const std::size_t end = line.find(mark, start + 1);
        entries.push_back(line.substr(start, end - start));
        start = end;
    }
    return entries;
}

} // namespace

std::optional<SearchReport> read_hexarena_report(std::string_view text) {
    return read_keyed_report(text, "winrate", "visits", "pv");
}

std::optional<SearchReport> read_mohex_report(std::string_view text) {
    return read_keyed_report(text, "Score", "Count", "Sequence");
}

std::optional<SearchReport> read_kata_report(std::string_view text, std::string_view vertex) {
    std::optional<SearchReport> last;
    for (const std::string_view line : split(text, '\n')) {
        std::optional<SearchReport> found;
        std::int64_t visits = 0;
        for (const std::string_view entry : kata_entries(line)) {
            if (word_after("isSymmetryOf", entry).empty()) {
                visits += read_visits(word_after("visits", entry));
            }
            if (equals_ignoring_case(word_after("move", entry), vertex)) {
                found = read_keyed_report(entry, "winrate", "visits", "pv");
            }
        }
        if (found) {
            last = {found->win_rate, visits, found->line};
        }
    }
    return last;
}

std::string_view word_after(std::string_view key, std::string_view text) {
    const auto words = split_words(text);
    const auto found = std::find(words.rbegin(), words.rend(), key);
    return found == words.rend() || found == words.rbegin() ? "" : *(found - 1);
}

std::optional<double> read_win_rate(std::string_view word) {
    const auto rate = parse_number<double>(word);
    return rate && *rate >= 0 && *rate <= 1 ? rate : std::nullopt;
}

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
