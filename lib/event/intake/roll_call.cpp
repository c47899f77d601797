#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/event/intake/class_in_making.hpp"
#include "lib/event/intake/class_join.hpp"
#include "lib/event/intake/student_entry.hpp"

namespace hexarena {
namespace {

std::string edited_number(const RegisteredStudent& student, const ClassFile& file) {
    const ClassFile::Entry written = file.find(student.submission);
    const std::string number = written.is_null() ? "" : row_for(written).number;
    return number.empty() || number == row_for(student.entry).number ? "" : number;
}

void take_match(ClassInMaking& group, std::size_t place, const ListMatch& match) {
    StudentNews& news = group.news[place];
    std::vector<std::string> numbers;
    for (const std::size_t row : match.rows) {
        const ListedStudent& listed = group.known.class_list[row];
        numbers.insert(numbers.end(), listed.number.empty() ? 0 : 1, listed.number);
        news.name = match.rows.size() > 1 || listed.name.empty() ? news.name : listed.name;
    }
    news.number = numbers.empty() ? news.number : fmt::to_string(fmt::join(numbers, " "));
    news.remarks.insert(news.remarks.end(), match.doubt.empty() ? 0 : 1, match.doubt);
}

/// Late work goes into the entry that has stood for it.
void take_over_entry(ClassInMaking& group, std::size_t place, std::size_t absent) {
    if (RegisteredStudent& student = group.known.students[place]; student.submission.empty()) {
        std::swap(student.submission, group.known.students[absent].submission);
        std::swap(student.entry, group.known.students[absent].entry);
    }
}

} // namespace

void call_roll(ClassInMaking& group, const ClassFile& file) {
    std::vector<std::size_t> places;
    std::vector<Claimant> claimants;
    std::map<std::string, std::size_t> absent;
    for (std::size_t place = 0; place < group.news.size(); ++place) {
        const RegisteredStudent& student = group.known.students[place];
        group.news[place].name = student.sender.name;
        group.news[place].number = student.sender.number;
        if (student.versions.empty()) {
            absent[student.sender.number + '/' + student.sender.name] = place;
            group.news[place].is_dropped = true;
        } else {
            places.push_back(place);
            claimants.push_back({student.sender, edited_number(student, file)});
            group.news[place].has_given_number = !claimants.back().given_number.empty();
        }
    }
    const std::vector<ListedStudent>& list = group.known.class_list;
    const auto key_of_row = [&](std::size_t row) {
        return list[row].number + '/' + list[row].name;
    };
    std::vector<bool> has_handed_in(list.size());
    const std::vector<ListMatch> matches = join_class_list(claimants, list);
    for (std::size_t index = 0; index < matches.size(); ++index) {
        take_match(group, places[index], matches[index]);
        for (const std::size_t row : matches[index].rows) {
            has_handed_in[row] = true;
            if (const auto waiting = absent.find(key_of_row(row)); waiting != absent.end()) {
                take_over_entry(group, places[index], waiting->second);
            }
        }
    }
    for (std::size_t row = 0; row < list.size(); ++row) {
        if (!has_handed_in[row]) {
            const auto known = absent.extract(key_of_row(row));
            const std::size_t place =
                known ? known.mapped() : group.add({"", list[row].name, list[row].number});
            group.news[place] = {.submission = Submission{{.problem = "nothing was handed in"}},
                                 .name = list[row].name,
                                 .number = list[row].number};
        }
    }
}

} // namespace hexarena
