#include "lib/source/input.hpp"

#include <algorithm>
#include <cerrno>
#include <fcntl.h>
#include <optional>
#include <set>
#include <system_error>
#include <unistd.h>

#include <fmt/format.h>

#include "formats/games/move_lists/board_url.hpp"
#include "lib/core/ascii.hpp"
#include "lib/core/error.hpp"
#include "lib/os/descriptor.hpp"
#include "lib/os/file.hpp"
#include "lib/source/unpacker.hpp"

namespace hexarena {
namespace {

namespace fs = std::filesystem;

bool is_system_file(std::string_view path) {
    return std::ranges::any_of(split(path, '/'), [](std::string_view name) {
        return name == "__MACOSX" || name == ".DS_Store" || name == "Thumbs.db" || name == ".git" ||
               name == ".svn" || name == ".hg" || name.starts_with("._") ||
               name.starts_with(".hexarena-");
    });
}

/// Whether a file is one of those that SQLite keeps beside a database, or the folder of its run.
bool is_database_companion(const fs::path& path) {
    const std::string name = path.string();
    const std::size_t dash = std::min(name.rfind('-'), name.size());
    std::error_code ignored;
    const std::string suffix = name.substr(dash);
    return (std::ranges::count(database_companion_suffixes, suffix) > 0 || suffix == "-run") &&
           (name.substr(0, dash).ends_with(".db") ||
            fs::is_regular_file(name.substr(0, dash), ignored));
}

bool is_url_source(const std::string& source) {
    std::error_code ignored;
    return find_board_url(source) && !fs::exists(source, ignored);
}

class InputWalk {
public:
    InputWalk(const std::string& encoding, const std::function<void(Input&)>& visit,
              const DiagnosticSink& report, const UnpackLimits& limits)
        : encoding_(encoding), visit_(visit), report_(report), limits_(limits) {}

    void walk_folder(const fs::path& top) {
        std::set<fs::path> seen;
        std::vector<fs::path> pending{top};
        while (!pending.empty()) {
            const fs::path path = std::move(pending.back());
            pending.pop_back();
            std::error_code error;
            const fs::file_status status = fs::status(path, error);
            if (fs::is_regular_file(status)) {
                open_file(path, false);
            } else if (fs::is_directory(status) && seen.insert(fs::canonical(path, error)).second) {
                list_folder(path, pending, error);
            }
            if (error) {
                report_error(path.string(), "unreadable", "cannot read: " + error.message());
            }
        }
    }

    void open_file(const fs::path& path, bool is_named) {
        const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
        if (!file) {
            report_error(path.string(), "unreadable",
                         "cannot read: " + std::generic_category().message(errno));
            return;
        }
        open_descriptor(file.get(),
                        {path.string(), fs::is_regular_file(path) ? path : "", is_named});
    }

    void open_standard_input() { open_descriptor(STDIN_FILENO, {"<stdin>", {}, true}); }

private:
    struct Origin {
        std::string name;
        fs::path path;
        bool is_named = false;
        int depth = 0;
    };

    static void list_folder(const fs::path& folder, std::vector<fs::path>& pending,
                            std::error_code& error) {
        const auto known = std::ssize(pending);
        for (fs::directory_iterator entry(folder, error); entry != fs::end(entry);
             entry.increment(error)) {
            if (!is_system_file(entry->path().filename().string()) &&
                !is_database_companion(entry->path())) {
                pending.push_back(entry->path());
            }
        }
        std::sort(pending.begin() + known, pending.end(), std::greater());
    }

    void open_descriptor(int descriptor, const Origin& origin) {
        packed_ = unpacked_ = 0;
        ByteStream bytes([&](std::span<char> space) {
            ssize_t count = 0;
            while ((count = ::read(descriptor, space.data(), space.size())) < 0) {
                if (errno != EINTR) {
                    throw_system_error("cannot read");
                }
            }
            packed_ += count;
            return static_cast<std::size_t>(count);
        });
        open_stream(bytes, origin);
        if (is_over_budget()) {
            report_error(
                origin.name, "too-large",
                fmt::format("the archive unpacks to more than {} MiB and {} times its size; the "
                            "rest was not read",
                            limits_.allowance >> 20, limits_.ratio));
        }
    }

    /// This and `unpack` call each other, at most `limits_.nesting` deep.
    void open_stream(ByteStream& bytes, const Origin& origin) {
        const Packing packing = packing_of(bytes);
        if (packing != Packing::none && origin.depth >= limits_.nesting) {
            report_error(origin.name, "too-large",
                         fmt::format("archives are nested more than {} deep", limits_.nesting));
        } else if (packing != Packing::none) {
            unpack(bytes, packing, origin);
        } else if (bytes.failure().empty() || !bytes.peek(1).empty()) {
            TextStream text(bytes, Input::is_database(bytes.peek(0)) ? "" : encoding_);
            Input input{origin.name, text, origin.path, origin.is_named};
            visit_(input);
        }
        if (!bytes.failure().empty() && !is_over_budget()) {
            report_error(origin.name, "unreadable", bytes.failure());
        }
    }

    void unpack(ByteStream& bytes, Packing packing, const Origin& origin) {
        std::optional<Unpacker> unpacker;
        // Only the unpacker's own errors are caught. An error from the visitor ends the command.
        const auto next_member = [&]() -> std::optional<std::string> {
            try {
                return (unpacker ? *unpacker : unpacker.emplace(bytes, packing)).next_member();
            } catch (const Error& error) {
                if (bytes.failure().empty()) {
                    report_error(origin.name, "unreadable", error.what());
                }
                return std::nullopt;
            }
        };
        for (auto path = next_member(); path && !is_over_budget(); path = next_member()) {
            ByteStream member([&](std::span<char> space) {
                if (is_over_budget()) {
                    throw Error("too large");
                }
                const std::size_t count = unpacker->read(space);
                unpacked_ += count;
                return count;
            });
            if (packing == Packing::compressed) {
                open_stream(member, {origin.name, {}, origin.is_named, origin.depth + 1});
                break;
            }
            if (!is_system_file(*path)) {
                const std::string name = path->substr(path->starts_with("./") ? 2 : 0);
                open_stream(member, {origin.name + '/' + name, {}, false, origin.depth + 1});
            }
        }
    }

    bool is_over_budget() const { return unpacked_ > limits_.allowance + limits_.ratio * packed_; }

    void report_error(const std::string& name, const char* code, const std::string& message) {
        report_({.code = code, .message = message, .file = name});
    }

    const std::string& encoding_;
    const std::function<void(Input&)>& visit_;
    const DiagnosticSink& report_;
    const UnpackLimits& limits_;
    std::uint64_t packed_ = 0;   ///< The bytes read from the current file.
    std::uint64_t unpacked_ = 0; ///< The bytes unpacked from it, at all levels of nesting.
};

} // namespace

bool Input::is_database(std::string_view first_bytes) {
    return first_bytes.starts_with(sqlite_signature);
}

bool Input::is_database() const {
    return is_database(text.peek(16));
}

void visit_inputs(const std::string& source, const std::string& encoding,
                  const std::function<void(Input&)>& visit, const DiagnosticSink& report,
                  const UnpackLimits& limits) {
    InputWalk walk(encoding, visit, report, limits);
    std::error_code ignored;
    if (source == "-") {
        walk.open_standard_input();
    } else if (is_url_source(source)) {
        ByteStream bytes(std::string_view{source});
        TextStream text(bytes);
        Input input{"<url>", text, {}, true};
        visit(input);
    } else if (fs::is_directory(source, ignored)) {
        walk.walk_folder(source);
    } else {
        walk.open_file(source, true);
    }
}

void visit_database(const std::string& path, const std::function<void(Input&)>& visit) {
    ByteStream bytes(sqlite_signature);
    TextStream text(bytes);
    Input input{path, text, path, true};
    visit(input);
}

void require_source(const std::string& source) {
    std::error_code error;
    if (source == "-" || is_url_source(source) || fs::exists(source, error) || error) {
        return;
    }
    if (source.find("://") != source.npos) {
        throw UsageError(
            fmt::format("{} is not a HexWorld or trmph board URL with its part after #; "
                        "nothing is ever downloaded",
                        source));
    }
    throw UsageError(fmt::format("{}: no such file or folder", source));
}

} // namespace hexarena
