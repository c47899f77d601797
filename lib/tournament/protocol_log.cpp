#include "lib/tournament/protocol_log.hpp"

#include <utility>

#include "formats/text/unicode.hpp"
#include "lib/os/file.hpp"

namespace hexarena {

ProtocolLog::ProtocolLog(std::filesystem::path path) : path_(std::move(path)) {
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
