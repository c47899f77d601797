#pragma once

#include "lib/event/intake/intake.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {

inline const std::string python_agent = "def choose_move(position):\n    return 0, 0\n";

/// A sandbox whose downloads are taken into the folder `class`.
class IntakeBox : public Sandbox {
public:
    /// Each file gets an agent of its own.
    void hand_in(const std::string& folder, std::initializer_list<std::string> files) const {
        for (const std::string& file : files) {
            write(folder + '/' + file, python_agent + "# " + folder + file + '\n');
        }
    }

    std::vector<IntakeRow> take(const std::string& download, IntakeRequest request = {}) const {
        request.downloads = {*this / download};
        request.folder = *this / "class";
        return take_in(request).rows;
    }

    std::vector<IntakeRow> take(const std::string& download, const std::string& class_list) const {
        return take(download, IntakeRequest{.class_list = write("list.csv", class_list)});
    }
};

/// As in `NAME|NUMBER|COMMAND`, with the reason in place of a missing command.
inline std::vector<std::string> summary_of(const std::vector<IntakeRow>& rows) {
    std::vector<std::string> lines;
    lines.reserve(rows.size());
    for (const IntakeRow& row : rows) {
        lines.push_back(row.name + '|' + row.number + '|' + row.command + row.cannot_start);
    }
    return lines;
}

} // namespace hexarena::test
