#pragma once

// A class between the reading of its downloads and the writing of its folder.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "lib/event/intake/class_file.hpp"
#include "lib/event/intake/class_register.hpp"
#include "lib/event/intake/intake.hpp"
#include "lib/event/intake/submission.hpp"

namespace hexarena {

/// What one `take_in` learns of a student.
struct StudentNews {
    std::optional<Submission> submission; ///< If a download has the present version.
    std::filesystem::path unpacked;       ///< Where that waits, if it is new.
    std::string name;                     ///< As the class list or else the download has them.
    std::string number;
    std::vector<std::string> remarks;
    bool is_dropped = false; ///< It had handed in nothing, and needs no such entry any more.
    bool has_given_number = false;
};

struct ClassInMaking {
    ClassRegister known;
    std::vector<StudentNews> news; ///< In the order of the register's students.

    /// Returns the new student's place.
    std::size_t add(const Sender& sender) {
        known.students.push_back({sender});
        news.emplace_back();
        return news.size() - 1;
    }
};

/// For each sender of one download, the place of the same person among those who have handed in
/// before, if there is one. `file` is null while there is none.
std::vector<std::optional<std::size_t>> find_returning(const ClassRegister& known,
                                                       const ClassFile* file,
                                                       const std::vector<Sender>& senders);

/// What is the same in every download of an assignment.
std::string key_of_sender(const Sender& sender);

/// Gives the students the names and numbers of the class list, and registers those of it who have
/// handed in nothing.
void call_roll(ClassInMaking& group, const ClassFile& file);

/// Then gives each a folder and a name of its own, and brings its entry up to date, in the register
/// and in the file. If it `keeps_names`, no entry that is there is renamed.
std::vector<IntakeRow> update_entries(ClassInMaking& group, ClassFile& file, bool keeps_names,
                                      bool is_new_file);

} // namespace hexarena
