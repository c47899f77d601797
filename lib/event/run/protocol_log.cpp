#include "lib/event/run/protocol_log.hpp"

#include <fstream>
#include <utility>

#include "formats/text/unicode.hpp"
#include "lib/base/os/file.hpp"

namespace hexarena {

ProtocolLog::ProtocolLog(std::filesystem::path path, bool is_forced) : path_(std::move(path)) {
    if (std::error_code unknown; is_forced && is_regular_file(path_, unknown)) {
        std::string first_line;
        if (std::getline(std::ifstream(path_), first_line) && !recognises(first_line)) {
            write_file(path_, "");
        }
    }
    append_to_file(path_, "");
}

void ProtocolLog::on_outcome(const GameJob& job, const GameOutcome& outcome) {
    const char* gap = std::exchange(open_block_, 0) == 0 ? "" : "\n";
    append_to_file(
        path_, gap + ("# " + describe_outcome(job, outcome)) + '\n' +
                   printable_lines(outcome.rest_of_transcript.value_or(outcome.transcript)) + '\n');
}

void ProtocolLog::on_transcript(const GameJob& job, const std::string& text) {
    std::string heading;
    if (const GameId before = std::exchange(open_block_, job.game); before != job.game) {
        heading = (before == 0 ? "# " : "\n# ") + printable(describe_job(job)) + ": in progress\n";
    }
    append_to_file(path_, heading + printable_lines(text));
}

} // namespace hexarena
