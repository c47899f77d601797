#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/arrays/npz.hpp"
#include "formats/games/target.hpp"
#include "formats/source/overwrite_checks.hpp"
#include "lib/base/os/file.hpp"

namespace hexarena {

/// Where converted games go: standard output, one file that appears at `commit`, or a folder with
/// a numbered file for each game.
class Destination {
public:
    /// Throws `UsageError` rather than replace a source, a file that is not of this `kind` or, in a
    /// folder, an earlier game.
    Destination(const Target& target, OutputFile output, const OutputKind& kind, bool split,
                const std::vector<std::string>& sources, ByteSink standard_output);

    /// Writes one game, given as text in the target's format.
    void add(std::string_view game);
    /// Puts a single output file in place. Without this call, an existing file is left as it was.
    /// Throws `UsageError` rather than replace one with no games.
    void commit();

    std::int64_t count() const { return count_; }

private:
    void prepare_folder(const std::vector<std::string>& sources);
    void write(std::string_view text);

    Target target_;
    OutputFile output_;
    bool split_;
    ByteSink standard_output_;
    std::optional<AtomicFile> file_;
    std::int64_t count_ = 0;
};

} // namespace hexarena
