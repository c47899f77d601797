#include <nlohmann/json.hpp>

#include "lib/base/core/ascii.hpp"
#include "lib/python/conversions.hpp"
#include "lib/python/long_work.hpp"
#include "lib/python/source_calls.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
#include "lib/ratings/lists/sprt_output.hpp"
#include "tools/common/files/result_options.hpp"

namespace hexarena {
namespace {

using Figures = std::pair<nlohmann::ordered_json, Table>;

/// Reads the sources, and returns the JSON and the table that `judge` makes, and the remarks.
py::tuple judge_results(ResultSources sources, const HeldFiles& held,
                        const std::function<Figures(const ReadResults&)>& judge) {
    const auto [figures, text] = result_of_abandonable([=](const StopRequest& stop) mutable {
        Remarks remarks(sources.source, held, stop);
        const ReadResults read = read_results(sources, remarks.sink());
        try {
            require_games_to_rate(read);
        } catch (const Error& error) {
            throw UsageError(std::string(trim(error.what() + ('\n' + remarks.finish()))));
        }
        return std::pair(judge(read), remarks.finish());
    });
    return py::make_tuple(to_python(figures.first), python_table(figures.second),
                          python_text(text));
}

py::tuple rate_results(py::handle call) {
    ToolCommand command = command_for("rate");
    ResultSources sources;
    RatingOptions options;
    add_rating_options(command, options, sources.source);
    add_result_options(command, sources);
    const HeldFiles held = take_call(command, call, sources.source);
    return judge_results(sources, held, [options](const ReadResults& read) {
        const RatingList list = rate(read.results, options);
        return Figures(rating_json(list), rating_table(list));
    });
}

py::tuple test_results(py::handle call) {
    ToolCommand command = command_for("sprt");
    ResultSources sources;
    SprtChoices choices;
    add_hypothesis_options(command, choices);
    add_result_options(command, sources);
    const HeldFiles held = take_call(command, call, sources.source);
    sources.results.assume_pairs = true;
    return judge_results(sources, held, [choices](const ReadResults& read) {
        const SprtReplay match = replay_sprt(read, choices);
        return Figures(sprt_json(match), sprt_table(match));
    });
}

} // namespace

void bind_ratings(py::module_& module) {
    module.def("rate", rate_results);
    module.def("sprt", test_results);
}

} // namespace hexarena
