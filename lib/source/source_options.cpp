#include "lib/source/source_options.hpp"

#include <algorithm>
#include <fnmatch.h>

#include <fmt/format.h>

#include "lib/core/ascii.hpp"
#include "lib/core/error.hpp"
#include "lib/core/near_miss.hpp"
#include "lib/record/date.hpp"

namespace hexarena {
namespace {

bool name_matches(const std::string& pattern, const std::string& name) {
    // Brackets and backslashes are common in players' names, so they stand for themselves.
    std::string glob;
    for (const char c : pattern) {
        glob.append(c == '[' || c == '\\' ? "\\" : "").push_back(c);
    }
    return fnmatch(glob.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
}

bool result_matches(const std::string& word, const std::optional<Result>& result) {
    if (!result) {
        return word == "unfinished";
    }
    return word == "decided" || word == name_of(result->winner) || word == name_of(result->reason);
}

template <typename Test>
bool is_open_or_met(const std::vector<std::string>& entries, Test test) {
    return entries.empty() || std::ranges::any_of(entries, test);
}

bool lies_between(const std::string& text, const std::string& since, const std::string& until) {
    if (since.empty() && until.empty()) {
        return true;
    }
    const auto date = first_date(text);
    const auto order = [&](const std::string& bound) {
        const std::size_t shared = std::min(bound.size(), date->size());
        return date->compare(0, shared, bound, 0, shared);
    };
    return date && order(since) >= 0 && order(until) <= 0;
}

} // namespace

void Selection::validate() const {
    for (const std::string& date : {since, until}) {
        if (!date.empty() && !is_iso_date(date)) {
            throw UsageError(
                fmt::format("\"{}\" is not a date; write YYYY, YYYY-MM or YYYY-MM-DD", date));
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

bool Selection::matches(const GameRecord& record) const {
    const auto played = [&](const std::string& pattern) {
        return name_matches(pattern, record.players[Seat::first]) ||
               name_matches(pattern, record.players[Seat::second]);
    };
    const auto held = [&](const std::string& part) {
        return to_lower(record.event).find(to_lower(part)) != std::string::npos;
    };
    const auto ended = [&](const std::string& word) { return result_matches(word, record.result); };
    return record.moves.size() >= least_moves && (!size || *size == record.rules.size) &&
           is_open_or_met(players, played) && is_open_or_met(events, held) &&
           is_open_or_met(results, ended) && lies_between(record.date, since, until);
}

} // namespace hexarena
