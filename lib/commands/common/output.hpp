#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "formats/games/target.hpp"
#include "lib/os/file.hpp"
#include "lib/source/overwrite_checks.hpp"

namespace hexarena {

/// Writes the file atomically, or to `out` if `output` names none.
void write_output(const std::filesystem::path& output, std::string_view bytes, std::ostream& out);

/// Where converted games go: standard output, one file that appears at `commit`, or a folder with
/// a numbered file for each game.
class Destination {
public:
    /// Throws `UsageError` rather than replace a source or, in a folder, an earlier game.
    Destination(const Target& target, std::filesystem::path output, bool split,
                const std::vector<std::string>& sources, std::ostream& standard_output);

    void add(std::string_view game);
    void commit();

    std::int64_t count() const { return count_; }

private:
    void prepare_folder(const std::vector<std::string>& sources);
    void write(std::string_view text);

    Target target_;
    std::filesystem::path output_;
    bool split_;
    std::ostream& standard_output_;
    std::optional<AtomicFile> file_;
    std::int64_t count_ = 0;
};

} // namespace hexarena
