#include "tools/common/files/output.hpp"

#include <algorithm>
#include <iostream>
#include <unistd.h>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/process/process.hpp"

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

std::string extension_of(const OutputFile& output) {
    return to_lower(output.path.extension().string());
}

bool is_svg(std::string_view head) {
    return head.starts_with("<svg ");
}

bool is_png(std::string_view head) {
    return head.starts_with("\x89PNG");
}

} // namespace

void print_bytes(std::string_view bytes) {
    std::cout << bytes;
}

void write_output(const OutputFile& output, std::string_view bytes) {
    if (output.names_file()) {
        write_file(output.path, bytes);
    } else {
        print_bytes(bytes);
    }
}

void require_place_for_picture(const OutputFile& output, const std::vector<std::string>& sources) {
    constexpr std::array other_pictures{".jpg", ".jpeg", ".gif", ".webp", ".bmp",
                                        ".tif", ".tiff", ".pdf", ".eps"};
    if (std::ranges::count(other_pictures, extension_of(output)) > 0) {
        throw UsageError(output.path.string() + ": a picture can be written as .svg or .png");
    }
    output.require_replaceable(extension_of(output) == ".png"
                                   ? OutputKind{"a PNG picture", is_png}
                                   : OutputKind{"an SVG picture of Hexarena's", is_svg},
                               sources);
}

void write_picture(const OutputFile& output, std::string_view svg) {
    write_output(output, extension_of(output) == ".png" ? png_of(svg) : svg);
}

} // namespace hexarena
