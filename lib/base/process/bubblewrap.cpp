#include "lib/base/process/bubblewrap.hpp"

#include <algorithm>
#include <cstdlib>
#include <fcntl.h>
#include <fstream>
#include <initializer_list>
#include <net/if.h>
#include <netinet/in.h>
#include <optional>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <fmt/format.h>

#include "lib/base/os/file.hpp"
#include "lib/base/process/program_file.hpp"

namespace hexarena {
namespace {

/// Where the sandbox shows the folder from which the private copy is made.
constexpr const char* original_folder = "/.original";

/// The parts of a folder that are too large to copy at each start, and are shown read-only instead.
/// Returns nothing if even the rest would be too much.
std::optional<std::vector<std::filesystem::path>> large_parts(const std::filesystem::path& folder,
                                                              std::uintmax_t room) {
    constexpr std::uintmax_t largest_copied = 1 << 20;
    constexpr std::uintmax_t page = 4096;
    constexpr std::size_t most_parts = 200;
    std::vector<std::filesystem::path> parts;
    std::uintmax_t copied = 0;
    std::error_code failure;
    for (std::filesystem::recursive_directory_iterator entry(folder, failure);
         entry != std::filesystem::recursive_directory_iterator(); entry.increment(failure)) {
        std::error_code gone;
        const std::filesystem::file_status kind = entry->symlink_status(gone);
        const std::uintmax_t size = is_regular_file(kind) ? entry->file_size(gone) : 0;
        if (size > largest_copied || (is_directory(kind) && entry->path().filename() == ".git")) {
            parts.push_back(entry->path());
            entry.disable_recursion_pending();
        } else {
            copied += size + page;
        }
        if (copied > room || parts.size() > most_parts) {
            return std::nullopt;
        }
    }
    return failure ? std::nullopt : std::optional(parts);
}

/// Only those of our variables that programs need in order to start, since others may be secrets.
std::map<std::string, std::string> sandbox_environment(const Launch& launch) {
    std::map<std::string, std::string> variables = launch.environment;
    for (const char* name : {"PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH",
                             "JAVA_HOME", "PYENV_VERSION", "OMP_NUM_THREADS"}) {
        if (const char* value = std::getenv(name)) {
            variables.try_emplace(name, value);
        }
    }
    variables.insert({{"PATH", "/usr/bin:/bin"}, {"HOME", "/tmp"}, {"TMPDIR", "/tmp"}});
    return variables;
}

void add_private_paths(const std::filesystem::path& folder, int depth,
                       std::vector<std::filesystem::path>& paths) {
    using std::filesystem::perms;
    std::error_code unreadable;
    for (std::filesystem::recursive_directory_iterator entry(folder, unreadable);
         entry != std::filesystem::recursive_directory_iterator(); entry.increment(unreadable)) {
        std::error_code gone;
        const std::filesystem::file_status kind = entry->symlink_status(gone);
        const perms needed = is_directory(kind) ? perms::others_exec : perms::others_read;
        const bool is_private = !gone && (kind.permissions() & needed) == perms::none;
        if (is_private && ::access(entry->path().c_str(), is_directory(kind) ? X_OK : R_OK) == 0) {
            paths.push_back(entry->path());
        }
        if (is_private || entry.depth() + 1 == depth ||
            ::access(entry->path().c_str(), R_OK) != 0) {
            entry.disable_recursion_pending();
        }
    }
}

/// What we may read of the machine's configuration and other users may not, such as /etc/shadow.
const std::vector<std::filesystem::path>& private_system_paths() {
    static const std::vector<std::filesystem::path> paths = [] {
        constexpr int any_depth = 0;
        std::vector<std::filesystem::path> found;
        add_private_paths("/etc", any_depth, found);
        add_private_paths("/usr/local/etc", any_depth, found);
        add_private_paths("/opt", 2, found);
        return found;
    }();
    return paths;
}

/// Whether a setting of the kernel, below /proc/sys, has this value.
bool is_kernel_setting(const char* name, std::string_view value) {
    std::string text;
    std::ifstream(std::string("/proc/sys/") + name) >> text;
    return text == value;
}

class BubblewrapCommand {
public:
    explicit BubblewrapCommand(const Launch& launch)
        : launch_(launch), view_(launch.confinement.view),
          scratch_bytes_(std::uintmax_t{1024} * 1024 * launch.confinement.scratch_megabytes) {}

    std::vector<std::string> make(const std::filesystem::path& program) && {
        // Root would keep its capabilities in the sandbox unless they are dropped.
        add({program, "--unshare-all", "--cap-drop", "ALL", "--new-session", "--die-with-parent"});
        if (launch_.private_port > 0) {
            add({"--share-net"}); // The guard has already left the machine's network.
        }
        const auto inherited = bubblewrap_environment(launch_);
        for (const auto& [name, value] : sandbox_environment(launch_)) {
            if (!inherited.contains(name)) {
                add({"--setenv", name, value});
            }
        }
        add_system();
        std::ranges::for_each(view_.hidden, [this](const auto& folder) { add_scratch(folder); });
        for (const std::filesystem::path& path : view_.visible) {
            add({"--ro-bind-try", path, path});
        }
        const std::vector<std::string> prelude = add_own_folder();
        const std::filesystem::path folder = weakly_canonical(absolute(launch_.folder / "."));
        add({"--dir", folder, "--chdir", folder, "--"});
        words_.insert(words_.end(), prelude.begin(), prelude.end());
        words_.insert(words_.end(), launch_.arguments.begin(), launch_.arguments.end());
        return std::move(words_);
    }

private:
    void add(std::initializer_list<std::string> words) { words_.insert(words_.end(), words); }

    void add_scratch(const std::filesystem::path& folder) {
        add({"--size", std::to_string(scratch_bytes_), "--tmpfs", folder});
    }

    /// A path that the command itself names, such as an interpreter's folder, stays in view.
    void mask(const std::filesystem::path& path) {
        const auto is_named = [&](const std::string& word) { return lies_within(word, path); };
        std::error_code gone;
        if (std::ranges::any_of(launch_.arguments, is_named) || !exists(path, gone)) {
            return;
        }
        if (is_directory(path, gone)) {
            add_scratch(path);
        } else {
            add({"--ro-bind", "/dev/null", path});
        }
    }

    void add_system() {
        add_scratch("/");
        for (const std::filesystem::path& folder : system_folders()) {
            if (std::error_code missing; is_symlink(folder, missing)) {
                add({"--symlink", read_symlink(folder), folder});
            } else {
                add({"--ro-bind-try", folder, folder});
            }
        }
        std::ranges::for_each(private_system_paths(), [this](const auto& path) { mask(path); });
        add({"--proc", "/proc", "--dir", "/tmp", "--dev", "/dev"});
        add_scratch("/dev/shm");
        add({"--remount-ro", "/dev"});
    }

    /// Returns the words that must precede the program's own.
    std::vector<std::string> add_own_folder() {
        const std::filesystem::path& own = view_.own_folder;
        if (own.empty()) {
            return {};
        }
        if (launch_.confinement.keeps_writes) {
            add({"--bind", own, own});
            return {"/bin/sh", "-c", R"(ulimit -f "$0" && exec "$@")",
                    std::to_string(scratch_bytes_ / 512)};
        }
        const auto parts = large_parts(own, scratch_bytes_ / 2);
        if (!parts) {
            add({"--ro-bind-try", own, own});
            return {};
        }
        // A copy and not an overlay, which needs a recent kernel and cannot be given a size.
        add({"--ro-bind", own, original_folder});
        add_scratch(own);
        for (const std::filesystem::path& part : *parts) {
            add({"--ro-bind-try", part, part});
        }
        return {"/bin/sh", "-c",
                R"(command -p cp -RPn --preserve=timestamps "$0/." "$1" 2>&-; shift; exec "$@")",
                original_folder, own};
    }

    const Launch& launch_;
    const SandboxView& view_;
    std::uintmax_t scratch_bytes_;
    std::vector<std::string> words_;
};

bool write_setting(const char* path, std::string_view text) noexcept {
    const Descriptor file(::open(path, O_WRONLY | O_CLOEXEC));
    return file && ::write(file.get(), text.data(), text.size()) == std::ssize(text);
}

bool raise_loopback() noexcept {
    const Descriptor handle(::socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0));
    ifreq request{};
    std::string_view("lo").copy(request.ifr_name, IFNAMSIZ);
    request.ifr_flags = IFF_UP;
    return handle && ::ioctl(handle.get(), SIOCSIFFLAGS, &request) == 0;
}

} // namespace

std::vector<std::filesystem::path> system_folders() {
    return {"/usr", "/bin",   "/sbin",
            "/lib", "/lib32", "/lib64",
            "/etc", "/opt",   "/sys/devices/system/cpu"};
}

std::map<std::string, std::string> bubblewrap_environment(const Launch& launch) {
    std::map<std::string, std::string> variables = launch.environment;
    std::erase_if(variables, [](const auto& variable) {
        const std::string& name = variable.first;
        return name.starts_with("LD_") || name.starts_with("BASH") || name.ends_with("PATH") ||
               name == "ENV" || name == "TMPDIR";
    });
    return variables;
}

std::vector<std::string> bubblewrap_command(const Launch& launch) {
    const auto program = find_program("bwrap", "/");
    if (!program) {
        throw Error("bwrap is not on the PATH");
    }
    return BubblewrapCommand(launch).make(*program);
}

std::string sandbox_remedy(std::string_view failure) {
    const auto mentions = [&](std::string_view part) { return failure.find(part) != failure.npos; };
    if (mentions("not on the PATH")) {
        return "Install the package bubblewrap, version 0.7 or newer.";
    }
    if (mentions("Unknown option")) {
        return "This bubblewrap is too old, as Ubuntu 22.04's is. Put version 0.7 or newer first "
               "on the PATH, such as conda-forge's package bubblewrap.";
    }
    if (is_kernel_setting("kernel/apparmor_restrict_unprivileged_userns", "1") ||
        mentions("uid map: Permission denied") || mentions("RTM_NEWADDR")) {
        const std::string program = find_program("bwrap", "/").value_or("/usr/bin/bwrap");
        return "AppArmor denies it user namespaces, as on Ubuntu 24.04. As root, put the line\n"
               "  abi <abi/4.0>, profile bwrap " +
               program +
               " flags=(unconfined) { userns, }\n"
               "into /etc/apparmor.d/bwrap, and run: apparmor_parser -r /etc/apparmor.d/bwrap";
    }
    if (is_kernel_setting("kernel/unprivileged_userns_clone", "0")) {
        return "User namespaces are off. As root, run: sysctl kernel.unprivileged_userns_clone=1";
    }
    if (is_kernel_setting("user/max_user_namespaces", "0")) {
        return "User namespaces are off. As root, run: sysctl user.max_user_namespaces=15000";
    }
    return "bubblewrap needs user namespaces, which a container usually forbids. Run Hexarena "
           "outside it, or start it with: --security-opt seccomp=unconfined --security-opt "
           "apparmor=unconfined --security-opt systempaths=unconfined";
}

Descriptor listen_on_loopback(int port) noexcept {
    Descriptor listener(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    const sockaddr_in address{.sin_family = AF_INET,
                              .sin_port = htons(static_cast<std::uint16_t>(port)),
                              .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int on = 1;
    const bool listens =
        listener && ::setsockopt(listener.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
        ::bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
        ::listen(listener.get(), 1) == 0;
    return listens ? std::move(listener) : Descriptor();
}

PrivateNetwork::PrivateNetwork(int port)
    : port_(port), user_map_(fmt::format("{0} {0} 1", ::geteuid())),
      group_map_(fmt::format("{0} {0} 1", ::getegid())) {}

Descriptor PrivateNetwork::enter() const noexcept {
    // A user namespace, in which we keep our own ids, is what lets anybody make a network.
    const bool entered = ::unshare(CLONE_NEWUSER | CLONE_NEWNET) == 0 &&
                         write_setting("/proc/self/setgroups", "deny") &&
                         write_setting("/proc/self/uid_map", user_map_) &&
                         write_setting("/proc/self/gid_map", group_map_) && raise_loopback();
    return entered ? listen_on_loopback(port_) : Descriptor();
}

} // namespace hexarena
