#include <functional>
#include <iostream>

#include "lib/commands/common/output.hpp"
#include "lib/commands/rate/commands.hpp"

namespace hexarena {

int write_report(const ResultSources& sources, const RatingOptions& rating,
                 const ReportOptions& options, const std::filesystem::path& path) {
    require_distinct_output(path, sources.source.sources);
    ResultSources wanted = sources;
    wanted.results.assume_pairs |= options.sprt != SprtChoices();

    GameDigest digest(options.most_games);
    const ReadResults read =
        read_some_results(wanted, std::bind_front(&GameDigest::add, std::ref(digest)));
    write_output(path, make_report(read, digest, rating, options), std::cout);
    return read.exit_status;
}

} // namespace hexarena
