#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "formats/text/stream.hpp"
#include "lib/base/messages/diagnostic.hpp"
#include "lib/base/os/descriptor.hpp"

namespace hexarena {

/// What SQLite adds to a database's name for the files that it keeps beside it.
inline constexpr std::array<std::string_view, 3> database_companion_suffixes{"-wal", "-shm",
                                                                             "-journal"};

/// One file, member of an archive, standard input or URL, opened and unpacked.
struct Input {
    std::string name; ///< For messages: `games.zip/2009/a.sgf`, `<stdin>`.
    TextStream& text; ///< `peek` shows its first bytes; `next_line` gives UTF-8.
    /// Empty unless it is a plain file on disk.
    std::filesystem::path path;
    /// Whether the user named it, as opposed to its being found in a folder or archive.
    bool is_named = false;
    /// Whether peeking far ahead neither waits for a pipe nor, in a truncated archive, loses text.
    bool may_peek_far = false;

    bool is_database() const;
    static bool is_database(std::string_view first_bytes);
};

/// Limits on unpacking. They are far above real use, and ensure that a hostile archive is refused
/// quickly.
struct UnpackLimits {
    int nesting = 8; ///< Archives within archives; `.tar.gz` counts as two.
    /// An archive may unpack to `allowance` bytes plus `ratio` times its bytes read so far.
    std::uint64_t allowance = std::uint64_t{256} << 20;
    std::uint64_t ratio = 200;
    /// A member of up to so many bytes is held in memory until its checksum has been verified.
    std::size_t held_for_checksum = std::size_t{8} << 20;
};

/// Temporary copies of standard input and other pipes, by name.
using PipeCopies = std::map<std::string, Descriptor>;

/// Opens each input that a SOURCE holds, in order; folders are sorted by name. Nothing is extracted
/// to disk, and system files such as `__MACOSX` and `.git` are skipped. Whatever cannot be read
/// is reported as an error, a link in an archive as a warning, and the rest is still visited.
///
/// With `copies`, a pipe is read from its copy there, which is made at the first call. So the
/// source can be visited again.
void visit_inputs(const std::string& source, const std::string& encoding,
                  const std::function<void(Input&)>& visit, const DiagnosticSink& report,
                  const UnpackLimits& limits = {}, PipeCopies* copies = nullptr);

/// Calls `visit` with an input that stands for a database that the user named. The file is not
/// opened.
void visit_database(const std::string& path, const std::function<void(Input&)>& visit);

/// Throws `UsageError` unless `source` is `-`, a board URL, or a file or folder that exists.
void require_source(const std::string& source);

} // namespace hexarena
