#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// A row of a class list.
struct ListedStudent {
    std::string name;
    std::string number;
    std::string group;
    /// All that identifies the student, such as the number, a platform's ID and a user name, each
    /// as `comparable_id` gives it.
    std::vector<std::string> ids;
};

/// An ID without what spreadsheets and platforms add or drop, such as leading zeros.
std::string comparable_id(std::string_view id);

/// Reads a CSV file as spreadsheets and platforms save it. docs/intake.md lists the headings.
/// Throws `UsageError` that names the line.
std::vector<ListedStudent> read_class_list(const std::filesystem::path& path);

/// The same for the bytes of such a file.
std::vector<ListedStudent> parse_class_list(std::string_view bytes,
                                            const std::filesystem::path& path);

} // namespace hexarena
