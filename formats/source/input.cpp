#include "formats/source/input.hpp"

#include <algorithm>
#include <cerrno>
#include <fcntl.h>
#include <set>
#include <system_error>
#include <unistd.h>

#include <fmt/format.h>

#include "formats/games/move_lists/board_url.hpp"
#include "formats/source/packed_input.hpp"
#include "lib/base/os/file.hpp"
#include "lib/base/os/system_errors.hpp"

namespace hexarena {
namespace {

namespace fs = std::filesystem;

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

/// This process may be the one that uses it, as when Python rates a tournament that another of its
/// threads plays. Opening and closing the file would then drop SQLite's locks.
bool is_database_in_use(const std::string& name) {
    return ::access((name + "-shm").c_str(), F_OK) == 0 &&
           ::access((name + "-wal").c_str(), F_OK) == 0;
}

bool is_url_source(const std::string& source) {
    std::error_code ignored;
    return find_board_url(source) && !fs::exists(source, ignored);
}

class InputWalk {
public:
    InputWalk(const InputVisit& how, PipeCopies* copies) : how_(how), copies_(copies) {}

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
        const std::string name = path.string();
        if (is_database_in_use(name)) {
            visit_database(name, [&](Input& input) {
                input.is_named = is_named;
                how_.visit(input);
            });
            return;
        }
        const bool is_copied = copies_ != nullptr && copies_->contains(name);
        const Descriptor file(is_copied ? -1 : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
        if (!file && !is_copied) {
            report_error(name, "unreadable",
                         "cannot read: " + std::generic_category().message(errno));
            return;
        }
        open_descriptor(file.get(), {name, fs::is_regular_file(path) ? path : "", is_named});
    }

    void open_standard_input() { open_descriptor(STDIN_FILENO, {"<stdin>", {}, true}); }

private:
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

    void open_descriptor(int descriptor, const InputOrigin& origin) {
        if (copies_ != nullptr && origin.path.empty()) {
            Descriptor& copy = (*copies_)[origin.name];
            if (!copy) {
                copy = copy_to_temporary_file(descriptor);
            }
            descriptor = copy.get();
            lseek(descriptor, 0, SEEK_SET);
        }
        visit_open_file(descriptor, origin, how_);
    }

    void report_error(const std::string& name, const char* code, const std::string& message) const {
        how_.report({.code = code, .message = message, .file = name});
    }

    const InputVisit& how_;
    PipeCopies* copies_;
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
                  const UnpackLimits& limits, PipeCopies* copies) {
    const InputVisit how{encoding, visit, report, limits};
    InputWalk walk(how, copies);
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
    throw MissingFile(fmt::format("{}: no such file or folder", source));
}

} // namespace hexarena
