#include "lib/event/intake/platform_names.hpp"

#include <algorithm>
#include <filesystem>
#include <span>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/ascii.hpp"
#include "lib/event/intake/people_index.hpp"

namespace hexarena {
namespace {

using NameParts = std::span<const std::string_view>;

bool is_digits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_digit);
}

std::string rejoined(NameParts parts, std::string_view separator = "_") {
    return fmt::to_string(fmt::join(parts, separator));
}

/// `NAME_ID_assignsubmission_PLUGIN`, then perhaps `_FILE`. A default group has no ID.
std::optional<PlatformName> parse_moodle(NameParts parts) {
    const std::size_t mark = std::ranges::find(parts, "assignsubmission") - parts.begin();
    if (mark == 0 || mark + 1 >= parts.size()) {
        return std::nullopt;
    }
    const bool has_id = mark > 1 && is_digits(parts[mark - 1]);
    const std::string name = rejoined(parts.first(has_id ? mark - 1 : mark), " ");
    return PlatformName{.sender = {"moodle", name, has_id ? std::string(parts[mark - 1]) : ""},
                        .file = rejoined(parts.subspan(mark + 2))};
}

bool is_time_stamp(std::string_view text) {
    const std::vector<std::string_view> fields = split(text, '-');
    return fields.size() == 6 && fields[0].size() == 4 && std::ranges::all_of(fields, is_digits);
}

/// `ASSIGNMENT_USER_attempt_STAMP`, then `_FILE` or `.txt`. The word `attempt` may be translated.
std::optional<PlatformName> parse_blackboard(NameParts parts) {
    for (std::size_t place = 3; place < parts.size(); ++place) {
        const bool is_receipt = place + 1 == parts.size() && parts[place].ends_with(".txt");
        const std::string_view stamp =
            parts[place].substr(0, is_receipt ? parts[place].size() - 4 : parts[place].size());
        if (is_time_stamp(stamp)) {
            // Until a receipt is read, the name holds all that tells the students apart.
            return PlatformName{.sender = {"blackboard", rejoined(parts.first(place - 1)),
                                           std::string(parts[place - 2])},
                                .file = rejoined(parts.subspan(place + 1)),
                                .attempt = std::string(stamp),
                                .is_receipt = is_receipt};
        }
    }
    return std::nullopt;
}

/// Canvas calls a file that is uploaded again `engine-1.py`, under which nothing imports it.
std::string without_copy_number(const std::filesystem::path& file) {
    const std::string stem = file.stem();
    const std::size_t dash = stem.rfind('-');
    const bool is_copy = dash != stem.npos && dash > 0 && stem.size() - dash <= 3 &&
                         is_digits(stem.substr(dash + 1));
    return is_copy ? stem.substr(0, dash) + file.extension().string() : file.string();
}

/// `NAME_USER_ATTACHMENT_FILE`, with `LATE` before the user if it is. With anonymous marking there
/// is no name, and `anon` stands before the user. An entry that was typed has no attachment.
std::optional<PlatformName> parse_canvas(NameParts parts) {
    for (std::size_t user = 1; user + 1 < parts.size(); ++user) {
        const bool is_anonymous = parts[user - 1] == "anon";
        const bool is_typed = is_one_of(parts[user + 1], {"text.html", "link.html"});
        if (!(is_anonymous || (is_digits(parts[user]) && parts[user].size() > 1)) ||
            !(is_typed || (is_digits(parts[user + 1]) && user + 2 < parts.size()))) {
            continue;
        }
        NameParts name = parts.first(is_anonymous ? user - 1 : user);
        const bool is_late = !name.empty() && equals_ignoring_case(name.back(), "late");
        name = name.first(name.size() - (is_late ? 1 : 0));
        return PlatformName{
            .sender = {"canvas", rejoined(name), std::string(parts[user])},
            .file = without_copy_number(rejoined(parts.subspan(user + (is_typed ? 1 : 2)))),
            .is_late = is_late};
    }
    return std::nullopt;
}

std::string_view value_in(std::string_view line) {
    const std::size_t colon = line.find(':');
    return colon == line.npos ? "" : trim(line.substr(colon + 1));
}

} // namespace

std::optional<PlatformName> parse_platform_name(std::string_view name) {
    const std::vector<std::string_view> parts = split(name, '_');
    for (const auto parse : {parse_moodle, parse_blackboard, parse_canvas}) {
        if (auto parsed = parse(parts)) {
            return parsed;
        }
    }
    return std::nullopt;
}

void read_receipt(std::string_view text, Sender& sender) {
    const std::string_view person = value_in(text.substr(0, text.find('\n')));
    const std::size_t bracket = person.rfind('(');
    const bool has_user = bracket != person.npos && person.ends_with(')');
    sender.name = trim(person.substr(0, has_user ? bracket : person.size()));
    if (has_user) {
        sender.number = person.substr(bracket + 1, person.size() - bracket - 2);
    }
}

std::optional<std::string> original_name_in(std::string_view receipt, std::string_view stored) {
    const std::vector<std::string_view> lines = split(receipt, '\n');
    for (std::size_t line = 1; line < lines.size(); ++line) {
        // The student chose the name, so it must not lead anywhere.
        const std::string original = std::filesystem::path(value_in(lines[line - 1])).filename();
        if (value_in(lines[line]) == stored && !is_one_of(original, {"", ".", ".."})) {
            return original;
        }
    }
    return std::nullopt;
}

Sender sender_named(const std::string& name) {
    Sender sender{.name = name};
    for (const std::string& word : words_of_name(name)) {
        if (is_student_number(word) && sender.number.empty()) {
            sender.number = word;
        }
    }
    return sender;
}

} // namespace hexarena
