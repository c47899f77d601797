#include <string>

#include <nlohmann/json.hpp>

#include "formats/source/read_results.hpp"
#include "formats/source/sprt_choices.hpp"
#include "lib/ratings/lists/sprt_output.hpp"
#include "tools/common/command.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/hex-rate/options.hpp"

namespace hexarena {
namespace {

struct SprtRequest {
    ResultSources sources;
    SprtChoices sprt;
    OutputFormat format = OutputFormat::text;
};

/// Unmarked games are taken as pairs.
int print_sprt_replay(SprtRequest& request) {
    request.sources.results.assume_pairs = true;
    const ReadResults read = read_some_results(request.sources);
    write_result(request.format, sprt_json, sprt_table, replay_sprt(read, request.sprt));
    return read.exit_status;
}

} // namespace

ToolCommand sprt_command() {
    ToolCommand command("sprt", 50, "Put a finished match to the sequential probability ratio test",
                        "hex-rate sprt match.db\n"
                        "hex-rate sprt results.pgn --test new --against old --elo0 0 --elo1 20");
    auto& request = command.runs(print_sprt_replay);
    add_hypothesis_options(command, request.sprt);
    command.table_format(request.format);
    add_result_options(command, request.sources);
    return command;
}

} // namespace hexarena
