#include "lib/event/intake/intake.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/event/config/config_file.hpp"
#include "lib/event/intake/class_join.hpp"
#include "lib/event/intake/class_register.hpp"
#include "lib/event/intake/student_entry.hpp"
#include "lib/event/intake/submission.hpp"

namespace hexarena {
namespace {

namespace fs = std::filesystem;

/// What one call learns of a student.
struct StudentNews {
    std::optional<Submission> submission; ///< If a download has the present version.
    fs::path unpacked;                    ///< Where that waits, if it is new.
    std::string name;                     ///< As the class list or else the download has them.
    std::string number;
    std::vector<std::string> remarks;
    bool is_dropped = false; ///< It had handed in nothing, and needs no such entry any more.
    bool has_given_number = false;
};

/// Nothing outside its own hidden folder changes until `commit`.
class Intake {
public:
    explicit Intake(const IntakeRequest& request)
        : request_(request), folder_(real_path(request.folder)), own_(folder_ / ".hexarena-intake"),
          result_{request.folder / "class.json"} {
        result_.is_new_file = !exists(result_.file);
        if (!result_.is_new_file) {
            file_.emplace(config_text(result_.file), result_.file).require_no_pattern();
        }
        std::vector<ListedStudent> list;
        if (!request.class_list.empty()) {
            list = read_class_list(request.class_list);
        }
        create_directories(own_);
        lock_ = try_to_lock(own_ / "lock");
        if (!lock_) {
            throw Error("another hex-tourney intake is writing " + request.folder.string());
        }
        register_ = ClassRegister::load(own_ / "register.json");
        register_.class_list = list.empty() ? register_.class_list : list;
        register_.protocol = request.protocol.empty() ? register_.protocol : request.protocol;
        news_.resize(register_.students.size());
        remove_all(own_ / "work");
    }

    Intake(const Intake&) = delete;
    Intake& operator=(const Intake&) = delete;
    ~Intake() {
        std::error_code ignored;
        remove_all(own_ / "work", ignored);
    }

    void open(const fs::path& path,
              const std::function<void(std::size_t, std::size_t)>& on_progress) {
        const fs::path work = new_work_folder();
        Download download = open_download(path, request_.student, work, folder_);
        std::ranges::move(download.ignored, std::back_inserter(result_.ignored));
        std::vector<Sender> senders(download.hand_ins.size());
        std::ranges::transform(download.hand_ins, senders.begin(), &HandIn::sender);
        const std::vector<std::optional<std::size_t>> places = register_.find(senders);
        if (senders.size() > most_matched_paths) {
            throw Error(path.string() + " holds more than " +
                        counted(most_matched_paths, "submission"));
        }
        for (std::size_t index = 0; index < senders.size(); ++index) {
            const fs::path folder = new_work_folder();
            take(places[index] ? *places[index] : add_student(senders[index]), folder,
                 unpack_submission(download.hand_ins[index], folder, download.budget,
                                   register_.protocol, folder_));
            if (on_progress) {
                on_progress(index + 1, senders.size());
            }
        }
        remove_all(work);
    }

    /// Gives the students their names and numbers, and registers those who handed in nothing.
    void join_list() {
        std::vector<std::size_t> places;
        std::vector<Claimant> claimants;
        std::map<std::string, std::size_t> absent;
        for (std::size_t place = 0; place < news_.size(); ++place) {
            const RegisteredStudent& student = register_.students[place];
            news_[place].name = student.sender.name;
            news_[place].number = student.sender.number;
            if (student.versions.empty()) {
                absent[student.sender.number + '/' + student.sender.name] = place;
                news_[place].is_dropped = true;
            } else {
                places.push_back(place);
                claimants.push_back({student.sender, edited_number(student)});
                news_[place].has_given_number = !claimants.back().given_number.empty();
            }
        }
        const std::vector<ListedStudent>& list = register_.class_list;
        const auto key_of_row = [&](std::size_t row) {
            return list[row].number + '/' + list[row].name;
        };
        std::vector<bool> has_handed_in(list.size());
        const std::vector<ListMatch> matches = join_class_list(claimants, list);
        for (std::size_t index = 0; index < matches.size(); ++index) {
            take_match(places[index], matches[index]);
            for (const std::size_t row : matches[index].rows) {
                has_handed_in[row] = true;
                if (const auto waiting = absent.find(key_of_row(row)); waiting != absent.end()) {
                    take_over_entry(places[index], waiting->second);
                }
            }
        }
        for (std::size_t row = 0; row < list.size(); ++row) {
            if (!has_handed_in[row]) {
                const auto known = absent.extract(key_of_row(row));
                const std::size_t place =
                    known ? known.mapped() : add_student({"", list[row].name, list[row].number});
                news_[place] = {.submission = Submission{{.problem = "nothing was handed in"}},
                                .name = list[row].name,
                                .number = list[row].number};
            }
        }
    }

    IntakeResult commit() {
        if (!file_) {
            file_.emplace(ClassFile::for_class(protocols()), result_.file);
        }
        choose_folders();
        choose_names();
        for (std::size_t place = 0; place < news_.size(); ++place) {
            write_entry(register_.students[place], news_[place]);
        }
        create_directories(folder_ / "submissions");
        for (std::size_t place = 0; place < news_.size(); ++place) {
            if (!news_[place].unpacked.empty()) {
                install(news_[place].unpacked, folder_ / register_.students[place].submission);
            }
        }
        write_file(result_.file, file_->text());
        std::erase_if(register_.students, [](const auto& one) { return one.entry.is_null(); });
        register_.save(own_ / "register.json");
        return std::move(result_);
    }

private:
    fs::path new_work_folder() { return own_ / "work" / std::to_string(++work_folders_); }

    std::size_t add_student(const Sender& sender) {
        register_.students.push_back({sender});
        news_.emplace_back();
        return news_.size() - 1;
    }

    void take(std::size_t place, const fs::path& folder, Submission submission) {
        RegisteredStudent& student = register_.students[place];
        StudentNews& news = news_[place];
        const std::string hash = hash_of_folder(folder);
        const bool is_present = !student.versions.empty() && student.versions.back() == hash;
        if (!is_present && std::ranges::count(student.versions, hash) > 0 && !request_.is_forced) {
            news.remarks.emplace_back(
                "the download has an earlier version, which --force takes in");
            return;
        }
        if (!is_present) {
            student.versions.push_back(hash);
        }
        if (!is_present || student.submission.empty() || !exists(folder_ / student.submission)) {
            news.unpacked = folder;
        }
        news.submission = std::move(submission);
    }

    ClassFile::Entry written_entry(const RegisteredStudent& student) const {
        return file_ ? file_->find(student.submission) : ClassFile::Entry();
    }

    std::string edited_number(const RegisteredStudent& student) const {
        const ClassFile::Entry written = written_entry(student);
        const std::string number = written.is_null() ? "" : row_for(written).number;
        return number.empty() || number == row_for(student.entry).number ? "" : number;
    }

    void take_match(std::size_t place, const ListMatch& match) {
        StudentNews& news = news_[place];
        std::vector<std::string> numbers;
        for (const std::size_t row : match.rows) {
            const ListedStudent& listed = register_.class_list[row];
            numbers.insert(numbers.end(), listed.number.empty() ? 0 : 1, listed.number);
            news.name = match.rows.size() > 1 || listed.name.empty() ? news.name : listed.name;
        }
        news.number = numbers.empty() ? news.number : fmt::to_string(fmt::join(numbers, " "));
        news.remarks.insert(news.remarks.end(), match.doubt.empty() ? 0 : 1, match.doubt);
    }

    /// Late work goes into the entry that has stood for it.
    void take_over_entry(std::size_t place, std::size_t absent) {
        if (RegisteredStudent& student = register_.students[place]; student.submission.empty()) {
            std::swap(student.submission, register_.students[absent].submission);
            std::swap(student.entry, register_.students[absent].entry);
        }
    }

    std::vector<std::string> protocols() const {
        std::vector<std::string> names;
        for (const StudentNews& news : news_) {
            if (news.submission && news.submission->program.recipe) {
                names.push_back(news.submission->program.recipe->protocol);
            }
        }
        return names;
    }

    void choose_folders() {
        std::set<std::string> taken;
        for (const RegisteredStudent& student : register_.students) {
            taken.insert(student.submission);
        }
        for (std::size_t place = 0; place < news_.size(); ++place) {
            const StudentNews& news = news_[place];
            if (std::string& folder = register_.students[place].submission;
                folder.empty() && !news.is_dropped) {
                folder = submission_folder_for(news.name, news.number, taken);
            }
        }
    }

    /// Namesakes are told apart by their numbers. A name that a database may know stays.
    void choose_names() {
        std::map<std::string, int> uses;
        for (StudentNews& news : news_) {
            news.name = presentable_name(news.name.empty() ? news.number : news.name);
            uses[news.name] += news.is_dropped ? 0 : 1;
        }
        const bool has_database = exists(folder_ / "class.db");
        std::set<std::string> taken = file_->names();
        for (std::size_t place = 0; place < news_.size(); ++place) {
            auto& [submission, unpacked, name, number, remarks, is_dropped, has_given_number] =
                news_[place];
            const RegisteredStudent& student = register_.students[place];
            const auto entry = student.entry.is_null() ? written_entry(student) : student.entry;
            const std::string before = entry.is_null() ? "" : row_for(entry).name;
            if (is_dropped || (has_database && !before.empty())) {
                name = before;
                continue;
            }
            if (uses[name] > 1 && !number.empty()) {
                name += " (" + presentable_name(number) + ')';
            }
            const std::string plain = name.empty() ? "Student" : name;
            name = plain;
            for (int copy = 2; name != before && !taken.insert(name).second; ++copy) {
                name = fmt::format("{} ({})", plain, copy);
            }
        }
    }

    static ClassFile::Entry entry_for(const RegisteredStudent& student, const StudentNews& news) {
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

    void write_entry(RegisteredStudent& student, const StudentNews& news) {
        const ClassFile::Entry written = written_entry(student);
        const ClassFile::Entry before = std::exchange(
            student.entry, news.is_dropped ? ClassFile::Entry() : entry_for(student, news));
        if (news.is_dropped) {
            if (!written.is_null() && written == before) {
                file_->set(student.submission, nullptr);
                result_.rows.push_back(row_for(written));
                result_.rows.back().change = IntakeChange::removed;
            }
            return;
        }
        const bool is_deleted = written.is_null() && !before.is_null() && !result_.is_new_file;
        const ClassFile::Entry merged =
            written.is_null()
                ? student.entry
                : merge_entry(written, before.is_null() ? student.entry : before, student.entry);
        if (is_deleted && news.unpacked.empty()) {
            return;
        }
        IntakeRow& row = result_.rows.emplace_back(row_for(merged));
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
            row.remarks.push_back("your edit of how it starts is kept; the new files show: " +
                                  (read.command.empty()
                                       ? read.cannot_start
                                       : read.command + " (" + read.protocol + ')'));
        }
        file_->set(student.submission, merged);
    }

    void install(const fs::path& unpacked, const fs::path& place) const {
        if (exists(symlink_status(place))) {
            if (is_directory(place) && hash_of_folder(place) == hash_of_folder(unpacked)) {
                return;
            }
            create_directories(folder_ / "replaced");
            fs::path kept;
            for (int number = 1; kept.empty() || exists(symlink_status(kept)); ++number) {
                kept =
                    folder_ / "replaced" / fmt::format("{}.{}", place.filename().string(), number);
            }
            rename(place, kept);
        }
        rename(unpacked, place);
    }

    const IntakeRequest& request_;
    fs::path folder_;
    fs::path own_;
    IntakeResult result_;
    std::optional<Descriptor> lock_;
    std::optional<ClassFile> file_;
    ClassRegister register_;
    std::vector<StudentNews> news_; ///< In the order of the register's students.
    int work_folders_ = 0;
};

} // namespace

IntakeResult take_in(const IntakeRequest& request,
                     const std::function<void(std::size_t, std::size_t)>& on_progress) {
    try {
        const fs::path folder = real_path(request.folder);
        for (const fs::path& download : request.downloads) {
            require_download(download);
            if (real_path(download) == folder ||
                lies_within(real_path(download), folder / "submissions")) {
                throw UsageError(fmt::format("{} is where the submissions are written; give -o "
                                             "another folder",
                                             download.string()));
            }
        }
        Intake intake(request);
        for (const fs::path& download : request.downloads) {
            intake.open(download, on_progress);
        }
        intake.join_list();
        return intake.commit();
    } catch (const fs::filesystem_error& error) {
        throw Error(fmt::format("{}: {}", error.path1().string(), error.code().message()));
    }
}

} // namespace hexarena
