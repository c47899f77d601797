#include "lib/event/intake/intake.hpp"

#include <algorithm>
#include <optional>
#include <system_error>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/event/config/config_file.hpp"
#include "lib/event/intake/class_in_making.hpp"

namespace hexarena {
namespace {

namespace fs = std::filesystem;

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
        class_.known = ClassRegister::load(own_ / "register.json");
        class_.known.class_list = list.empty() ? class_.known.class_list : list;
        class_.known.protocol = request.protocol.empty() ? class_.known.protocol : request.protocol;
        class_.news.resize(class_.known.students.size());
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
        const std::size_t count = download.hand_ins.size();
        if (count > most_matched_paths) {
            throw Error(path.string() + " holds more than " +
                        counted(most_matched_paths, "submission"));
        }
        const std::vector<std::optional<std::size_t>> places = places_of(download);
        for (std::size_t index = 0; index < count; ++index) {
            const HandIn& hand_in = download.hand_ins[index];
            const fs::path folder = new_work_folder();
            take(places[index] ? *places[index] : class_.add(hand_in.sender), hand_in, folder,
                 unpack_submission(hand_in, folder, download.budget, class_.known.protocol,
                                   folder_));
            if (on_progress) {
                on_progress(index + 1, count);
            }
        }
        remove_all(work);
    }

    IntakeResult commit() {
        if (!file_) {
            file_.emplace(ClassFile::for_class(protocols()), result_.file);
        }
        call_roll(class_, *file_);
        result_.rows =
            update_entries(class_, *file_, exists(folder_ / "class.db"), result_.is_new_file);
        create_directories(folder_ / "submissions");
        for (std::size_t place = 0; place < class_.news.size(); ++place) {
            if (!class_.news[place].unpacked.empty()) {
                install(class_.news[place].unpacked,
                        folder_ / class_.known.students[place].submission);
            }
        }
        write_file(result_.file, file_->text());
        std::erase_if(class_.known.students, [](const auto& one) { return one.entry.is_null(); });
        class_.known.save(own_ / "register.json");
        return std::move(result_);
    }

private:
    fs::path new_work_folder() { return own_ / "work" / std::to_string(++work_folders_); }

    std::vector<std::optional<std::size_t>> places_of(const Download& download) const {
        const ClassFile* file = file_ ? &*file_ : nullptr;
        std::vector<Sender> senders(download.hand_ins.size());
        std::ranges::transform(download.hand_ins, senders.begin(), &HandIn::sender);
        std::vector<std::optional<std::size_t>> places =
            find_returning(class_.known, file, senders);
        for (const std::string& name : download.inner_names) {
            places =
                places.front() ? places : find_returning(class_.known, file, {sender_named(name)});
        }
        return places;
    }

    void take(std::size_t place, const HandIn& hand_in, const fs::path& folder,
              Submission submission) {
        RegisteredStudent& student = class_.known.students[place];
        StudentNews& news = class_.news[place];
        const std::string hash = hash_of_folder(folder);
        const bool is_present = !student.versions.empty() && student.versions.back() == hash;
        const bool is_earlier = std::ranges::count(student.versions, hash) > 0 ||
                                (!hand_in.attempt.empty() && hand_in.attempt < student.attempt);
        if (!is_present && is_earlier && !request_.is_forced) {
            news.remarks.emplace_back(
                "the download has an earlier version, which --force takes in");
            return;
        }
        const bool has_folder =
            !student.submission.empty() && is_directory(folder_ / student.submission);
        if (!is_present || !has_folder) {
            news.unpacked = folder;
        }
        if (!is_present) {
            student.versions.push_back(hash);
            student.attempt = std::max(student.attempt, hand_in.attempt);
            if (key_of_sender(hand_in.sender) != key_of_sender(student.sender)) {
                submission.remarks.push_back("handed in as " + in_quotes(hand_in.sender.name));
            }
            if (const auto gone = has_folder
                                      ? code_missing_from(folder, folder_ / student.submission)
                                      : std::vector<std::string>();
                !gone.empty()) {
                submission.remarks.push_back("it no longer has " + some_of(gone));
            }
        }
        news.submission = std::move(submission);
    }

    std::vector<std::string> protocols() const {
        std::vector<std::string> names;
        for (const StudentNews& news : class_.news) {
            if (news.submission && news.submission->program.recipe) {
                names.push_back(news.submission->program.recipe->protocol);
            }
        }
        return names;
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
    ClassInMaking class_;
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
        return intake.commit();
    } catch (const fs::filesystem_error& error) {
        throw Error(fmt::format("{}: {}", error.path1().string(), error.code().message()));
    }
}

} // namespace hexarena
