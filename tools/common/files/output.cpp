#include "tools/common/files/output.hpp"

#include <algorithm>
#include <iostream>
#include <system_error>
#include <unistd.h>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/process/process.hpp"

namespace hexarena {

namespace fs = std::filesystem;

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

void write_output(const OutputFile& output, std::string_view bytes) {
    if (output.names_file()) {
        write_file(output.path, bytes);
    } else {
        std::cout << bytes;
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

Destination::Destination(const Target& target, OutputFile output, const OutputKind& kind,
                         bool split, const std::vector<std::string>& sources,
                         std::ostream& standard_output)
    : target_(target), output_(std::move(output)), split_(split),
      standard_output_(standard_output) {
    if (split_) {
        prepare_folder(sources);
        return;
    }
    if (output_.names_file()) {
        if (fs::is_directory(output_.path)) {
            throw UsageError(output_.path.string() +
                             " is a folder; add --split to write one file for each game");
        }
        output_.require_replaceable(kind, sources);
        file_.emplace(output_.path);
    }
    write(target_.heading());
}

void Destination::add(std::string_view game) {
    ++count_;
    if (split_) {
        write_file(output_.path / fmt::format("{:06}{}", count_, target_.extension()),
                   target_.heading().append(game));
    } else {
        write(game);
    }
}

void Destination::commit() {
    if (file_) {
        if (count_ == 0) {
            output_.require_nothing_to_lose(target_.heading());
        }
        file_->commit();
    }
}

void Destination::prepare_folder(const std::vector<std::string>& sources) {
    if (!output_.names_file()) {
        throw UsageError("--split needs -o FOLDER");
    }
    if (!output_.is_forced && std::ranges::any_of(sources, [&](const auto& source) {
            return lies_in_source(output_.path, source);
        })) {
        throw UsageError(output_.path.string() +
                         " is part of the input; split into another folder");
    }
    std::error_code error;
    if (fs::create_directories(output_.path, error); error) {
        throw Error(
            fmt::format("cannot make the folder {}: {}", output_.path.string(), error.message()));
    }
    for (const fs::path& name : fs::directory_iterator(output_.path)) {
        const std::string stem = name.stem().string();
        if (!output_.is_forced && name.extension() == target_.extension() && stem.size() >= 6 &&
            std::ranges::all_of(stem, is_digit)) {
            throw UsageError(name.string() +
                             " could be replaced; split into an empty folder, or pass --force");
        }
    }
}

void Destination::write(std::string_view text) {
    if (file_) {
        file_->write(text);
    } else {
        standard_output_ << text;
    }
}

} // namespace hexarena
