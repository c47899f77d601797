#include "lib/event/intake/download.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <map>
#include <set>
#include <system_error>
#include <tuple>

#include <fmt/format.h>

#include "formats/source/input.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/event/intake/people_index.hpp"
#include "lib/event/intake/recognition.hpp"
#include "lib/event/intake/source_files.hpp"

namespace hexarena {
namespace {

namespace fs = std::filesystem;

std::string name_in_download(const fs::path& entry) {
    return to_valid_utf8(entry.filename().native());
}

/// Canvas makes no folders, and many a folder's name has two numbers.
std::optional<PlatformName> platform_name_of(const fs::path& entry) {
    const std::optional<PlatformName> name = parse_platform_name(name_in_download(entry));
    return name && name->sender.platform == "canvas" && is_directory(entry) ? std::nullopt : name;
}

bool has_platform_name(const fs::path& entry) {
    return platform_name_of(entry).has_value();
}

/// The name of a student's folder, archive or single file.
std::string owner_of(const fs::path& entry) {
    return to_valid_utf8(is_directory(entry)      ? entry.filename().string()
                         : is_archive_file(entry) ? archive_stem(entry)
                                                  : entry.stem().string());
}

HandIn hand_in_of(const fs::path& entry, Sender sender) {
    return {std::move(sender), {{entry, is_directory(entry) ? "" : name_in_download(entry)}}};
}

/// Whether a name says what a folder holds, and not whose it is.
bool is_general_name(const std::string& name) {
    return std::ranges::all_of(words_of_name(name), [](const std::string& word) {
        return is_one_of(word, {"all", "class", "clones", "corrected", "corrections", "download",
                                "downloads", "fixed", "fixes", "handins", "late", "new", "repos",
                                "repositories", "resit", "resits", "resubmissions", "students",
                                "submissions"}) ||
               (word.size() < 3 && is_digit(word.front()));
    });
}

/// Whether these are the parts of one program, and not a program each.
bool is_one_submission(const std::vector<fs::path>& entries) {
    const auto is_part_of_project = [](const fs::path& entry) {
        return is_one_of(to_lower(entry.filename().native()),
                         {"agents", "cmakelists.txt", "cmd.txt", "makefile", "run.sh", "src"});
    };
    const auto is_loose_code = [](const fs::path& entry) {
        return !is_directory(entry) && is_code_file(entry);
    };
    const auto stands_alone = [](const fs::path& entry) {
        return is_archive_file(entry) || recognise(entry).has_found_program;
    };
    const auto is_students_folder = [&](const fs::path& entry) {
        return !is_loose_code(entry) && !is_part_of_project(entry) &&
               !is_one_of(to_lower(entry.filename().native()),
                          {"backup", "examples", "lib", "old", "test", "tests"}) &&
               stands_alone(entry);
    };
    if (std::ranges::any_of(entries, is_part_of_project)) {
        return std::ranges::count_if(entries, is_students_folder) < 2;
    }
    return std::ranges::any_of(entries, is_loose_code) &&
           std::ranges::count_if(entries, stands_alone) < 2;
}

struct NamedEntry {
    fs::path path;
    PlatformName name;
};

/// `entries` are those of one student.
HandIn latest_attempt(std::vector<NamedEntry> entries) {
    const auto attempt_of = [](const NamedEntry& entry) { return entry.name.attempt; };
    const std::string latest = attempt_of(std::ranges::max(entries, {}, attempt_of));
    HandIn hand_in{.sender = entries.front().name.sender, .attempt = latest};
    if (std::erase_if(entries, [&](const auto& entry) { return attempt_of(entry) != latest; }) >
        0) {
        hand_in.remarks.push_back("the last of several attempts, " + latest);
    }
    if (entries.front().name.is_late) {
        hand_in.remarks.emplace_back("late");
    }
    hand_in.sender.name = latest.empty() ? hand_in.sender.name : "";
    std::string receipt;
    for (const auto& [path, name] : entries) {
        if (name.is_receipt) {
            receipt = read_text_start(path);
            read_receipt(receipt, hand_in.sender);
        }
    }
    // Of two uploads of one file, the later has the higher number and keeps the name.
    std::ranges::reverse(entries);
    std::set<fs::path> taken;
    for (const auto& [path, name] : entries) {
        const std::string stored = name_in_download(path);
        fs::path place = original_name_in(receipt, stored).value_or(name.file);
        const bool is_folder = is_directory(path);
        if (is_one_of(place.native(), {".", ".."}) || (place.empty() && !is_folder) ||
            (!place.empty() && !taken.insert(place).second)) {
            place = taken.contains(place) ? "old" / fs::path(stored) : fs::path(stored);
        }
        if (!name.is_receipt) {
            hand_in.parts.push_back({path, place});
        }
    }
    return hand_in;
}

/// A number that several senders share, such as a course's code in their folders' names, is
/// nobody's.
void drop_shared_numbers(std::vector<HandIn>& hand_ins) {
    std::map<std::string, int> uses;
    for (const HandIn& hand_in : hand_ins) {
        ++uses[hand_in.sender.number];
    }
    for (HandIn& hand_in : hand_ins) {
        if (hand_in.sender.platform.empty() && uses[hand_in.sender.number] > 1) {
            hand_in.sender.number.clear();
        }
    }
}

void divide_among_students(const std::vector<fs::path>& entries, Download& download) {
    const bool has_only_files = std::ranges::none_of(entries, [](const fs::path& entry) {
        return is_directory(entry) || is_archive_file(entry) || has_platform_name(entry);
    });
    std::map<std::tuple<std::string, std::string, std::string>, std::vector<NamedEntry>> by_sender;
    std::map<std::string, std::set<std::string>> names_by_id;
    for (const fs::path& entry : entries) {
        if (const auto name = platform_name_of(entry); name && name->sender.platform == "canvas") {
            names_by_id[name->sender.number].insert(name->sender.name);
        }
    }
    for (const fs::path& entry : entries) {
        // An ID of Canvas that several names share is something else, such as a year.
        if (const auto name = platform_name_of(entry);
            name && names_by_id[name->sender.number].size() < 2) {
            const auto& [platform, person, number] = name->sender;
            by_sender[{person, platform, number}].push_back({entry, *name});
        } else if (is_directory(entry) || is_archive_file(entry) ||
                   (is_code_file(entry) &&
                    (has_only_files || !exists(entry) || recognise(entry).has_found_program))) {
            download.hand_ins.push_back(hand_in_of(entry, sender_named(owner_of(entry))));
        } else {
            download.ignored.push_back(name_in_download(entry));
        }
    }
    for (auto& [sender, named] : by_sender) {
        download.hand_ins.push_back(latest_attempt(std::move(named)));
    }
    std::ranges::stable_sort(download.hand_ins, [](const HandIn& one, const HandIn& another) {
        return ::strverscmp(one.sender.name.c_str(), another.sender.name.c_str()) < 0;
    });
    drop_shared_numbers(download.hand_ins);
}

/// Walks down through the folders and archives that wrap the students' entries.
class DownloadOpener {
public:
    DownloadOpener(const fs::path& work, const fs::path& left_out, Download& download)
        : work_(work), left_out_(left_out), download_(download) {}

    void open(fs::path entry) {
        std::string owner;
        std::vector<std::string> wrappers;
        std::vector<fs::path> entries{entry};
        const auto is_wrapper = [](const fs::path& only) {
            return !has_platform_name(only) && (is_directory(only) || is_archive_file(only));
        };
        while (entries.size() == 1 && is_wrapper(entries.front()) &&
               (owner.empty() || !is_one_submission(entries))) {
            entry = entries.front();
            wrappers.push_back(owner_of(entry));
            owner = is_general_name(owner) ? wrappers.back() : owner;
            entry = is_directory(entry) ? entry : unpack(entry);
            entries = visible_entries(entry);
        }
        if (std::ranges::none_of(entries, has_platform_name) && is_one_submission(entries)) {
            owner = is_general_name(owner) && entries.size() == 1 ? owner_of(entries[0]) : owner;
            download_.hand_ins.push_back(hand_in_of(entry, sender_named(owner)));
            download_.inner_names = wrappers;
        } else {
            divide_among_students(entries, download_);
        }
        blame_failures();
    }

private:
    /// A file that could not be unpacked is listed too, so that its student is not lost.
    std::vector<fs::path> visible_entries(const fs::path& folder) const {
        std::vector<fs::path> entries = entries_of(folder);
        std::erase_if(entries, [&](const fs::path& entry) {
            return entry.filename().native().starts_with('.') || entry == left_out_;
        });
        for (const auto& [path, cause] : failures_) {
            if (path.parent_path() == folder) {
                entries.push_back(path);
            }
        }
        return entries;
    }

    fs::path unpack(const fs::path& archive) {
        if (++depth_ > UnpackLimits().nesting) {
            throw Error(fmt::format("archives are nested more than {} deep", depth_ - 1));
        }
        if (depth_ == 1) {
            download_.budget = UnpackBudget::for_packed(file_size(archive));
        }
        fs::path folder = work_ / std::to_string(depth_);
        auto [failures, skipped] = unpack_archive(archive, folder, download_.budget);
        failures_.merge(failures);
        std::ranges::move(skipped, std::back_inserter(download_.ignored));
        return folder;
    }

    void blame_failures() {
        for (const auto& [path, cause] : failures_) {
            const auto holds_it = [&file = path](const HandIn& hand_in) {
                return std::ranges::any_of(hand_in.parts, [&](const HandIn::Part& part) {
                    return lies_within(file, part.source);
                });
            };
            const std::string damage = fmt::format("{}: {}", name_in_download(path), cause);
            const auto owner = std::ranges::find_if(download_.hand_ins, holds_it);
            (owner == download_.hand_ins.end() ? throw Error(damage) : *owner).damage = damage;
        }
    }

    const fs::path& work_;
    const fs::path& left_out_;
    Download& download_;
    int depth_ = 0;
    std::map<fs::path, std::string> failures_;
};

} // namespace

void require_download(const fs::path& download) {
    if (std::error_code unknown;
        !is_directory(download, unknown) && !is_regular_file(download, unknown)) {
        throw UsageError(download.string() + ": no such file or folder");
    }
}

Download open_download(const fs::path& download, const std::string& student, const fs::path& work,
                       const fs::path& left_out) {
    Download opened{.budget = {std::numeric_limits<std::uint64_t>::max()}};
    const fs::path path = real_path(download);
    if (!student.empty()) {
        const bool is_number =
            split_words(student).size() == 1 && std::ranges::any_of(student, is_digit);
        opened.hand_ins.push_back(
            hand_in_of(path, is_number ? Sender{"", student, student} : sender_named(student)));
        return opened;
    }
    try {
        DownloadOpener(work, left_out, opened).open(path);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", download.string(), error.what()));
    }
    if (opened.hand_ins.empty()) {
        throw Error(download.string() + " holds no submission: no folder, archive or program");
    }
    return opened;
}

} // namespace hexarena
