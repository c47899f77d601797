#include "lib/event/intake/lone_marking.hpp"

#include <fmt/format.h>

#include "lib/event/config/config_file.hpp"
#include "lib/event/intake/student_entry.hpp"
#include "lib/event/intake/submission.hpp"

namespace hexarena {

LoneMarking marking_of_one(const std::filesystem::path& file,
                           const std::filesystem::path& submission, const std::string& protocol,
                           const std::filesystem::path& folder) {
    const std::string name = "Your submission";
    require_download(submission);
    ClassFile marking(config_text(file), file);
    marking.keep_only_references();
    if (!parse_entrants(marking.text(), file).rules.format->traits().gives_marks) {
        throw UsageError(file.string() + R"( has no "format": "marking")");
    }
    Download download = open_download(submission, name, {}, {});
    const auto [program, remarks] =
        unpack_submission(download.hand_ins.front(), folder, download.budget, protocol, folder);
    if (!program.recipe) {
        throw Error(fmt::format("{} would get a mark of 0, since {}", submission.string(),
                                program.problem));
    }
    ClassFile::Entry entry{{"name", name}, {"submission", folder.string()}};
    set_program(entry, program);
    marking.set(folder, entry);

    LoneMarking lone{parse_config(marking.text(), file), row_for(entry)};
    lone.student.remarks = remarks;
    lone.config.log.clear();
    lone.config.report.clear();
    lone.config.executor = {};
    return lone;
}

} // namespace hexarena
