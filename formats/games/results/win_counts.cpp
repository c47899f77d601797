#include "formats/games/results/win_counts.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {
namespace {

/// Whether the text is like `1,024` or `12,345,678`, with `mark` between the groups.
bool has_digit_groups(std::string_view text, char mark) {
    const std::vector<std::string_view> groups = split(text, mark);
    return groups.size() > 1 && !groups[0].empty() && groups[0].size() <= 3 &&
           groups[0][0] != '0' &&
           std::all_of(groups.begin() + 1, groups.end(), [](std::string_view group) {
               return group.size() == 3 && std::ranges::all_of(group, is_digit);
           });
}

/// The results of one player against another, as the rows from the first one's side have them.
struct SideTotals {
    WinCounts counts;
    std::int64_t first_line = 0;
    std::size_t first_row = 0;

    void add(const ResultRow& row) {
        const std::optional<float> score = row.first_score();
        counts.wins += row.counts ? row.counts->wins : score == 1 ? 1 : 0;
        counts.losses += row.counts ? row.counts->losses : score == 0 ? 1 : 0;
    }

    bool mirrors(const SideTotals& other) const {
        return counts.wins == other.counts.losses && counts.losses == other.counts.wins;
    }
};

} // namespace

std::optional<std::int64_t> parse_game_count(std::string_view text, bool has_decimal_points) {
    std::string plain(text);
    if (has_decimal_points && has_digit_groups(text, ',')) {
        std::erase(plain, ',');
    } else if (has_digit_groups(text, ',') || has_digit_groups(text, '.')) {
        return std::nullopt;
    }
    std::ranges::replace(plain, ',', '.');
    const double number = parse_number<double>(plain).value_or(-1);
    if (!std::isfinite(number) || number < 0 || number != std::floor(number)) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(std::min<double>(number, WinCounts::most_games + 1));
}

void for_each_counted_game(ResultRow row, const std::function<void(const ResultRow&)>& take) {
    const WinCounts counts = row.counts.value_or(WinCounts());
    using Outcome = std::pair<std::optional<float>, std::int64_t>;
    for (const auto& [score, games] :
         {Outcome{1.0F, counts.wins}, Outcome{0.0F, counts.losses}, Outcome{0.5F, counts.draws},
          Outcome{std::nullopt, counts.undecided}}) {
        row.set_first_score(score);
        for (std::int64_t game = 0; game < games; ++game) {
            take(row);
        }
    }
}

std::optional<Diagnostic> CountLimit::admit(const ResultRow& row) {
    const std::int64_t games = row.counts ? row.counts->games() : 0;
    if (games_ + games > WinCounts::most_games) {
        return Diagnostic{.code = "too-large",
                          .message = "with this row the counts stand for more than " +
                                     with_commas(WinCounts::most_games) +
                                     " games, so it is left out",
                          .position = {row.line, 1}};
    }
    games_ += games;
    return std::nullopt;
}

std::optional<Diagnostic> mark_second_sides(std::vector<ResultRow>& rows) {
    const auto key_of = [](const ResultRow& row) {
        return std::pair(folded(row.record.players[Seat::first]),
                         folded(row.record.players[Seat::second]));
    };
    std::map<std::pair<std::string, std::string>, SideTotals> sides;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const SideTotals start{.first_line = rows[index].line, .first_row = index};
        sides.try_emplace(key_of(rows[index]), start).first->second.add(rows[index]);
    }
    const auto earlier_side = [&](const auto& players) -> const SideTotals* {
        const auto found = sides.find({players.second, players.first});
        return found != sides.end() && found->second.first_row < sides.at(players).first_row
                   ? &found->second
                   : nullptr;
    };
    std::int64_t pairings = 0;
    std::int64_t line = 0;
    for (const auto& [players, totals] : sides) {
        const SideTotals* earlier = earlier_side(players);
        if (earlier != nullptr && !totals.mirrors(*earlier)) {
            return Diagnostic{
                .severity = Severity::warning,
                .code = "both-sides",
                .message = fmt::format("this pairing has other results from its other side, on "
                                       "line {}, so all rows are taken for different games",
                                       earlier->first_line),
                .position = {totals.first_line, 1}};
        }
        if (earlier != nullptr) {
            line = pairings++ == 0 ? totals.first_line : std::min(line, totals.first_line);
        }
    }
    if (pairings == 0) {
        return std::nullopt;
    }
    for (ResultRow& row : rows) {
        row.is_repeat = earlier_side(key_of(row)) != nullptr;
    }
    return Diagnostic{.severity = Severity::warning,
                      .code = "both-sides",
                      .message = "the table has the same results from both sides for " +
                                 counted(pairings, "pairing") +
                                 "; they count once, unless --keep-repeats is given",
                      .position = {line, 1}};
}

} // namespace hexarena
