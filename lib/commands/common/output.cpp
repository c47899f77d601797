#include "lib/commands/common/output.hpp"

#include <algorithm>
#include <ostream>

#include <fmt/format.h>

#include "lib/core/ascii.hpp"
#include "lib/core/error.hpp"
#include "lib/source/overwrite_checks.hpp"

namespace hexarena {

namespace fs = std::filesystem;

void write_output(const fs::path& output, std::string_view bytes, std::ostream& out) {
    if (names_file(output)) {
        write_file(output, bytes);
    } else {
        out << bytes;
    }
}

Destination::Destination(const Target& target, fs::path output, bool split,
                         const std::vector<std::string>& sources, std::ostream& standard_output)
    : target_(target), output_(std::move(output)), split_(split),
      standard_output_(standard_output) {
    if (split_) {
        prepare_folder(sources);
        return;
    }
    if (names_file(output_)) {
        if (fs::is_directory(output_)) {
            throw UsageError(output_.string() + " is a folder; add --split for a file a game");
        }
        require_distinct_output(output_, sources);
        file_.emplace(output_);
    }
    write(target_.heading());
}

void Destination::add(std::string_view game) {
    ++count_;
    if (split_) {
        write_file(output_ / fmt::format("{:06}{}", count_, target_.extension()),
                   target_.heading().append(game));
    } else {
        write(game);
    }
}

void Destination::commit() {
    if (file_) {
        file_->commit();
    }
}

void Destination::prepare_folder(const std::vector<std::string>& sources) {
    if (!names_file(output_)) {
        throw UsageError("--split needs -o FOLDER");
    }
    if (std::ranges::any_of(sources,
                            [&](const auto& source) { return lies_in_source(output_, source); })) {
        throw UsageError(output_.string() + " is part of the input; split into another folder");
    }
    std::error_code error;
    if (fs::create_directories(output_, error); error) {
        throw Error(
            fmt::format("cannot make the folder {}: {}", output_.string(), error.message()));
    }
    for (const fs::path& name : fs::directory_iterator(output_)) {
        const std::string stem = name.stem().string();
        if (name.extension() == target_.extension() && stem.size() >= 6 &&
            std::ranges::all_of(stem, is_digit)) {
            throw UsageError(name.string() + " could be replaced; split into an empty folder");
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
