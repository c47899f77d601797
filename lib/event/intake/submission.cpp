#include "lib/event/intake/submission.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "formats/source/input.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/base/settings/placeholders.hpp"

namespace hexarena {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> every_file_in(const fs::path& folder) {
    std::set<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file() && !entry.is_symlink()) {
            files.insert(entry.path());
        }
    }
    return files;
}

/// Throws `Error` for a file that failed.
void take_note(const UnpackOutcome& outcome, std::vector<std::string>& remarks) {
    if (!outcome.failures.empty()) {
        const auto& [file, cause] = *outcome.failures.begin();
        throw Error(fmt::format("{}: {}", in_quotes(file.filename().native()), cause));
    }
    if (!outcome.skipped.empty()) {
        remarks.push_back("left out as links or as paths that lead outside: " +
                          some_of(outcome.skipped));
    }
}

/// An archive without code stays, since a program may read it as it is. Its contents then stay only
/// if it `is_all_there_is`. Throws `Error` if it cannot be unpacked.
void unpack_in_place(const fs::path& archive, bool is_all_there_is, UnpackBudget& budget,
                     std::vector<std::string>& remarks) {
    const std::string stem = archive_stem(archive);
    fs::path folder = archive.parent_path() / stem;
    for (int number = 2; exists(folder); ++number) {
        folder = archive.parent_path() /
                 fmt::format("{}-{}", stem.substr(0, start_of_character(stem, 200)), number);
    }
    const UnpackBudget before = budget;
    try {
        take_note(unpack_archive(archive, folder, budget), remarks);
    } catch (const Error& error) {
        remove_all(folder);
        budget = before;
        throw Error(fmt::format("{} cannot be unpacked: {}", archive.filename().string(),
                                replaced(error.what(), {{"cannot unpack: ", ""}})));
    }
    const auto is_code = [](const fs::path& file) {
        return is_code_file(file) || is_archive_file(file);
    };
    if (std::ranges::any_of(every_file_in(folder), is_code)) {
        remove(archive);
    } else if (!is_all_there_is) {
        remove_all(folder);
    }
}

/// Moves up the contents of folders that are alone in theirs, but none from above the recipe's
/// folder. Returns whether it moved any.
bool remove_wrappers(const fs::path& folder, const std::optional<Recipe>& recipe) {
    fs::path inner = folder;
    for (auto entries = entries_of(inner);
         entries.size() == 1 && is_directory(entries[0]) &&
         (!recipe || lies_within(normal_path(folder / recipe->folder), entries[0]));
         entries = entries_of(inner)) {
        inner = entries[0];
    }
    if (inner == folder) {
        return false;
    }
    const fs::path aside = fs::path(folder) += ".inner";
    rename(inner, aside);
    remove_all(folder);
    rename(aside, folder);
    return true;
}

/// A shell cannot run a script with the line ends of Windows.
void mend_scripts(const fs::path& folder) {
    for (const fs::path& file : every_file_in(folder)) {
        if (constexpr std::uintmax_t largest = 1 << 20;
            file.extension() == ".sh" && file_size(file) < largest) {
            if (const std::string text = read_file(file); text.find("\r\n") != text.npos) {
                write_file(file, replaced(text, {{"\r\n", "\n"}}));
            }
        }
    }
}

Recognition find_program_in(const fs::path& folder, UnpackBudget& budget,
                            const std::string& protocol, std::vector<std::string>& remarks) {
    // Each failure may cost the time of the whole budget.
    constexpr std::size_t most_failures = 3;
    std::set<fs::path> tried;
    std::vector<std::string> failures;
    Recognition program = recognise(folder, protocol);
    // An archive that was uploaded beside a program may be the real work.
    bool is_searching = !program.has_found_program;
    for (int depth = 1; depth == 1 || is_searching; ++depth) {
        std::set<fs::path> archives = every_file_in(folder);
        std::erase_if(archives, [&](const fs::path& file) {
            return !(is_searching || file.parent_path() == folder) || !tried.insert(file).second ||
                   !is_archive_file(file);
        });
        if (archives.empty()) {
            break;
        }
        if (depth > UnpackLimits().nesting) {
            failures.push_back(fmt::format("archives are nested more than {} deep", depth - 1));
            break;
        }
        for (const fs::path& archive : archives) {
            try {
                if (failures.size() < most_failures) {
                    unpack_in_place(archive, is_searching, budget, remarks);
                }
            } catch (const Error& error) {
                failures.emplace_back(error.what());
            }
        }
        program = recognise(folder, protocol);
        is_searching = !program.has_found_program || (program.is_doubtful && depth == 1);
    }
    if (remove_wrappers(folder, program.recipe)) {
        program = recognise(folder, protocol);
    }
    if (!failures.empty() && std::ranges::none_of(every_file_in(folder), is_code_file)) {
        return {.problem = failures.front()};
    }
    std::ranges::copy(failures, std::back_inserter(remarks));
    return program;
}

} // namespace

Submission unpack_submission(const HandIn& hand_in, const fs::path& folder, UnpackBudget& budget,
                             const std::string& protocol, const fs::path& left_out) {
    Submission submission{.remarks = hand_in.remarks};
    create_directories(folder);
    if (!hand_in.damage.empty()) {
        submission.program.problem = "the download has a damaged file, " + hand_in.damage;
        return submission;
    }
    try {
        for (const auto& [source, place] : hand_in.parts) {
            take_note(copy_files(source, normal_path(folder / place), left_out),
                      submission.remarks);
        }
    } catch (const Error& error) {
        submission.program.problem = std::string("a file cannot be read, ") + error.what();
        return submission;
    }
    std::uint64_t packed = 0;
    for (const fs::path& file : every_file_in(folder)) {
        packed += file_size(file);
    }
    const std::uint64_t granted = std::min(budget.bytes, UnpackBudget::for_packed(packed).bytes);
    UnpackBudget own{granted};
    submission.program = find_program_in(folder, own, protocol, submission.remarks);
    budget.spend(granted - own.bytes);
    mend_scripts(folder);
    std::ranges::copy(submission.program.remarks, std::back_inserter(submission.remarks));
    return submission;
}

std::vector<std::string> code_missing_from(const fs::path& folder, const fs::path& before) {
    std::set<std::string> names;
    for (const fs::path& file : every_file_in(before)) {
        if (is_code_file(file)) {
            names.insert(file.filename());
        }
    }
    for (const fs::path& file : every_file_in(folder)) {
        names.erase(file.filename());
    }
    return {names.begin(), names.end()};
}

std::string hash_of_folder(const fs::path& folder) {
    std::string listing;
    for (const fs::path& file : every_file_in(folder)) {
        listing +=
            fmt::format("{} {}\n", sha256_of({file}), file.lexically_relative(folder).string());
    }
    return sha256_of_text(listing);
}

} // namespace hexarena
