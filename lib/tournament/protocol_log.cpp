#include "lib/tournament/protocol_log.hpp"

#include "formats/text/unicode.hpp"
#include "lib/os/file.hpp"

namespace hexarena {

ProtocolLog::ProtocolLog(std::filesystem::path path) : path_(std::move(path)) {
    append_to_file(path_, "");
}

void ProtocolLog::on_outcome(const GameJob& job, const GameOutcome& outcome) {
    append_to_file(path_, "# " + describe_outcome(job, outcome) + '\n' +
                              printable_lines(outcome.transcript) + '\n');
}

} // namespace hexarena
