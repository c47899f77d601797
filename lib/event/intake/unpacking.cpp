#include "lib/event/intake/unpacking.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <limits>
#include <optional>
#include <system_error>
#include <unistd.h>

#include <fmt/format.h>

#include "formats/source/packed_input.hpp"
#include "formats/source/unpacker.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/os/file.hpp"

namespace hexarena {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t disk_block = 4096;

bool is_clutter(const fs::path& path) {
    return is_system_file(path.native()) || std::ranges::any_of(path, [](const fs::path& name) {
               return is_one_of(name.native(), {"__pycache__", "desktop.ini"});
           });
}

bool is_archive_extension(const fs::path& extension) {
    return is_one_of(to_lower(extension.native()),
                     {".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".zst", ".7z", ".rar"});
}

ByteStream bytes_of(const Descriptor& file) {
    return ByteStream([&file](std::span<char> space) { return read_some(file.get(), space); });
}

/// Where a member goes within the folder, or nothing if its path leads out of that.
std::optional<fs::path> place_of_member(std::string name) {
    std::ranges::replace(name, '\\', '/');
    const fs::path path = normal_path(fs::path(name).relative_path());
    const bool leads_out = path.empty() || path == "." || *path.begin() == "..";
    return leads_out ? std::nullopt : std::optional(path);
}

std::string too_large() {
    return fmt::format("it unpacks to more than {} MiB and {} times its size",
                       UnpackLimits().allowance >> 20, UnpackLimits().ratio);
}

/// Whether the cause lies in the path, and not in the machine.
bool is_bad_path(const std::error_code& cause) {
    using enum std::errc;
    return cause == filename_too_long || cause == not_a_directory || cause == is_a_directory ||
           cause == file_exists || cause == invalid_argument;
}

/// Returns why the file is not whole, or nothing. Throws `filesystem_error` if it cannot be
/// written.
std::optional<std::string> write_new_file(ByteStream& bytes, const fs::path& path,
                                          UnpackBudget& budget) {
    std::uint64_t blocks = 1;
    for (fs::path folder = path.parent_path(); !exists(folder); folder = folder.parent_path()) {
        ++blocks;
    }
    if (!budget.spend(blocks * disk_block)) {
        return too_large();
    }
    create_directories(path.parent_path());
    // Zips from Windows do not say which files are programs, so their first bytes must.
    const std::string_view head = bytes.peek(4);
    const bool is_program = head.starts_with("#!") || head.starts_with("\177ELF");
    const Descriptor file(::open(path.c_str(),
                                 O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC,
                                 is_program ? 0777 : 0666));
    const auto fail = [&] {
        throw fs::filesystem_error("", path, std::error_code(errno, std::generic_category()));
    };
    if (file.get() < 0) {
        fail();
    }
    for (std::string_view next = head; !next.empty(); next = bytes.peek(1)) {
        if (!budget.spend(next.size())) {
            return too_large();
        }
        const ssize_t written = ::write(file.get(), next.data(), next.size());
        if (written < 0) {
            fail();
        }
        bytes.skip(written);
    }
    return bytes.failure().empty() ? std::nullopt : std::optional(bytes.failure());
}

void write_or_note(ByteStream& bytes, const fs::path& path, UnpackBudget& budget,
                   UnpackOutcome& outcome) {
    const UnpackBudget before = budget;
    std::optional<std::string> failure;
    try {
        failure = write_new_file(bytes, path, budget);
    } catch (const fs::filesystem_error& error) {
        if (!is_bad_path(error.code())) {
            throw;
        }
        failure = error.code().message();
    }
    if (failure) {
        outcome.failures[path] = *failure;
        std::error_code ignored;
        remove(path, ignored);
        budget = before;
    }
}

ByteStream bytes_of(Unpacker& unpacker) {
    return ByteStream([&unpacker](std::span<char> space) { return unpacker.read(space); });
}

UnpackOutcome unpack_members(Unpacker& unpacker, const fs::path& folder, UnpackBudget& budget) {
    // Each file that is too large costs the time of the whole budget.
    constexpr std::size_t most_failures = 5;
    UnpackOutcome outcome;
    while (const auto member = unpacker.next_member()) {
        const std::optional<fs::path> place = place_of_member(member->path);
        if (place && is_clutter(*place)) {
            continue;
        }
        if (!place || member->link_target) {
            if (!budget.spend(disk_block)) {
                throw Error(too_large());
            }
            outcome.skipped.push_back(member->path);
            continue;
        }
        ByteStream bytes = bytes_of(unpacker);
        write_or_note(bytes, folder / *place, budget, outcome);
        if (outcome.failures.size() > most_failures) {
            throw Error(outcome.failures.at(folder / *place));
        }
    }
    return outcome;
}

} // namespace

UnpackBudget UnpackBudget::for_packed(std::uint64_t packed) {
    const UnpackLimits limits;
    return {limits.allowance + limits.ratio * packed};
}

bool UnpackBudget::spend(std::uint64_t count) {
    const bool has_enough = count <= bytes;
    bytes -= has_enough ? count : 0;
    return has_enough;
}

bool is_archive_file(const fs::path& file) {
    if (std::error_code unknown; !is_regular_file(file, unknown)) {
        return false;
    }
    if (file.has_extension()) {
        return is_archive_extension(file.extension());
    }
    const Descriptor opened(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
    ByteStream bytes = bytes_of(opened);
    return packing_of(bytes) != Packing::none;
}

std::string archive_stem(const fs::path& file) {
    fs::path name = file.filename();
    while (is_archive_extension(name.extension())) {
        name = name.stem();
    }
    return name;
}

UnpackOutcome unpack_archive(const fs::path& archive, const fs::path& folder,
                             UnpackBudget& budget) {
    const Descriptor file(::open(archive.c_str(), O_RDONLY | O_CLOEXEC));
    if (file.get() < 0) {
        throw Error(std::generic_category().message(errno));
    }
    ByteStream bytes = bytes_of(file);
    const Packing packing = packing_of(bytes);
    if (packing == Packing::none) {
        throw Error(bytes.peek(1).empty() ? "it is empty" : "it is not an archive");
    }
    create_directories(folder);
    Unpacker outer(bytes, packing, file.get());
    if (packing != Packing::compressed) {
        return unpack_members(outer, folder, budget);
    }
    outer.next_member();
    ByteStream plain = bytes_of(outer);
    UnpackOutcome outcome;
    if (packing_of(plain) != Packing::tar) {
        write_or_note(plain, folder / archive.stem(), budget, outcome);
        return outcome;
    }
    Unpacker tar(plain, Packing::tar, -1);
    outcome = unpack_members(tar, folder, budget);
    // The checksum comes after the last member.
    for (std::string_view rest = plain.peek(1); !rest.empty(); rest = plain.peek(1)) {
        if (!budget.spend(rest.size())) {
            throw Error(too_large());
        }
        plain.skip(rest.size());
    }
    return plain.failure().empty() ? outcome : throw Error(plain.failure());
}

UnpackOutcome copy_files(const fs::path& from, const fs::path& to, const fs::path& left_out) {
    UnpackOutcome outcome;
    UnpackBudget unlimited{std::numeric_limits<std::uint64_t>::max()};
    const auto copy_file = [&](const fs::path& source, const fs::path& target) {
        const Descriptor file(::open(source.c_str(), O_RDONLY | O_CLOEXEC));
        if (file.get() < 0) {
            outcome.failures[target] = std::generic_category().message(errno);
            return;
        }
        ByteStream bytes = bytes_of(file);
        write_or_note(bytes, target, unlimited, outcome);
    };
    if (!is_directory(from)) {
        copy_file(from, to);
        return outcome;
    }
    for (fs::recursive_directory_iterator entry(from), end; entry != end; ++entry) {
        const fs::path place = to_valid_utf8(entry->path().lexically_relative(from).native());
        if (is_clutter(place.filename()) || entry->path() == left_out) {
            entry.disable_recursion_pending();
        } else if (entry->is_symlink()) {
            outcome.skipped.push_back(place);
        } else if (entry->is_regular_file()) {
            copy_file(entry->path(), to / place);
        }
    }
    return outcome;
}

std::vector<fs::path> entries_of(const fs::path& folder) {
    std::vector<fs::path> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (!is_clutter(entry.path().filename())) {
            entries.push_back(entry.path());
        }
    }
    std::ranges::sort(entries, [](const fs::path& one, const fs::path& another) {
        return ::strverscmp(one.c_str(), another.c_str()) < 0;
    });
    return entries;
}

} // namespace hexarena
