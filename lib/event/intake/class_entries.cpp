#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "lib/event/intake/class_in_making.hpp"
#include "lib/event/intake/student_entry.hpp"

namespace hexarena {
namespace {

void choose_folders(ClassInMaking& group) {
    std::set<std::string> taken;
    for (const RegisteredStudent& student : group.known.students) {
        taken.insert(student.submission);
    }
    for (std::size_t place = 0; place < group.news.size(); ++place) {
        const StudentNews& news = group.news[place];
        if (std::string& folder = group.known.students[place].submission;
            folder.empty() && !news.is_dropped) {
            folder = submission_folder_for(news.name, news.number, taken);
        }
    }
}

/// Namesakes are told apart by their numbers.
void choose_names(ClassInMaking& group, const ClassFile& file, bool keeps_names) {
    std::map<std::string, int> uses;
    for (StudentNews& news : group.news) {
        news.name = presentable_name(news.name.empty() ? news.number : news.name);
        uses[news.name] += news.is_dropped ? 0 : 1;
    }
    std::set<std::string> taken = file.names();
    for (std::size_t place = 0; place < group.news.size(); ++place) {
        auto& [submission, unpacked, name, number, remarks, is_dropped, has_given_number] =
            group.news[place];
        const RegisteredStudent& student = group.known.students[place];
        const auto entry = student.entry.is_null() ? file.find(student.submission) : student.entry;
        const std::string before = entry.is_null() ? "" : row_for(entry).name;
        if (is_dropped || (keeps_names && !before.empty())) {
            name = before;
            continue;
        }
        if (uses[name] > 1 && !number.empty()) {
            name += " (" + presentable_name(number) + ')';
        } else if (uses[name] > 1) {
            remarks.emplace_back(
                "another has the same name; if it is one student, remove an entry");
        }
        const std::string plain = name.empty() ? "Student" : name;
        name = plain;
        for (int copy = 2; name != before && !taken.insert(name).second; ++copy) {
            name = fmt::format("{} ({})", plain, copy);
        }
    }
}

ClassFile::Entry entry_of_student(const RegisteredStudent& student, const StudentNews& news) {
    ClassFile::Entry entry{{"name", news.name}};
    // A number that the lecturer gave must still differ from ours, to be known as an edit.
    if (const std::string number =
            news.has_given_number ? row_for(student.entry).number : news.number;
        !number.empty()) {
        entry["number"] = number;
    }
    entry["submission"] = student.submission;
    if (news.submission) {
        set_program(entry, news.submission->program);
    } else {
        for (const auto& [key, value] : student.entry.items()) {
            if (key != "number") {
                entry.emplace(key, ClassFile::Entry(value));
            }
        }
    }
    return entry;
}

void write_entry(RegisteredStudent& student, const StudentNews& news, ClassFile& file,
                 bool is_new_file, std::vector<IntakeRow>& rows) {
    const ClassFile::Entry written = file.find(student.submission);
    const ClassFile::Entry before = std::exchange(
        student.entry, news.is_dropped ? ClassFile::Entry() : entry_of_student(student, news));
    if (news.is_dropped) {
        if (!written.is_null() && written == before) {
            file.set(student.submission, nullptr);
            rows.push_back(row_for(written));
            rows.back().change = IntakeChange::removed;
        }
        return;
    }
    const bool is_deleted = written.is_null() && !before.is_null() && !is_new_file;
    const ClassFile::Entry merged =
        written.is_null()
            ? student.entry
            : merge_entry(written, before.is_null() ? student.entry : before, student.entry);
    if (is_deleted && news.unpacked.empty()) {
        return;
    }
    IntakeRow& row = rows.emplace_back(row_for(merged));
    row.remarks = news.submission ? news.submission->remarks : row.remarks;
    std::ranges::copy(news.remarks, std::back_inserter(row.remarks));
    using enum IntakeChange;
    row.change = written.is_null() && !is_deleted ? added
                 : !news.unpacked.empty()         ? replaced
                 : merged != written              ? updated
                                                  : none;
    if (is_deleted) {
        row.cannot_start = "you have removed its entry, and it stays removed";
        return;
    }
    if (row.change == replaced && !has_same_program(merged, student.entry)) {
        const IntakeRow read = row_for(student.entry);
        row.remarks.push_back(
            "your edit of how it starts is kept; the new files show: " +
            (read.command.empty() ? read.cannot_start : read.command + " (" + read.protocol + ')'));
    }
    file.set(student.submission, merged);
}

} // namespace

std::vector<IntakeRow> update_entries(ClassInMaking& group, ClassFile& file, bool keeps_names,
                                      bool is_new_file) {
    choose_folders(group);
    choose_names(group, file, keeps_names);
    std::vector<IntakeRow> rows;
    for (std::size_t place = 0; place < group.news.size(); ++place) {
        write_entry(group.known.students[place], group.news[place], file, is_new_file, rows);
    }
    return rows;
}

} // namespace hexarena
