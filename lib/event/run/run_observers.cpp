#include "lib/event/run/run_observers.hpp"

#include <fstream>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/random.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/engines/gtp/client.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/game/record/identity.hpp"
#include "lib/ratings/lists/game_trace.hpp"

namespace hexarena {

void RunObservers::release(const Schedule& schedule) {
    for (RunObserver* observer : observers_) {
        for (const auto& [job, outcome] : outcomes_) {
            observer->on_outcome(job, outcome);
        }
        for (const std::string& warning : warnings_) {
            observer->on_warning(warning);
        }
        observer->on_progress(schedule);
    }
    outcomes_.clear();
    warnings_.clear();
}

void RunObservers::tell_of(const GameJob& job, const RunningGame& running, bool has_moved) const {
    for (RunObserver* observer : observers_) {
        if (has_moved) {
            observer->on_moves(job, running.progress);
        }
        if (!running.new_transcript.empty()) {
            observer->on_transcript(job, running.new_transcript);
        }
    }
}

void RepeatWatch::on_outcome(const GameJob& job, const GameOutcome& outcome) {
    constexpr int most_remembered = 8192;
    constexpr int repeats_worth_a_warning = 3;
    if (!outcome.played || !outcome.played->result || games_ == most_remembered) {
        return;
    }
    ++games_;
    const auto number = [&](Seat seat) {
        return static_cast<int>(derive_seed(0, job.entrants[seat].engine.name));
    };
    const Rules& rules = job.terms.rules;
    const GameTrace trace = trace_of(
        rules, "", stored_moves_hash(outcome.played->moves, rules.size), outcome.played->result);
    if (repeats_.add({number(Seat::first), number(Seat::second), trace}) &&
        repeats_.count() == repeats_worth_a_warning) {
        display_.on_warning("Warning: games are repeating earlier ones move for move. " +
                            std::string(repeat_advice));
    }
}

void StrayTextWatch::on_outcome(const GameJob& job, const GameOutcome& outcome) {
    for (const Seat seat : both_seats) {
        const std::string& name = job.entrants[seat].engine.name;
        if (!outcome.stray_text[seat].empty() && reported_.insert(name).second) {
            display_.on_warning(fmt::format(
                "Note: {} writes text that is no {} on standard output, such as {}. It is "
                "passed over, and kept in the transcript (--log); it belongs on standard error.",
                in_quotes(name),
                job.entrants[seat].engine.protocol == "gtp" ? "GTP reply" : "answer",
                quote_engine(outcome.stray_text[seat])));
        }
    }
}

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
