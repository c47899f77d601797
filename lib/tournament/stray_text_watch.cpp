#include "lib/tournament/stray_text_watch.hpp"

#include <fmt/format.h>

#include "formats/text/phrases.hpp"
#include "lib/engine/gtp_client.hpp"

namespace hexarena {

void StrayTextWatch::on_outcome(const GameJob& job, const GameOutcome& outcome) {
    for (const Seat seat : both_seats) {
        const std::string& name = job.entrants[seat].engine.name;
        if (!outcome.stray_text[seat].empty() && told_.insert(name).second) {
            display_.on_warning(fmt::format(
                "Note: {} writes text that is no GTP reply on standard output, such as {}. It is "
                "passed over, and kept in the transcript (--log); it belongs on standard error.",
                in_quotes(name), quote_engine(outcome.stray_text[seat])));
        }
    }
}

} // namespace hexarena
