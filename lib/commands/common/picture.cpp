#include "lib/commands/common/picture.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <unistd.h>

#include <fmt/format.h>

#include "lib/commands/common/output.hpp"
#include "lib/core/ascii.hpp"
#include "lib/core/error.hpp"
#include "lib/messages/phrases.hpp"
#include "lib/os/file.hpp"
#include "lib/process/process.hpp"

namespace hexarena {
namespace {

/// The picture has twice as many pixels each way as the SVG, so that it is sharp on paper.
std::string png_of(std::string_view svg) {
    const Descriptor file = open_temporary_file();
    write_all(file.get(), svg, "a temporary file");
    const std::string path = fmt::format("/proc/{}/fd/{}", getpid(), file.get());
    Completion run;
    try {
        run = run_to_end({.arguments = {"rsvg-convert", "--zoom", "2", path}}, Seconds(300));
    } catch (const Error& error) {
        throw Error(fmt::format("a PNG needs rsvg-convert, from Debian's librsvg2-bin or "
                                "conda-forge's librsvg; an SVG needs nothing ({})",
                                error.what()));
    }
    if (!run.succeeded) {
        throw Error("rsvg-convert " + run.ending + describe_error_tail(run.error_tail));
    }
    return run.output;
}

} // namespace

void write_picture(const std::filesystem::path& output, std::string_view svg, std::ostream& out) {
    constexpr std::array other_pictures{".jpg", ".jpeg", ".gif", ".webp", ".bmp",
                                        ".tif", ".tiff", ".pdf", ".eps"};
    const std::string extension = to_lower(output.extension().string());
    if (std::ranges::count(other_pictures, extension) > 0) {
        throw UsageError(output.string() + ": a picture can be written as .svg or .png");
    }
    write_output(output, extension == ".png" ? png_of(svg) : svg, out);
}

} // namespace hexarena
