#include "formats/source/packed_input.hpp"

#include <algorithm>
#include <unistd.h>

#include <fmt/format.h>

#include "formats/source/unpacker.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"

namespace hexarena {
namespace {

void skip_to_end(ByteStream& bytes) {
    while (!bytes.peek(1).empty()) {
        bytes.skip(bytes.peek(1).size());
    }
}

class PackedWalk {
public:
    /// The cause of each member's damage, by its name and depth.
    using Damage = std::map<std::pair<std::string, int>, std::string>;

    /// With `found`, it only unpacks, and notes the damage there.
    PackedWalk(int descriptor, const InputOrigin& file, const InputVisit& how,
               Damage* found = nullptr)
        : descriptor_(descriptor), start_(lseek(descriptor, 0, SEEK_CUR)), file_(file), how_(how),
          found_(found) {}

    void run() {
        ByteStream bytes([&](std::span<char> space) {
            const std::size_t count = read_some(descriptor_, space);
            packed_ += count;
            return count;
        });
        is_gzip_ = bytes.peek(2).starts_with(gzip_signature);
        open_stream(bytes, file_);
        report_failure(bytes, file_);
        if (is_over_budget()) {
            report_error(
                file_.name, "too-large",
                fmt::format("the archive unpacks to more than {} MiB and {} times its size; the "
                            "rest was not read",
                            how_.limits.allowance >> 20, how_.limits.ratio));
        }
    }

private:
    /// This and the next three functions call each other, at most `limits.nesting` deep.
    void open_stream(ByteStream& bytes, const InputOrigin& origin) {
        const Packing packing = packing_of(bytes);
        if (packing != Packing::none && origin.depth >= how_.limits.nesting) {
            report_error(origin.name, "too-large",
                         fmt::format("archives are nested more than {} deep", how_.limits.nesting));
        } else if (packing != Packing::none) {
            unpack(bytes, packing, origin);
        } else if (found_ == nullptr && (bytes.failure().empty() || !bytes.peek(1).empty())) {
            TextStream text(bytes, Input::is_database(bytes.peek(0)) ? "" : how_.encoding);
            Input input{origin.name, text, origin.path, origin.is_named,
                        start_ >= 0 && (origin.depth == 0 || (origin.depth == 1 && is_gzip_))};
            how_.visit(input);
        }
    }

    void unpack(ByteStream& bytes, Packing packing, const InputOrigin& origin) {
        std::optional<Unpacker> unpacker;
        const bool is_whole_file = packing == Packing::zip && origin.depth == 0 && start_ == 0;
        if (is_whole_file) {
            packed_ =
                static_cast<std::uint64_t>(std::max<off_t>(lseek(descriptor_, 0, SEEK_END), 0));
        }
        // Only the unpacker's own errors are caught. An error from the visitor ends the command.
        const auto next_member = [&]() -> std::optional<ArchiveMember> {
            try {
                if (!unpacker) {
                    unpacker.emplace(bytes, packing, is_whole_file ? descriptor_ : -1);
                }
                return unpacker->next_member();
            } catch (const Error& error) {
                if (bytes.failure().empty()) {
                    report_error(origin.name, "unreadable", error.what());
                }
                return std::nullopt;
            }
        };
        for (auto member = next_member(); member && !is_over_budget(); member = next_member()) {
            if (packing == Packing::compressed) {
                open_member(*unpacker, {origin.name, {}, origin.is_named, origin.depth + 1}, true);
                break;
            }
            open_entry(*unpacker, *member, origin, packing == Packing::zip);
        }
    }

    void open_entry(Unpacker& unpacker, const ArchiveMember& member, const InputOrigin& archive,
                    bool has_checksum) {
        if (is_system_file(member.path)) {
            return;
        }
        const std::string name =
            archive.name + '/' + member.path.substr(member.path.starts_with("./") ? 2 : 0);
        if (!member.link_target) {
            open_member(unpacker, {name, {}, false, archive.depth + 1}, has_checksum);
        } else if (found_ == nullptr) {
            how_.report({Severity::warning, "skipped-link",
                         fmt::format("this link to {} was not followed; a file in an archive is "
                                     "read once, under its own name",
                                     in_quotes(*member.link_target)),
                         name});
        }
    }

    void open_member(Unpacker& unpacker, const InputOrigin& origin, bool has_checksum) {
        ByteStream member([&](std::span<char> space) {
            if (is_over_budget()) {
                throw Error("too large");
            }
            const std::size_t count = unpacker.read(space);
            unpacked_ += count;
            return count;
        });
        if (const std::string damage = has_checksum ? damage_of(member, unpacker, origin) : "";
            !damage.empty()) {
            report_error(origin.name, "unreadable",
                         damage + "; nothing was read from it, since any move may be wrong");
            return;
        }
        open_stream(member, origin);
        if (has_checksum && (found_ != nullptr || start_ < 0)) {
            skip_to_end(member);
        }
        if (member.failure().empty() || !unpacker.is_damaged()) {
            report_failure(member, origin);
        } else if (found_ != nullptr) {
            found_->emplace(std::pair(origin.name, origin.depth), member.failure());
        } else {
            report_error(origin.name, "unreadable",
                         member.failure() + "; the games already read from it may be wrong");
        }
    }

    /// Why the member cannot be trusted, or empty. Consumes nothing of it.
    std::string damage_of(ByteStream& member, const Unpacker& unpacker, const InputOrigin& origin) {
        if (found_ != nullptr) {
            return {};
        }
        const std::size_t most_held = how_.limits.held_for_checksum;
        for (std::size_t count = 4096; !member.is_drained() && count <= most_held; count *= 2) {
            member.peek(count);
        }
        if (member.is_drained()) {
            return !member.failure().empty() && unpacker.is_damaged() ? member.failure() : "";
        }
        if (!damage_ && start_ >= 0) {
            const off_t here = lseek(descriptor_, 0, SEEK_CUR);
            lseek(descriptor_, start_, SEEK_SET);
            PackedWalk(descriptor_, file_, how_, &damage_.emplace()).run();
            lseek(descriptor_, here, SEEK_SET);
        }
        const std::pair key(origin.name, origin.depth);
        return damage_ && damage_->contains(key) ? damage_->at(key) : "";
    }

    bool is_over_budget() const {
        return unpacked_ > how_.limits.allowance + how_.limits.ratio * packed_;
    }

    void report_failure(const ByteStream& bytes, const InputOrigin& origin) const {
        if (!bytes.failure().empty() && !is_over_budget()) {
            report_error(origin.name, "unreadable", bytes.failure());
        }
    }

    void report_error(const std::string& name, const char* code, const std::string& message) const {
        if (found_ == nullptr) {
            how_.report({.code = code, .message = message, .file = name});
        }
    }

    int descriptor_;
    off_t start_; ///< Negative for a pipe.
    bool is_gzip_ = false;
    const InputOrigin& file_;
    const InputVisit& how_;
    Damage* found_;
    std::optional<Damage> damage_; ///< Of the whole file, once a large member needed it.
    std::uint64_t packed_ = 0;     ///< The bytes read from the file.
    std::uint64_t unpacked_ = 0;   ///< The bytes unpacked from it, at all levels of nesting.
};

} // namespace

bool is_system_file(std::string_view path) {
    return std::ranges::any_of(split(path, '/'), [](std::string_view name) {
        return name == "__MACOSX" || name == ".DS_Store" || name == "Thumbs.db" || name == ".git" ||
               name == ".svn" || name == ".hg" || name.starts_with("._") ||
               name.starts_with(".hexarena-");
    });
}

void visit_open_file(int descriptor, const InputOrigin& origin, const InputVisit& how) {
    PackedWalk(descriptor, origin, how).run();
}

} // namespace hexarena
