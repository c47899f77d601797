#include "formats/games/parsed_game.hpp"

#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {

bool ParsedGame::is_damaged() const {
    return !findings.empty() && (findings.has(checks::syntax) || findings.has(checks::truncated) ||
                                 findings.has(checks::too_large));
}

void ParsedGame::settle_date(DateOrder order, std::string_view label) {
    std::string& written = record.date;
    if (written.empty() || is_date_list(written)) {
        return;
    }
    const std::size_t at = text.find(label);
    const std::size_t offset = at == text.npos ? 0 : at + label.size();
    const std::optional<std::string> date = first_date(written, order);
    const bool is_sgf = tree != nullptr;
    if (date && !written.starts_with(*date)) {
        if (is_sgf) {
            findings.add(checks::nonstandard_value, offset, "DT is not written as YYYY-MM-DD");
        }
        written = *date;
    } else if (!date || is_sgf) {
        const bool lacks_order = !date && order == DateOrder::unknown &&
                                 (parse_date(written, DateOrder::day_first) ||
                                  parse_date(written, DateOrder::month_first));
        findings.add(checks::bad_date, offset,
                     in_quotes(written) + (lacks_order
                                               ? " is not read as a date without --dates dmy or mdy"
                                               : " is not a date as YYYY-MM-DD, YYYY-MM or YYYY"));
    }
}

void ParsedGame::reset_record() {
    // Naming every member here makes the compiler point out one that is added later.
    auto& [rules, players, moves, result, event, round, date, name, pair, opening_length, seconds,
           setup, evaluations, turning_points, is_void, origin, digest, source] = record;
    const auto clear = [](auto&... containers) { (containers.clear(), ...); };
    clear(players[Seat::first], players[Seat::second], moves, event, round, date, name, pair,
          seconds, evaluations, turning_points, source.file, variation_results, other_game);
    source.game = 0;
    rules = {};
    result.reset();
    opening_length = 0;
    setup.reset();
    is_void = false;
    origin = {};
    digest.reset();
    is_unsized = false;
}

std::vector<Diagnostic> ParsedGame::diagnostics(const std::string& file,
                                                std::int64_t number) const {
    if (!other_game.empty()) {
        // KataGo's Hex versions always name their rules, and other programs for Hex write no komi.
        const bool may_be_hex = other_game == "Go" && tree != nullptr &&
                                (tree->find(SgfTree::root, "RU") != nullptr ||
                                 tree->find(SgfTree::root, "KM") == nullptr);
        return {{.code = "other-game",
                 .message = "this is a record of " + other_game + ", not of Hex" +
                            (may_be_hex ? "; if a Hex program wrote it, pass --assume-hex" : ""),
                 .file = file,
                 .position = start,
                 .game = number}};
    }
    std::vector<Diagnostic> all = findings.diagnostics(text, start);
    for (Diagnostic& diagnostic : all) {
        diagnostic.file = file;
        diagnostic.game = number;
    }
    return all;
}

void ReadOptions::warn(const Check& check, std::string_view text, TextPosition start,
                       std::size_t offset, std::string_view message) const {
    if (report) {
        Findings findings;
        findings.add(check, offset, message);
        report(findings.diagnostics(text, start).front());
    }
}

std::optional<float> ResultRow::first_score() const {
    if (record.result) {
        return record.result->winner == Seat::first ? 1.0F : 0.0F;
    }
    return is_draw ? std::optional(0.5F) : std::nullopt;
}

void ResultRow::set_first_score(std::optional<float> score) {
    is_draw = score == 0.5F;
    record.result.reset();
    if (score && !is_draw) {
        record.result = Result{*score == 1 ? Seat::first : Seat::second};
    }
}

std::optional<float> parse_game_score(std::string_view text) {
    if (text == "1-0" || text == "0-1") {
        return text == "1-0" ? 1.0F : 0.0F;
    }
    if (text == "1/2-1/2" || text == "½-½" || text == "1/2" || text == "0.5-0.5") {
        return 0.5F;
    }
    return std::nullopt;
}

std::string_view before_sgf(std::string_view head) {
    for (std::size_t open = head.find('('); open != std::string_view::npos;
         open = head.find('(', open + 1)) {
        if (trim(head.substr(open + 1)).starts_with(';')) {
            return head.substr(0, open);
        }
    }
    return head;
}

std::optional<Diagnostic> charset_finding(const TextStream& text, const std::string& file,
                                          bool strict) {
    const std::optional<CharsetDoubt>& doubt = text.charset_doubt();
    if (!doubt) {
        return std::nullopt;
    }
    return Diagnostic{strict ? Severity::error : Severity::warning,
                      std::string(checks::bad_charset.code), doubt->message, file, doubt->position};
}

std::string_view results_head(TextStream& text) {
    constexpr std::size_t size = 8192;
    return text.peek(size).substr(0, size);
}

} // namespace hexarena
