#include "formats/source/source_options.hpp"

#include <algorithm>
#include <fnmatch.h>

#include <fmt/format.h>

#include "formats/games/correction_sheet.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/base/os/file.hpp"
#include "lib/game/rules/game.hpp"

namespace hexarena {
namespace {

/// The stones on a board, in order of their cells. Unlike a `Board` it takes illegal moves.
struct Stones {
    BoardSize size;
    std::vector<std::pair<Cell, Colour>> list;

    void add(Cell cell, Colour colour) {
        list.emplace(std::ranges::lower_bound(list, std::pair(cell, colour)), cell, colour);
    }

    void play(Move move, Colour colour) {
        if (move.is_stone()) {
            add(move.cell, colour);
        } else if (move.is_swap() && list.size() == 1) {
            list[0] = {reflected(list[0].first), Colour::white};
            size = reflected(size);
        }
    }

    bool is_like(const Stones& others) const {
        const auto is_rotation = [&](const auto& one, const auto& another) {
            return rotated(one.first, size) == another.first && one.second == another.second;
        };
        // A rotation reverses the order of cells.
        return list == others.list || std::equal(list.begin(), list.end(), others.list.rbegin(),
                                                 others.list.rend(), is_rotation);
    }
};

/// Whether the board of the game at some time holds just the stones that `moves` put on it, by any
/// order of moves, or their rotation by 180 degrees. Whose turn it is does not matter.
bool reaches_position(const GameRecord& record, std::span<const Move> moves) {
    Stones wanted;
    Colour turn = Colour::black;
    for (const Move move : moves) {
        wanted.play(move, std::exchange(turn, other(turn)));
    }
    const Setup setup = record.setup.value_or(Setup{});
    Stones stones{record.rules.size};
    for (const Colour colour : both_colours) {
        for (const Cell cell : setup.stones[colour]) {
            stones.add(cell, colour);
        }
    }
    turn = setup.to_move;
    for (const Move move : record.moves) {
        if (stones.list.size() > wanted.list.size() || stones.is_like(wanted)) {
            break;
        }
        stones.play(move, std::exchange(turn, other(turn)));
    }
    return stones.is_like(wanted);
}

bool name_matches(const std::string& pattern, const std::string& name) {
    // Brackets and backslashes are common in players' names, so they are matched literally.
    std::string glob;
    for (const char c : folded(pattern)) {
        glob.append(c == '[' || c == '\\' ? "\\" : "").push_back(c);
    }
    const auto fits = [&](std::string_view text) {
        return fnmatch(glob.c_str(), folded(text).c_str(), 0) == 0;
    };
    const std::string_view plain = name_without_program(name);
    return fits(name) || (plain.size() < name.size() && fits(plain));
}

bool result_matches(const std::string& word, const std::optional<Result>& result) {
    if (!result) {
        return word == "unfinished";
    }
    return word == "decided" || word == name_of(result->winner) || word == name_of(result->reason);
}

template <typename Entry, typename Test>
bool is_empty_or_any(const std::vector<Entry>& entries, Test test) {
    return entries.empty() || std::ranges::any_of(entries, test);
}

/// Whether the date in `text` overlaps the range. An empty bound leaves that end open.
bool lies_between(std::string_view text, const std::string& since, const std::string& until) {
    if (since.empty() && until.empty()) {
        return true;
    }
    const std::optional<Date> date = parse_date(text);
    const std::optional<Date> start = parse_date(since);
    const std::optional<Date> end = parse_date(until);
    return date && (!start || date->last_day() >= start->first_day) &&
           (!end || date->first_day <= end->last_day());
}

/// Names such as `C#` and `Bot #2` hold no comment, but a number with words after it begins one.
std::string_view alias_without_comment(std::string_view line) {
    if (line.starts_with('#')) {
        return {};
    }
    for (std::size_t at = line.find('#', std::min(line.find('='), line.find("->")));
         at != line.npos; at = line.find('#', at + 1)) {
        const std::string_view rest = line.substr(at + 1, line.find('#', at + 1) - at - 1);
        const bool is_number =
            !rest.empty() && is_digit(rest.front()) && std::ranges::all_of(trim(rest), is_digit);
        if (is_space(line[at - 1]) && !is_number) {
            return trim(line.substr(0, at));
        }
    }
    return line;
}

/// Reads a file that the user has typed, which is in `encoding` unless it is Unicode.
void read_typed_file(const std::filesystem::path& path, const std::string& encoding,
                     const std::function<void(TextStream&)>& read) {
    const std::string content = read_file(path);
    const bool is_unicode = is_valid_utf8(content) || content.starts_with("\xff\xfe") ||
                            content.starts_with("\xfe\xff");
    ByteStream bytes(std::string_view{content});
    TextStream text(bytes, is_unicode ? "" : encoding);
    read(text);
}

} // namespace

void Selection::validate() const {
    for (const std::string& date : {since, until}) {
        if (!date.empty() && !is_iso_date(date)) {
            throw UsageError(
                fmt::format("\"{}\" is not a date; write YYYY, YYYY-MM or YYYY-MM-DD", date));
        }
    }
    for (const std::vector<Move>& moves : positions) {
        constexpr BoardSize largest{BoardSize::longest_side, BoardSize::longest_side};
        try {
            const Game game({.size = size.value_or(largest)}, moves);
        } catch (const Error& error) {
            throw UsageError(
                fmt::format("\"{}\" is not a position: {}", to_string(moves), error.what()));
        }
    }
    std::vector<std::string> words{"first", "second", "decided", "unfinished"};
    for (int reason = 0; reason <= static_cast<int>(Reason::unknown); ++reason) {
        words.emplace_back(name_of(static_cast<Reason>(reason)));
    }
    for (const std::string& word : results) {
        if (std::ranges::find(words, word) == words.end()) {
            throw UsageError(fmt::format("\"{}\" is not first, second, decided, unfinished or a "
                                         "reason such as resignation{}",
                                         word, suggest_near_miss(word, words)));
        }
    }
}

bool Selection::matches(const GameRecord& record, std::string_view date) const {
    const auto played = [&](const std::string& pattern) {
        return std::ranges::any_of(both_seats, [&](Seat seat) {
            const std::string& program = record.origin.programs[seat];
            return name_matches(pattern, record.players[seat]) ||
                   (!program.empty() && pattern.ends_with('@' + program) &&
                    name_matches(pattern, name_with_program(record.players[seat], program)));
        });
    };
    const auto held = [&](const std::string& part) {
        return to_lower(record.event).find(to_lower(part)) != std::string::npos;
    };
    const auto ended = [&](const std::string& word) { return result_matches(word, record.result); };
    const auto reached = [&](const auto& moves) { return reaches_position(record, moves); };
    return record.length() >= least_moves && (!size || *size == record.rules.size) &&
           is_empty_or_any(players, played) && is_empty_or_any(events, held) &&
           is_empty_or_any(results, ended) && lies_between(date, since, until) &&
           std::ranges::none_of(not_players, played) && std::ranges::none_of(not_events, held) &&
           is_empty_or_any(positions, reached);
}

ReadOptions SourceOptions::read_options() const {
    return {.strict = strict,
            .default_size = selection.size.value_or(default_size),
            .swap = read_swap,
            .first_row = read_first_row,
            .are_openings = are_openings,
            .is_size_stated = selection.size.has_value(),
            .line = line,
            .date_order = date_order};
}

Selection SourceOptions::selection_after_aliases() const {
    Selection renamed = selection;
    for (std::vector<std::string>* names : {&renamed.players, &renamed.not_players}) {
        for (std::string& name : *names) {
            name = resolve_alias(aliases, name);
        }
    }
    return renamed;
}

void SourceOptions::take_alias(std::string_view text) {
    add_alias(aliases, text);
    Aliases alone;
    add_alias(alone, text);
    new_names.insert(alone.begin()->second);
}

void SourceOptions::read_corrections(const std::filesystem::path& path) {
    try {
        read_typed_file(path, encoding, [&](TextStream& text) {
            corrections.push_back(
                std::make_shared<CorrectionSheet>(read_correction_sheet(text, path.string())));
        });
    } catch (const Error& error) {
        throw UsageError(std::string("--corrections: ") + error.what());
    }
}

void SourceOptions::read_aliases(const std::filesystem::path& path) {
    std::string place = "--aliases";
    try {
        read_typed_file(path, encoding, [&](TextStream& text) {
            while (const std::optional<TextLine> entry = text.next_line()) {
                place = fmt::format("{}:{}", path.string(), entry->number);
                const std::string plain = normal_name(entry->text);
                if (const std::string_view alias = alias_without_comment(trim(plain));
                    !alias.empty()) {
                    take_alias(alias);
                }
            }
        });
    } catch (const Error& error) {
        throw UsageError(place + ": " + error.what());
    }
}

} // namespace hexarena
