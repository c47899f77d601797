#include "lib/base/process/private_network.hpp"

#include <cstdint>
#include <fcntl.h>
#include <net/if.h>
#include <netinet/in.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <fmt/format.h>

namespace hexarena {
namespace {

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
