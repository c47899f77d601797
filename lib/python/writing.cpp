#include <algorithm>

#include <nlohmann/json.hpp>

#include "formats/source/conversion.hpp"
#include "lib/base/os/host.hpp"
#include "lib/python/conversions.hpp"
#include "lib/python/long_work.hpp"
#include "lib/python/source_calls.hpp"
#include "tools/common/files/conversion_options.hpp"
#include "tools/common/files/sources.hpp"

namespace hexarena {
namespace {

/// The first format that has each extension.
py::dict formats_by_extension() {
    py::dict formats;
    for (const std::string& name : record_format_names()) {
        formats.attr("setdefault")(Target{*parse_record_format(name)}.extension(), name);
    }
    formats[".npz"] = "npz";
    return formats;
}

py::tuple write_games(py::handle call) {
    ToolCommand command = command_for("write");
    Conversion conversion;
    add_conversion_options(command, conversion);
    const HeldFiles held = take_call(command, call, conversion.sources);
    if (!conversion.output.names_file()) {
        throw UsageError("write() needs the name of a file");
    }
    for (const auto& [file, count] : held) {
        conversion.temporary_sources.insert(file);
    }
    for (const py::handle origin : call.attr("origins")) {
        conversion.output.require_outside(text_from_python(origin));
    }
    const auto [games, text] = result_of_abandonable([=](const StopRequest& stop) mutable {
        Remarks remarks(conversion.sources, held, stop);
        const Converted converted = convert(conversion, remarks.sink(), {});
        remarks.require_games(converted.games, converted.summary);
        remarks.add(converted.losses.empty() ? "" : converted.losses + " [lossy]");
        return std::pair(converted.games, remarks.finish());
    });
    return py::make_tuple(games, python_text(text));
}

/// Python makes the arrays, so that this module does not depend on NumPy's binary interface.
py::dict numpy_arrays_of(const std::vector<NamedArray>& arrays) {
    py::dict made;
    std::vector<py::buffer_info> buffers;
    for (const NamedArray& array : arrays) {
        const py::buffer empty =
            py::module_::import("numpy").attr("empty")(to_python(array.shape), array.type());
        buffers.push_back(empty.request(true));
        made[python_text(array.name)] = empty;
    }
    const auto fill = [&](std::size_t part, const Cancellation& cancellation) {
        if (cancellation.is_triggered()) {
            throw Cancelled();
        }
        for (std::size_t index = 0; index < arrays.size(); ++index) {
            char* const start = static_cast<char*>(buffers[index].ptr);
            arrays[index].fill(part, start + arrays[index].offset_of(part));
        }
    };
    // Most of the time goes on the kernel's clearing of fresh memory, which threads share well.
    const int threads = std::min(static_cast<int>(available_cpus().size()), 8);
    run_without_gil([&](const StopRequest& stop_request) {
        in_parallel(arrays.front().parts(), threads, stop_request, fill);
    });
    return made;
}

py::tuple arrays_of_games(py::handle call, bool is_canonical) {
    ToolCommand command = command_for("arrays");
    SourceOptions options;
    add_source_options(command, options);
    const HeldFiles held = take_call(command, call, options);
    const auto [games, text] = result_of_abandonable([=](const StopRequest& stop) mutable {
        Remarks remarks(options, held, stop);
        ReadArrays read = read_arrays(options, is_canonical, remarks.sink());
        remarks.require_games(read.summary.games, read.summary);
        remarks.add(read.arrays.losses().empty() ? "" : read.arrays.losses() + " [lossy]");
        return std::pair(std::move(read.arrays), remarks.finish());
    });
    return py::make_tuple(numpy_arrays_of(games.arrays()), python_text(text));
}

} // namespace

void bind_writing(py::module_& module) {
    module.def("formats_by_extension", formats_by_extension);
    module.def("write", write_games);
    module.def("arrays", arrays_of_games);
}

} // namespace hexarena
