#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "lib/event/intake/download.hpp"
#include "lib/event/intake/recognition.hpp"

namespace hexarena {

/// A student's files, unpacked into a folder of their own.
struct Submission {
    Recognition program;
    std::vector<std::string> remarks;
};

/// Writes the files into the new `folder`. Archives among them are unpacked until a program turns
/// up, and folders that only wrap it are removed. `protocol` is as for `recognise`, and `left_out`
/// as for `copy_files`.
Submission unpack_submission(const HandIn& hand_in, const std::filesystem::path& folder,
                             UnpackBudget& budget, const std::string& protocol,
                             const std::filesystem::path& left_out);

/// The names of the files of code in `before` that `folder` does not have.
std::vector<std::string> code_missing_from(const std::filesystem::path& folder,
                                           const std::filesystem::path& before);

/// A hash of the names and contents of all files in a folder.
std::string hash_of_folder(const std::filesystem::path& folder);

} // namespace hexarena
