#include "lib/game/record/game_record.hpp"

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/keywords.hpp"

namespace hexarena {
namespace {

constexpr std::array<std::string_view, 10> reason_names{
    "connection", "resignation", "time",         "crash",  "illegal-move",
    "protocol",   "forfeit",     "adjudication", "ruling", "unknown"};

} // namespace

std::string evaluation_text(const std::optional<Evaluation>& evaluation) {
    if (!evaluation) {
        return "-";
    }
    return fmt::format("{} {}{}{}", evaluation->win_rate, evaluation->visits,
                       evaluation->line.empty() ? "" : " ", to_string(evaluation->line));
}

std::optional<Evaluation> parse_evaluation(std::string_view text) {
    const std::vector<std::string_view> words = split_words(text);
    if (words.size() < 2) {
        return std::nullopt;
    }
    Evaluation evaluation{parse_number<float>(words[0]).value_or(-1),
                          parse_number<std::int64_t>(words[1]).value_or(-1)};
    for (const std::string_view word : std::span(words).subspan(2)) {
        const auto move = parse_move(word);
        if (!move) {
            return std::nullopt;
        }
        evaluation.line.push_back(*move);
    }
    const bool is_valid =
        evaluation.win_rate >= 0 && evaluation.win_rate <= 1 && evaluation.visits >= 0;
    return is_valid ? std::optional(evaluation) : std::nullopt;
}

std::string evaluations_text(const Evaluations& evaluations) {
    std::string text;
    for (const auto& evaluation : evaluations) {
        text.append(text.empty() ? "" : ",").append(evaluation_text(evaluation));
    }
    return text;
}

Evaluations parse_evaluations(std::string_view text) {
    Evaluations evaluations;
    if (!text.empty()) {
        for (const std::string_view part : split(text, ',')) {
            evaluations.push_back(parse_evaluation(part));
        }
    }
    return evaluations;
}

std::string_view name_of(Reason reason) {
    return reason_names[static_cast<std::size_t>(reason)];
}

std::optional<Reason> parse_reason(std::string_view name) {
    return enumerator_named<Reason>(name, reason_names);
}

bool is_fault(Reason reason) {
    return reason == Reason::time || reason == Reason::crash || reason == Reason::illegal_move ||
           reason == Reason::protocol;
}

bool GameRecord::is_unplayed() const {
    // In Beck's Hex the first seat's own first move is the third.
    if (!result || length() >= (rules.variant.beck ? 3U : 2U)) {
        return false;
    }
    // Only our referee marks pairs, and knows of faults other than time.
    const Reason reason = result->reason;
    const bool is_ours =
        origin.is_known() || !pair.empty() || (is_fault(reason) && reason != Reason::time);
    return is_unplayed_forfeit() || !(is_ours || setup || reason == Reason::connection);
}

std::optional<Seat> seat_of_name(const PerSeat<std::string>& players, std::string_view text) {
    const auto& [first, second] = players.values;
    if ((text == first) != (text == second)) {
        return text == first ? Seat::first : Seat::second;
    }
    const std::string key = folded(text);
    if (const bool is_first = key == folded(first); is_first != (key == folded(second))) {
        return is_first ? Seat::first : Seat::second;
    }
    return std::nullopt;
}

std::optional<Seat> seat_named(const PerSeat<std::string>& players, std::string_view text) {
    const std::optional<Seat> seat = seat_of_name(players, text);
    return seat ? seat : parse_seat(folded(text));
}

} // namespace hexarena
