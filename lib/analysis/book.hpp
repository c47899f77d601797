#pragma once

#include <filesystem>
#include <iosfwd>

#include "formats/table/output_format.hpp"
#include "lib/analysis/self_play.hpp"
#include "lib/source/source_options.hpp"

namespace hexarena {

struct BookOptions {
    SourceOptions sources;     ///< Either these,
    SelfPlayOptions self_play; ///< or an engine, on the selection's board.
    BookStandard standard;
    OutputFormat format = OutputFormat::text;
    std::filesystem::path output;
    std::filesystem::path games_file; ///< Where self-play's games are kept, if anywhere.
};

/// `hex-analyze book`. Returns the exit status. Throws `Error`, and writes no book, if no opening
/// is good enough.
int write_book(const BookOptions& options, std::ostream& out);

} // namespace hexarena
