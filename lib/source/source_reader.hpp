#pragma once

#include <functional>
#include <unordered_set>

#include "lib/record/identity.hpp"
#include "lib/source/input.hpp"
#include "lib/source/source_options.hpp"
#include "lib/source/summary.hpp"

namespace hexarena {

struct ParsedGame;

/// A game and where it came from. Valid only during the call that receives it.
struct SourceGame {
    GameRecord& record; ///< May be moved from.
    const std::string& file;
    std::int64_t number = 0;  ///< Counted from 1 in its file.
    const ParsedGame& parsed; ///< Its position in the file, its SGF tree and its findings.
};

/// Turns sources into one stream of validated, selected games, in order.
class SourceReader {
public:
    using GameVisitor = std::function<void(const SourceGame&)>;

    /// Is offered each input first. It returns false, having only peeked, for a format that is not
    /// its own. Otherwise it reads the input, and uses `admit`, `reject` and `report`.
    using OtherReader = std::function<bool(Input&)>;

    /// Throws `UsageError` for options that mean nothing and for a source that does not exist.
    SourceReader(SourceOptions options, DiagnosticSink sink);

    /// A bad game or file is reported and left out, and reading goes on.
    void read(const GameVisitor& visit, const OtherReader& other = {});

    /// Makes `read` return after the game that is being visited.
    void stop() { stopping_ = true; }

    /// Applies the selection to a valid game and counts it. Returns whether it is wanted.
    bool admit(const GameRecord& record);

    /// Reports the error for which a game is left out, and counts the game.
    void reject(const Diagnostic& error);

    /// Counts a diagnostic and passes it to the sink.
    void report(const Diagnostic& diagnostic);

    const SourceOptions& options() const { return options_; }
    const SourceSummary& summary() const { return summary_; }

private:
    void read_each_source(const GameVisitor& visit, const OtherReader& other);
    void read_input(Input& input, const GameVisitor& visit);
    void read_database(const Input& input, const GameVisitor& visit);
    void take(const Input& input, std::int64_t number, ParsedGame& game, const GameVisitor& visit);
    void pass_over(const Input& input, std::string_view why);
    bool is_wanted(const GameRecord& record);

    SourceOptions options_;
    DiagnosticSink sink_;
    SourceSummary summary_;
    bool stopping_ = false;
    std::unordered_set<Fingerprint, Fingerprint::Hash> seen_;
};

/// What most commands want: reads the sources, and tells standard error the diagnostics and what
/// was left out. The command's exit status is then at least the summary's.
SourceSummary read_sources(const SourceOptions& options, const SourceReader::GameVisitor& visit);

} // namespace hexarena
