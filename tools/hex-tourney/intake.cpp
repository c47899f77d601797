#include "lib/event/intake/intake.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/common/terminal.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {
namespace {

struct IntakeOptions {
    IntakeRequest request;
    OutputFormat format = OutputFormat::text;
};

std::string name_of_change(IntakeChange change) {
    constexpr std::array names{"unchanged", "added", "replaced", "updated", "removed"};
    return names[static_cast<std::size_t>(change)];
}

nlohmann::ordered_json intake_json(const IntakeResult& result) {
    nlohmann::ordered_json students = nlohmann::ordered_json::array();
    for (const IntakeRow& row : result.rows) {
        students.push_back({{"name", row.name},
                            {"number", row.number},
                            {"change", name_of_change(row.change)},
                            {"submission", row.submission},
                            {"protocol", row.protocol},
                            {"command", row.command},
                            {"build", row.build},
                            {"cannot_start", row.cannot_start},
                            {"remarks", row.remarks}});
    }
    return {{"file", result.file.string()}, {"students", students}, {"ignored", result.ignored}};
}

/// For a reader, it leaves out the students of whom there is nothing new to say.
Table intake_table(const IntakeResult& result, OutputFormat format) {
    Table table{.headings = {"Name", "Number", "Change", "Protocol", "Command", "Note"}};
    for (const IntakeRow& row : result.rows) {
        std::vector<std::string> notes = row.remarks;
        if (!row.cannot_start.empty()) {
            notes.insert(notes.begin(), "Cannot start: " + row.cannot_start);
        }
        if (format == OutputFormat::csv || row.change != IntakeChange::none || !notes.empty()) {
            table.rows.push_back({row.name, row.number, name_of_change(row.change), row.protocol,
                                  row.command, fmt::to_string(fmt::join(notes, "; "))});
        }
    }
    return table.rows.empty() ? Table() : table;
}

void print_intake_summary(const IntakeResult& result) {
    const auto count = [&](IntakeChange change) {
        return std::ranges::count(result.rows, change, &IntakeRow::change);
    };
    std::vector<std::string> changes;
    using enum IntakeChange;
    for (const IntakeChange change : {added, replaced, updated, removed, none}) {
        if (count(change) > 0) {
            changes.push_back(with_commas(count(change)) + ' ' + name_of_change(change));
        }
    }
    if (!result.ignored.empty()) {
        print_notice("Left out, as nobody's or as links: " + some_of(result.ignored) + '.');
    }
    print_notice(
        fmt::format("Students in {}: {}.", result.file.string(), fmt::join(changes, ", ")));
    const auto stuck = std::ranges::count_if(result.rows, [](const IntakeRow& row) {
        return !row.cannot_start.empty() && row.change != removed;
    });
    if (stuck > 0) {
        print_notice(
            fmt::format(R"({} cannot start. Where you know better, put a "protocol" and a )"
                        R"("command" in place of "cannot_start".)",
                        with_commas(stuck)));
    }
    if (result.is_new_file) {
        print_notice("The board, the time limit and the references are at the top of that file.");
    }
    const bool has_games = exists(std::filesystem::path(result.file).replace_extension(".db"));
    print_notice(
        fmt::format("Next: hex-tourney run {}{}", shell_quoted(result.file.native()),
                    has_games && count(replaced) + count(updated) > 0 ? " --replay-changed" : ""));
}

int run_intake(const IntakeOptions& options) {
    if (options.request.downloads.empty() && options.request.class_list.empty()) {
        throw UsageError("give a DOWNLOAD, or a --roster");
    }
    StatusLine progress;
    const IntakeResult result = take_in(options.request, [&](std::size_t done, std::size_t all) {
        if (progress.is_due()) {
            progress.show(fmt::format("Unpacked {} of {}", done, all));
        }
    });
    progress.clear();
    const auto table_of = [&](const auto& all) { return intake_table(all, options.format); };
    write_result(options.format, intake_json, table_of, result);
    print_intake_summary(result);
    return 0;
}

} // namespace

ToolCommand intake_command() {
    ToolCommand command("intake", 45,
                        "Unpack a class's submissions, and write the file that marks them",
                        "hex-tourney intake download.zip --roster students.csv -o class\n"
                        "hex-tourney intake late.zip -o class\n"
                        "hex-tourney intake fixed.py --student 1002 -o class");
    auto& options = command.runs(run_intake);
    IntakeRequest& request = options.request;
    command.option("DOWNLOAD", request.downloads, "PATH",
                   "An archive from Moodle, Canvas or Blackboard, or a folder of submissions");
    command.option("-o,--output", request.folder, "FOLDER", "Gets class.json and submissions/")
        ->required();
    command.option("--roster", request.class_list, "FILE",
                   "The class list as CSV, for names, numbers and those who handed in nothing");
    add_course_protocol(command, request.protocol);
    command.option("--student", request.student, "NAME",
                   "The name or number of the one student whose work DOWNLOAD is");
    command.flag("--force", request.is_forced,
                 "Take in a student's work even if it is older than the present");
    command.table_format(options.format);
    return command;
}

} // namespace hexarena
