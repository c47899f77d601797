#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace hexarena {

struct IntakeRequest {
    std::vector<std::filesystem::path> downloads; ///< A later one replaces work in an earlier.
    std::filesystem::path folder;
    std::filesystem::path class_list; ///< If empty, that of an earlier call still applies.
    std::string protocol;             ///< Likewise. If the course has one, no other is looked for.
    std::string student;              ///< If given, each download is this student's work.
    bool is_forced = false;           ///< Work is taken in even if a later version has been.
};

enum class IntakeChange : std::uint8_t {
    none,
    added,
    replaced, ///< Its files are new.
    updated,  ///< Only its entry has changed.
    removed,  ///< It had handed in nothing, and the class list no longer has it.
};

/// What became of one student. All but the last two members are those of the entry, as it now is.
struct IntakeRow {
    std::string name;
    std::string number;
    std::string submission;
    std::string protocol;
    std::string command;
    std::string build;
    std::string cannot_start;
    IntakeChange change{};
    std::vector<std::string> remarks;
};

struct IntakeResult {
    std::filesystem::path file; ///< The tournament's.
    bool is_new_file = false;
    std::vector<IntakeRow> rows;
    std::vector<std::string> ignored; ///< Files of the downloads that are nobody's.
};

/// Unpacks the downloads into `submissions/` in the folder, and writes or updates its `class.json`.
/// Files that are replaced move to `replaced/`. It tells `on_progress` how many of a download's
/// submissions are done. Throws `UsageError` or `Error`, and then has changed nothing.
IntakeResult take_in(const IntakeRequest& request,
                     const std::function<void(std::size_t, std::size_t)>& on_progress = {});

} // namespace hexarena
