#include "lib/web/serve/web_server.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <fcntl.h>
#include <future>
#include <linux/tcp.h>
#include <list>
#include <mutex>
#include <netdb.h>
#include <netinet/in.h>
#include <string_view>
#include <sys/socket.h>
#include <system_error>
#include <thread>
#include <tuple>
#include <utility>

#include <fmt/format.h>
#include <microhttpd.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/os/descriptor.hpp"
#include "lib/base/os/host.hpp"

namespace hexarena {
namespace {

constexpr unsigned most_connections = 512;
constexpr std::size_t longest_request = 16384;
constexpr std::chrono::seconds time_for_request{5};
constexpr std::chrono::seconds time_for_reply{120};
constexpr unsigned seconds_without_progress = 10;
constexpr const char* too_long = "A request may have at most 16 KB.";
constexpr const char* too_slow = "A request must arrive within 5 seconds.";

/// A request that overflows this is refused by the library, in words that do not name our limit.
constexpr std::size_t memory_for_connection = 8 * longest_request;
/// The library also counts the connections that we have ended and that it has yet to close.
constexpr unsigned most_open_sockets = 2 * most_connections;

Descriptor listen_on(const std::string& address, int port) {
    const addrinfo hints{.ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    ::getaddrinfo(address.c_str(), std::to_string(port).c_str(), &hints, &found);
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, ::freeaddrinfo);
    std::string cause = "it is not an address of this machine";
    for (; found != nullptr; found = found->ai_next) {
        Descriptor listener(::socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
        const int yes = 1;
        const int no = 0;
        ::setsockopt(listener.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        ::setsockopt(listener.get(), IPPROTO_IPV6, IPV6_V6ONLY, &no, sizeof no);
        if (listener && ::bind(listener.get(), found->ai_addr, found->ai_addrlen) == 0 &&
            ::listen(listener.get(), SOMAXCONN) == 0) {
            return listener;
        }
        cause = std::generic_category().message(errno);
    }
    throw Error(fmt::format("cannot listen on {}, port {}: {}", address, port, cause));
}

/// The address and the port, as numbers.
std::pair<std::string, std::string> own_end_of(const Descriptor& listener) {
    sockaddr_storage own{};
    socklen_t size = sizeof own;
    auto* generic = reinterpret_cast<sockaddr*>(&own);
    std::array<char, NI_MAXHOST> address{};
    std::array<char, NI_MAXSERV> port{};
    if (::getsockname(listener.get(), generic, &size) != 0 ||
        ::getnameinfo(generic, size, address.data(), address.size(), port.data(), port.size(),
                      NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
        throw_system_error("cannot find the server's address");
    }
    return {address.data(), port.data()};
}

bool is_loopback_address(std::string_view address) {
    const bool is_numeric = address.find_first_not_of("0123456789.") == address.npos;
    return (is_numeric && address.starts_with("127.")) || address == "::1" ||
           address.starts_with("::ffff:127.");
}

/// Whether the request has one `Host` header, and that names the loopback. Any port will do, since
/// a tunnel may change it.
bool names_loopback(MHD_Connection* connection) {
    int hosts = 0;
    const auto count_host = [](void* count, MHD_ValueKind, const char* key, const char*) {
        *static_cast<int*>(count) += equals_ignoring_case(key, "Host") ? 1 : 0;
        return MHD_YES;
    };
    MHD_get_connection_values(connection, MHD_HEADER_KIND, count_host, &hosts);
    const char* header = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host");
    if (hosts != 1 || header == nullptr) {
        return false;
    }
    const std::string host = to_lower(trim(header));
    const std::size_t colon = host.rfind(':');
    const bool has_port =
        colon != host.npos && host.find_first_not_of("0123456789", colon + 1) == host.npos;
    const std::string name = host.substr(0, has_port ? colon : host.npos);
    return name == "localhost" || name == "[::1]" ||
           (name.starts_with("127.") && is_loopback_address(name));
}

/// The body is shared, and not copied for each reader.
MHD_Result queue_reply(MHD_Connection* connection, const WebReply& reply) {
    using Body = std::shared_ptr<const std::string>;
    const std::string type = reply.type + "; charset=utf-8";
    auto* body = new Body(reply.body);
    MHD_Response* response = MHD_create_response_from_buffer_with_free_callback_cls(
        reply.body->size(), const_cast<char*>(reply.body->data()),
        [](void* held) { delete static_cast<Body*>(held); }, body);
    if (response == nullptr) {
        delete body;
        return MHD_NO;
    }
    MHD_add_response_header(response, "Connection", "close");
    MHD_add_response_header(response, "Content-Type", type.c_str());
    MHD_add_response_header(response, "Cache-Control",
                            reply.never_changes ? "max-age=86400, immutable" : "no-store");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    if (reply.status == MHD_HTTP_METHOD_NOT_ALLOWED) {
        MHD_add_response_header(response, "Allow", "GET, HEAD");
    }
    const MHD_Result result = MHD_queue_response(connection, reply.status, response);
    MHD_destroy_response(response);
    return result;
}

/// The library can reply only to a request whose headers are complete.
void send_refusal(int socket, unsigned status, std::string_view text) {
    const std::string reply =
        fmt::format("HTTP/1.1 {} {}\r\nConnection: close\r\nContent-Type: "
                    "text/plain\r\nContent-Length: {}\r\n\r\n{}\n",
                    status, MHD_get_reason_phrase_for(status), text.size() + 1, text);
    ::send(socket, reply.data(), reply.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
}

std::size_t bytes_received_on(int socket) {
    tcp_info counts{};
    socklen_t size = sizeof counts;
    ::getsockopt(socket, IPPROTO_TCP, TCP_INFO, &counts, &size);
    return counts.tcpi_bytes_received;
}

int socket_of(MHD_Connection* connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

} // namespace

/// The connections that are open, for the limits that the library lacks: it times only silence, so
/// that a client who drips bytes could stay for ever, and when it is full it refuses the newest
/// connection. A socket is only ever shut down here; the library closes it after `remove`.
class OpenConnections {
public:
    /// The oldest goes, so that stalled readers cannot keep others out.
    void add(int socket) {
        const std::scoped_lock lock(mutex_);
        if (open_.size() == most_connections) {
            ::shutdown(open_.front().socket, SHUT_RDWR);
            open_.pop_front();
        }
        open_.push_back({socket});
    }

    void remove(int socket) {
        const std::scoped_lock lock(mutex_);
        open_.remove_if([&](const Connection& one) { return one.socket == socket; });
    }

    void note_request(int socket) {
        const std::scoped_lock lock(mutex_);
        if (const auto one = std::ranges::find(open_, socket, &Connection::socket);
            one != open_.end()) {
            one->has_request = true;
        }
    }

    /// Ends connections as they pass a limit, until a stop is requested.
    void enforce_deadlines(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        std::condition_variable_any sleeper;
        while (!sleeper.wait_for(lock, stop, std::chrono::milliseconds(250),
                                 [&] { return stop.stop_requested(); })) {
            open_.remove_if(end_if_beyond_limits);
        }
    }

private:
    struct Connection {
        int socket = -1;
        std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
        bool has_request = false;
    };

    static bool end_if_beyond_limits(const Connection& one) {
        const auto age = std::chrono::steady_clock::now() - one.start;
        if (!one.has_request) {
            const std::size_t received = bytes_received_on(one.socket);
            if (received > longest_request) {
                send_refusal(one.socket, MHD_HTTP_REQUEST_HEADER_FIELDS_TOO_LARGE, too_long);
            } else if (age < time_for_request) {
                return false;
            } else if (received > 0) { // A browser expects nothing on its spare connections.
                send_refusal(one.socket, MHD_HTTP_REQUEST_TIMEOUT, too_slow);
            }
        } else if (age < time_for_reply) {
            return false;
        }
        ::shutdown(one.socket, SHUT_RDWR);
        return true;
    }

    std::mutex mutex_;
    std::list<Connection> open_; ///< The oldest first.
};

WebReply text_reply(int status, const std::string& text) {
    return {.status = status, .body = std::make_shared<const std::string>(text + '\n')};
}

class WebServer::Implementation {
public:
    Implementation(const std::string& address, int port, Handler handler)
        : handler_(std::move(handler)), listener_(listen_on(address, port)) {
        std::tie(address_, port_) = own_end_of(listener_);
        allow_more_descriptors(most_open_sockets + 16);
    }

    std::string url() const {
        if (address_ == "0.0.0.0" || address_ == "::") {
            return fmt::format("http://{}:{}/", host_name(), port_);
        }
        return fmt::format("http://{}:{}/",
                           address_.find(':') == address_.npos ? address_ : '[' + address_ + ']',
                           port_);
    }

    void start() {
        std::promise<bool> started;
        std::future<bool> has_started = started.get_future();
        // The library's threads take their priority from the one that starts them.
        thread_ =
            std::jthread([this, started = std::move(started)](const std::stop_token& stop) mutable {
                lower_thread_priority();
                MHD_Daemon* daemon = start_daemon();
                started.set_value(daemon != nullptr);
                if (daemon != nullptr) {
                    connections_.enforce_deadlines(stop);
                    MHD_stop_daemon(daemon);
                }
            });
        if (!has_started.get()) {
            throw Error("cannot start the web server");
        }
    }

private:
    /// Each connection has a thread, so that an answer that takes long holds up no other. The
    /// library closes the listener that it is given, so it gets a copy.
    MHD_Daemon* start_daemon() {
        const int listener = ::fcntl(listener_.get(), F_DUPFD_CLOEXEC, 0);
        if (listener < 0) {
            return nullptr;
        }
        const unsigned mode =
            MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC;
        return MHD_start_daemon(
            mode, 0, nullptr, nullptr, on_request, this, MHD_OPTION_LISTEN_SOCKET, listener,
            MHD_OPTION_NOTIFY_CONNECTION, on_connection, this, MHD_OPTION_CONNECTION_LIMIT,
            most_open_sockets, MHD_OPTION_CONNECTION_TIMEOUT, seconds_without_progress,
            MHD_OPTION_CONNECTION_MEMORY_LIMIT, memory_for_connection, MHD_OPTION_END);
    }

    static void on_connection(void* self, MHD_Connection* connection, void** /*context*/,
                              MHD_ConnectionNotificationCode event) {
        OpenConnections& open = static_cast<Implementation*>(self)->connections_;
        try {
            event == MHD_CONNECTION_NOTIFY_STARTED ? open.add(socket_of(connection))
                                                   : open.remove(socket_of(connection));
        } catch (const std::bad_alloc&) {
            ::shutdown(socket_of(connection), SHUT_RDWR);
        }
    }

    /// It is called once the headers have arrived. No body is ever read.
    static MHD_Result on_request(void* self, MHD_Connection* connection, const char* path,
                                 const char* method, const char* /*version*/, const char* /*body*/,
                                 std::size_t* /*body_size*/, void** /*context*/) {
        auto& server = *static_cast<Implementation*>(self);
        try {
            server.connections_.note_request(socket_of(connection));
            return queue_reply(connection, server.reply_to(connection, method, path));
        } catch (const std::exception&) {
            return MHD_NO; // Only that reader suffers.
        }
    }

    WebReply reply_to(MHD_Connection* connection, std::string_view method,
                      const std::string& path) const {
        if (MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)
                ->header_size > longest_request) {
            return text_reply(431, too_long);
        }
        if (is_loopback_address(address_) && !names_loopback(connection)) {
            return text_reply(403, "This server answers only as localhost; --bind lets others in.");
        }
        if (method != "GET" && method != "HEAD") {
            return text_reply(405, "This server is read-only.");
        }
        return handler_(path);
    }

    Handler handler_;
    Descriptor listener_;
    std::string address_;
    std::string port_;
    OpenConnections connections_;
    std::jthread thread_;
};

WebServer::WebServer(const std::string& address, int port, Handler handler)
    : implementation_(std::make_unique<Implementation>(address, port, std::move(handler))) {}

WebServer::~WebServer() = default;

std::string WebServer::url() const {
    return implementation_->url();
}

void WebServer::start() {
    implementation_->start();
}

} // namespace hexarena
