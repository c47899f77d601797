#include "formats/source/destination.hpp"

#include <algorithm>
#include <system_error>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"

namespace hexarena {

namespace fs = std::filesystem;

Destination::Destination(const Target& target, OutputFile output, const OutputKind& kind,
                         bool split, const std::vector<std::string>& sources,
                         ByteSink standard_output)
    : target_(target), output_(std::move(output)), split_(split),
      standard_output_(std::move(standard_output)) {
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
        standard_output_(text);
    }
}

} // namespace hexarena
