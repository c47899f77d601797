#include "lib/event/intake/class_list.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/source/unpacker.hpp"
#include "formats/table/table.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/event/config/tournament_config.hpp"
#include "lib/event/intake/people_index.hpp"

namespace hexarena {
namespace {

using namespace std::string_view_literals;
using Cells = std::vector<std::string>;

// Headings, without all but letters. The first of each list that a file has is taken.
constexpr std::array name_headings{"fullname"sv, "studentname"sv, "name"sv, "student"sv};
constexpr std::array given_name_headings{"firstname"sv, "givenname"sv, "givennames"sv,
                                         "forename"sv,  "first"sv,     "vorname"sv};
constexpr std::array family_name_headings{"lastname"sv, "surname"sv, "familyname"sv, "last"sv,
                                          "nachname"sv};
constexpr std::array group_headings{"group"sv, "groupname"sv, "groups"sv, "team"sv};
constexpr std::array id_headings{"studentnumber"sv,
                                 "studentno"sv,
                                 "matriculationnumber"sv,
                                 "matrikelnummer"sv,
                                 "registrationnumber"sv,
                                 "regno"sv,
                                 "orgdefinedid"sv,
                                 "studentid"sv,
                                 "sisuserid"sv,
                                 "idnumber"sv,
                                 "number"sv,

                                 "id"sv,
                                 "userid"sv,
                                 "identifier"sv,
                                 "username"sv,
                                 "sisloginid"sv,
                                 "loginid"sv,
                                 "login"sv,
                                 "githubusername"sv,
                                 "github"sv,
                                 "emailaddress"sv,
                                 "email"sv};

struct ListColumns {
    char separator = ',';
    std::vector<std::size_t> name; ///< Its parts.
    std::vector<std::size_t> ids;  ///< The likeliest to be the student's number first.
    std::vector<std::size_t> group;
    std::size_t count = 0;
};

ListColumns columns_headed(const Cells& cells, char separator) {
    Cells keys(cells.size());
    std::ranges::transform(cells, keys.begin(), [](const std::string& cell) {
        return fmt::to_string(fmt::join(words_of_name(cell), ""));
    });
    const auto places = [&](std::span<const std::string_view> headings, std::size_t most = 1) {
        std::vector<std::size_t> found;
        for (const std::string_view heading : headings) {
            if (const auto key = std::ranges::find(keys, heading);
                key != keys.end() && found.size() < most) {
                found.push_back(key - keys.begin());
            }
        }
        return found;
    };
    // Beside a family name or a given name, "Name" is the other.
    std::vector<std::size_t> given = places(given_name_headings);
    std::vector<std::size_t> family = places(family_name_headings);
    if (given.empty() != family.empty()) {
        (given.empty() ? given : family) = places(std::array{"name"sv});
    }
    return {separator,
            given.empty() || family.empty() ? places(name_headings)
                                            : std::vector{given[0], family[0]},
            places(id_headings, id_headings.size()), places(group_headings), cells.size()};
}

/// The line's columns, if it is a header.
std::optional<ListColumns> header_in(std::string_view line) {
    std::optional<ListColumns> best;
    const auto known = [](const ListColumns& one) { return one.name.size() + one.ids.size(); };
    Cells cells;
    // The comma comes last, so that a single column may hold `Lovelace, Ada`.
    for (const char separator : {';', '\t', '|', ','}) {
        if (split_csv_row(line, separator, cells)) {
            const ListColumns columns = columns_headed(cells, separator);
            best = known(columns) > (best ? known(*best) : 0) ? columns : best;
        }
    }
    return best;
}

/// The digits of a number as a spreadsheet may write it: `1,234,567`, `1234567.0` or
/// `1.234567E+06`. Nothing if digits were lost to rounding. Any other text is returned as it is.
std::optional<std::string> digits_of(const std::string& text) {
    if (text.find_first_not_of("0123456789.,' Ee+") != text.npos) {
        return text;
    }
    std::string digits = to_lower(text);
    const std::size_t mark = digits.find("e+");
    const auto exponent =
        mark == text.npos ? std::nullopt : parse_number<std::size_t>(digits.substr(mark + 2));
    if (const std::size_t point = digits.find_last_of(".,");
        exponent || (point != text.npos && is_one_of(digits.substr(point + 1), {"0", "00"}))) {
        digits.resize(exponent ? mark : point);
    }
    if (digits.find_first_of("e+") != text.npos) {
        return text;
    }
    std::erase_if(digits, [](char c) { return !is_digit(c); });
    return exponent && digits.size() != *exponent + 1 ? std::nullopt : std::optional(digits);
}

/// Moodle writes "Participant 123".
std::string without_label(std::string_view id) {
    const std::vector<std::string_view> words = split_words(id);
    const bool is_labelled = words.size() == 2 && std::ranges::none_of(words[0], is_digit) &&
                             std::ranges::all_of(words[1], is_digit);
    return std::string(is_labelled ? words[1] : id);
}

class ListReader {
public:
    explicit ListReader(const std::filesystem::path& path) : path_(path) {}

    std::vector<ListedStudent> read(std::string_view bytes) {
        const std::vector<std::string> lines = lines_of(bytes);
        // A title may be a single word that is also a heading, such as "Student".
        std::optional<ListColumns> columns;
        constexpr std::size_t most_title_lines = 50;
        for (std::size_t line = 0; line < std::min(lines.size(), most_title_lines); ++line) {
            const auto found = header_in(lines[line]);
            if (found && (!columns || found->name.size() + found->ids.size() >
                                          columns->name.size() + columns->ids.size())) {
                columns = found;
                line_ = line + 1;
            }
        }
        if (!columns) {
            throw UsageError(path_.string() + " has no header; put a row such as name,number above "
                                              "the students");
        }
        const std::string& header = lines[line_ - 1];
        for (Cells cells; line_ < lines.size();) {
            std::string row = lines[line_++];
            const std::size_t first_line = line_;
            constexpr std::size_t most_lines_a_row = 100;
            while (!split_csv_row(row, columns->separator, cells)) {
                if (line_ == lines.size() || line_ - first_line > most_lines_a_row) {
                    line_ = first_line;
                    fail("a quotation mark is not closed");
                }
                row += ' ' + lines[line_++];
            }
            if (row != header) {
                add(cells, *columns);
            }
        }
        if (students_.empty()) {
            throw UsageError(path_.string() + " lists no student");
        }
        return std::move(students_);
    }

private:
    std::vector<std::string> lines_of(std::string_view content) const {
        ByteStream bytes(content);
        if (packing_of(bytes) != Packing::none || bytes.peek(4).starts_with("\xd0\xcf\x11\xe0")) {
            throw UsageError(path_.string() + " is a workbook or an archive; save the list as CSV");
        }
        TextStream text(bytes);
        std::vector<std::string> lines;
        while (const auto line = text.next_line()) {
            lines.emplace_back(line->text);
        }
        return lines;
    }

    void add(Cells cells, const ListColumns& columns) {
        while (!cells.empty() && cells.back().empty()) {
            cells.pop_back();
        }
        if (cells.size() > columns.count) {
            fail("the row has more fields than the header; put a name with a comma in quotes");
        }
        cells.resize(columns.count);
        const auto joined = [&](const std::vector<std::size_t>& places) {
            std::string text;
            for (const std::size_t place : places) {
                text += cells[place] + ' ';
            }
            return normal_name(text);
        };
        ListedStudent student{.name = joined(columns.name), .group = joined(columns.group)};
        for (const std::size_t place : columns.ids) {
            const auto id = digits_of(without_label(normal_name(cells[place])));
            if (!id) {
                fail(fmt::format(
                    "a spreadsheet has rounded the number {}; format its column as text",
                    in_quotes(cells[place])));
            }
            if (!words_of_name(*id).empty()) {
                student.number = student.ids.empty() ? *id : student.number;
                student.ids.push_back(comparable_id(*id));
            }
        }
        // Canvas adds the first three to its gradebook.
        if ((words_of_name(student.name).empty() && student.ids.empty()) ||
            to_lower(student.name).starts_with("total:") ||
            is_one_of(to_lower(student.name),
                      {"points possible", "student, test", "test student", "total", "average"})) {
            return;
        }
        if (!student.ids.empty()) {
            const auto [earlier, is_new] = names_.try_emplace(student.ids.front(), student.name);
            if (!is_new && earlier->second != student.name) {
                fail(fmt::format("{} has the number of {}", in_quotes(student.name),
                                 in_quotes(earlier->second)));
            }
            if (!is_new) {
                return;
            }
        }
        if (students_.size() == most_matched_paths) {
            fail("a class has at most " + counted(most_matched_paths, "student"));
        }
        students_.push_back(std::move(student));
    }

    [[noreturn]] void fail(const std::string& cause) const {
        throw UsageError(fmt::format("{}:{}: {}", path_.string(), line_, cause));
    }

    const std::filesystem::path& path_;
    std::size_t line_ = 0; ///< The last that was read, from 1.
    std::vector<ListedStudent> students_;
    std::map<std::string, std::string> names_; ///< By number.
};

} // namespace

std::string comparable_id(std::string_view id) {
    std::string key = folded(id.substr(0, id.find('@')));
    key.erase(0, std::min(key.find_first_not_of('0'), key.size() - 1));
    return key;
}

std::vector<ListedStudent> parse_class_list(std::string_view bytes,
                                            const std::filesystem::path& path) {
    return ListReader(path).read(bytes);
}

std::vector<ListedStudent> read_class_list(const std::filesystem::path& path) {
    constexpr std::size_t most_mebibytes = 16;
    std::string bytes;
    try {
        read_blocks(path, [&](std::string_view block) {
            if (bytes.append(block).size() > most_mebibytes << 20) {
                throw Error(fmt::format("{} is larger than {} MiB", path.string(), most_mebibytes));
            }
        });
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
    return parse_class_list(bytes, path);
}

} // namespace hexarena
