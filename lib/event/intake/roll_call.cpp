#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/event/intake/class_in_making.hpp"
#include "lib/event/intake/class_join.hpp"
#include "lib/event/intake/people_index.hpp"
#include "lib/event/intake/student_entry.hpp"

namespace hexarena {
namespace {

std::string edited_number(const RegisteredStudent& student, const ClassFile& file) {
    const ClassFile::Entry written = file.find(student.submission);
    const std::string number = written.is_null() ? "" : row_for(written).number;
    return number.empty() || number == row_for(student.entry).number ? "" : number;
}

/// Repositories are often called `ASSIGNMENT-USER`, and either part may have hyphens. The
/// assignment is the longest start that most of them share.
void shorten_names(std::vector<Claimant>& claimants) {
    std::map<std::string, std::size_t> uses;
    std::size_t folders = 0;
    for (const auto& [sender, given_number, short_name] : claimants) {
        folders += sender.platform.empty() ? 1 : 0;
        for (std::size_t end = 0; sender.platform.empty() && end < sender.name.size(); ++end) {
            if (sender.name[end] == '-' || sender.name[end] == '_') {
                ++uses[sender.name.substr(0, end + 1)];
            }
        }
    }
    std::string start;
    for (const auto& [text, count] : uses) {
        start = count > 1 && 2 * count > folders && text.size() > start.size() ? text : start;
    }
    for (auto& [sender, given_number, short_name] : claimants) {
        // The number in "team-2" is no student's.
        if (sender.platform.empty() && sender.name.starts_with(start) &&
            sender.name.find_first_not_of("0123456789", start.size()) != std::string::npos) {
            short_name = sender.name.substr(start.size());
        }
    }
}

/// Those who have handed in, with their places in the register.
struct PresentStudents {
    std::vector<std::size_t> places;
    std::vector<Claimant> claimants;

    PresentStudents(const ClassRegister& known, const ClassFile* file) {
        for (std::size_t place = 0; place < known.students.size(); ++place) {
            if (const RegisteredStudent& student = known.students[place];
                !student.versions.empty()) {
                places.push_back(place);
                claimants.push_back({student.sender, file ? edited_number(student, *file) : ""});
            }
        }
    }
};

/// Two IDs of one platform are two people. Only Moodle gives new ones for each assignment, through
/// another of which late work may come.
bool may_be_one_person(const Sender& one, const Sender& another, bool is_listed) {
    return one.platform != another.platform || one.number.empty() || another.number.empty() ||
           one.number == another.number || (is_listed && one.platform != "canvas");
}

/// Without a class list there are only the names and numbers of the entries to go by.
class UnlistedStudents {
public:
    void add(const RegisteredStudent& student, std::size_t place) {
        by_name_.add(student.sender.name, place);
        by_number_[comparable_id(student.sender.number)].insert(place);
        if (student.entry.is_object()) {
            by_name_.add(row_for(student.entry).name, place);
        }
    }

    std::set<std::size_t> find(const Sender& sender, const ClassRegister& known) {
        if (sender.platform.empty() && !sender.number.empty() &&
            !by_number_[comparable_id(sender.number)].empty()) {
            return by_number_[comparable_id(sender.number)];
        }
        // Of two folders, `li-yang` and `yang-li` are two people.
        const auto letters = [](const Sender& one) {
            return fmt::to_string(fmt::join(words_of_name(one.name), ""));
        };
        std::set<std::size_t> places = by_name_.find(sender.name);
        std::erase_if(places, [&](std::size_t place) {
            const Sender& other = known.students[place].sender;
            return other.platform == sender.platform && letters(other) != letters(sender);
        });
        return places;
    }

private:
    PeopleIndex by_name_;
    std::map<std::string, std::set<std::size_t>> by_number_;
};

/// The entries of those who had handed in nothing, each to be claimed once by a row of the list.
class AbsentEntries {
public:
    explicit AbsentEntries(const ClassRegister& known) : list_(known.class_list) {
        std::set<std::pair<std::string, std::string>> listed;
        for (const ListedStudent& row : list_) {
            listed.emplace(row.name, row.number);
        }
        for (std::size_t place = 0; place < known.students.size(); ++place) {
            if (const RegisteredStudent& student = known.students[place];
                student.versions.empty()) {
                // One whose number the list has corrected is known by the name alone.
                const std::pair key(student.sender.name, student.sender.number);
                places_.emplace(std::pair(key.first, listed.contains(key) ? key.second : ""),
                                place);
            }
        }
    }

    std::optional<std::size_t> claim(std::size_t row) {
        for (const std::string& number : {list_[row].number, std::string()}) {
            if (const auto found = places_.extract({list_[row].name, number})) {
                return found.mapped();
            }
        }
        return std::nullopt;
    }

private:
    const std::vector<ListedStudent>& list_;
    std::multimap<std::pair<std::string, std::string>, std::size_t> places_;
};

void take_match(ClassInMaking& group, std::size_t place, const ListMatch& match) {
    StudentNews& news = group.news[place];
    std::vector<std::string> numbers;
    for (const std::size_t row : match.rows) {
        const ListedStudent& listed = group.known.class_list[row];
        if (!listed.number.empty()) {
            numbers.push_back(listed.number);
        }
        news.name = match.rows.size() > 1 || listed.name.empty() ? news.name : listed.name;
    }
    news.number = numbers.empty() ? news.number : fmt::to_string(fmt::join(numbers, " "));
    if (!match.doubt.empty()) {
        news.remarks.push_back(match.doubt);
    }
}

/// Late work goes into the entry that has stood for it.
void take_over_entry(ClassInMaking& group, std::size_t place, std::size_t absent) {
    if (RegisteredStudent& student = group.known.students[place]; student.submission.empty()) {
        std::swap(student.submission, group.known.students[absent].submission);
        std::swap(student.entry, group.known.students[absent].entry);
    }
}

} // namespace

std::string key_of_sender(const Sender& sender) {
    // Moodle may give a student's ID to another in the next assignment.
    const bool has_lasting_id = !sender.platform.empty() && sender.platform != "moodle";
    return fmt::format("{}/{}/{}", sender.platform, sender.platform.empty() ? "" : sender.number,
                       has_lasting_id ? "" : sender.name);
}

std::vector<std::optional<std::size_t>> find_returning(const ClassRegister& known,
                                                       const ClassFile* file,
                                                       const std::vector<Sender>& senders) {
    auto [present, all] = PresentStudents(known, file);
    for (const Sender& sender : senders) {
        all.push_back({sender});
    }
    shorten_names(all);
    const auto newcomers = all.begin() + std::ssize(present);
    const auto held = join_class_list({all.begin(), newcomers}, known.class_list);
    const auto wanted = join_class_list({newcomers, all.end()}, known.class_list);
    std::map<std::string, std::size_t> by_key;
    std::map<std::size_t, std::size_t> by_row;
    UnlistedStudents unlisted;
    for (std::size_t index = 0; index < present.size(); ++index) {
        const std::size_t place = present[index];
        by_key.try_emplace(key_of_sender(known.students[place].sender), place);
        for (const std::size_t row : held[index].rows) {
            by_row[row] = place;
        }
        if (held[index].rows.empty()) {
            unlisted.add(known.students[place], place);
        }
    }

    std::vector<std::optional<std::size_t>> places(senders.size());
    std::set<std::size_t> taken;
    for (std::size_t index = 0; index < senders.size(); ++index) {
        const auto found = by_key.find(key_of_sender(senders[index]));
        if (found != by_key.end() && taken.insert(found->second).second) {
            places[index] = found->second;
        }
    }
    for (std::size_t index = 0; index < senders.size(); ++index) {
        const std::vector<std::size_t>& rows = wanted[index].rows;
        std::set<std::size_t> same;
        if (!rows.empty() && by_row.contains(rows.front())) {
            same = {by_row[rows.front()]};
        } else if (rows.empty() && !wanted[index].is_ambiguous) {
            same = unlisted.find(senders[index], known);
        }
        if (!places[index] && same.size() == 1 &&
            may_be_one_person(senders[index], known.students[*same.begin()].sender,
                              !rows.empty()) &&
            taken.insert(*same.begin()).second) {
            places[index] = *same.begin();
        }
    }
    return places;
}

void call_roll(ClassInMaking& group, const ClassFile& file) {
    for (std::size_t place = 0; place < group.news.size(); ++place) {
        const RegisteredStudent& student = group.known.students[place];
        group.news[place].name = student.sender.name;
        group.news[place].number = student.sender.number;
        group.news[place].is_dropped = student.versions.empty();
    }
    auto [places, claimants] = PresentStudents(group.known, &file);
    shorten_names(claimants);
    const std::vector<ListedStudent>& list = group.known.class_list;
    const std::vector<ListMatch> matches = join_class_list(claimants, list);
    AbsentEntries absent(group.known);
    std::vector<bool> has_handed_in(list.size());
    for (std::size_t index = 0; index < matches.size(); ++index) {
        group.news[places[index]].has_given_number = !claimants[index].given_number.empty();
        take_match(group, places[index], matches[index]);
        for (const std::size_t row : matches[index].rows) {
            has_handed_in[row] = true;
            if (const auto waiting = absent.claim(row)) {
                take_over_entry(group, places[index], *waiting);
            }
        }
    }
    for (std::size_t row = 0; row < list.size(); ++row) {
        if (!has_handed_in[row]) {
            const auto waiting = absent.claim(row);
            const std::size_t place = waiting ? *waiting : group.add({});
            group.known.students[place].sender = {"", list[row].name, list[row].number};
            group.news[place] = {.submission = Submission{{.problem = "nothing was handed in"}},
                                 .name = list[row].name,
                                 .number = list[row].number};
        }
    }
}

} // namespace hexarena
