#include "lib/web/serve/web_server.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <httplib.h>
#include <list>
#include <mutex>
#include <netdb.h>
#include <sys/socket.h>
#include <system_error>
#include <thread>
#include <unistd.h>
#include <utility>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/os/descriptor.hpp"
#include "lib/base/os/host.hpp"
#include "lib/web/serve/bounded_stream.hpp"

namespace hexarena {
namespace {

constexpr std::size_t most_connections = 512;

bool is_loopback_address(std::string_view address) {
    const bool is_numeric = address.find_first_not_of("0123456789.") == address.npos;
    return (is_numeric && address.starts_with("127.")) || address == "::1" ||
           address.starts_with("::ffff:127.");
}

/// Any port will do, since a tunnel may change it.
bool names_loopback(const std::string& host_header) {
    const std::string host = to_lower(host_header);
    const std::size_t colon = host.rfind(':');
    const bool has_port =
        colon != host.npos && host.find_first_not_of("0123456789", colon + 1) == host.npos;
    const std::string name = host.substr(0, has_port ? colon : host.npos);
    return name == "localhost" || name == "[::1]" ||
           (name.starts_with("127.") && is_loopback_address(name));
}

} // namespace

struct WebConnection {
    std::mutex mutex; ///< Keeps the socket from being closed while it is shut down.
    Descriptor socket;
    std::atomic<bool> is_done = false;
    std::jthread thread;

    explicit WebConnection(int number) : socket(number) {}
    WebConnection(const WebConnection&) = delete;
    WebConnection& operator=(const WebConnection&) = delete;
    ~WebConnection() {
        const std::scoped_lock lock(mutex);
        ::shutdown(socket.get(), SHUT_RDWR);
    }

    /// Only closing the socket tells a client that is still sending to stop.
    void close() {
        const std::scoped_lock lock(mutex);
        socket.close();
        is_done = true;
    }
};

WebReply text_reply(int status, const std::string& text) {
    return {.status = status, .body = std::make_shared<const std::string>(text + '\n')};
}

class WebServer::Implementation final : public httplib::Server {
public:
    Implementation(const std::string& address, int port, WebServer::Handler handler)
        : handler_(std::move(handler)) {
        // Its one worker only gives each connection a thread.
        new_task_queue = [] { return new httplib::ThreadPool(1); };
        set_tcp_nodelay(true);
        // The default also lets a second server share the port.
        set_socket_options([](socket_t socket) {
            const int yes = 1;
            ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        });
        set_pre_routing_handler(
            [this](const httplib::Request& request, httplib::Response& response) {
                send(reply_to(request), response);
                return HandlerResponse::Handled;
            });
        errno = 0;
        if (port == 0 ? bind_to_any_port(address) < 0 : !bind_to_port(address, port)) {
            throw Error(fmt::format("cannot listen on {}, port {}: {}", address, port,
                                    errno == EADDRINUSE || errno == EACCES || errno == EADDRNOTAVAIL
                                        ? std::generic_category().message(errno)
                                        : "it is not an address of this machine"));
        }
        listener_ = Descriptor(::dup(svr_sock_));
        ::listen(listener_.get(), SOMAXCONN); // The library's queue holds five connections.
        read_own_address();
        allow_more_descriptors(most_connections + 16);
    }

    Implementation(const Implementation&) = delete;
    Implementation& operator=(const Implementation&) = delete;

    ~Implementation() override {
        // Unlike stop(), this also works before the library has begun to accept.
        ::shutdown(listener_.get(), SHUT_RDWR);
        if (!accepting_.joinable()) {
            ::close(svr_sock_);
        }
        accepting_ = {};
        connections_.clear();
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
        accepting_ = std::jthread([this] {
            lower_thread_priority();
            listen_after_bind();
        });
    }

private:
    void read_own_address() {
        sockaddr_storage own{};
        socklen_t size = sizeof own;
        auto* generic = reinterpret_cast<sockaddr*>(&own);
        std::array<char, NI_MAXHOST> address{};
        std::array<char, NI_MAXSERV> port{};
        if (::getsockname(listener_.get(), generic, &size) != 0 ||
            ::getnameinfo(generic, size, address.data(), address.size(), port.data(), port.size(),
                          NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
            throw_system_error("cannot find the server's address");
        }
        address_ = address.data();
        port_ = port.data();
    }

    bool process_and_close_socket(socket_t socket) override {
        connections_.remove_if(
            [](const WebConnection& connection) { return connection.is_done.load(); });
        // The oldest goes, so that stalled readers cannot keep others out.
        if (connections_.size() == most_connections) {
            connections_.pop_front();
        }
        WebConnection& connection = connections_.emplace_back(socket);
        try {
            connection.thread = std::jthread([this, &connection] {
                answer(connection.socket.get());
                connection.close();
            });
        } catch (const std::system_error&) {
            connections_.pop_back();
        }
        return true;
    }

    /// A template, so that only the call that this version of the library has is compiled.
    template <typename Self>
    static void process_one_request(Self& self, httplib::Stream& stream) {
        bool is_closed = false;
        const auto ignore_ranges = [](httplib::Request& request) { request.ranges.clear(); };
        if constexpr (requires { self.process_request(stream, true, is_closed, ignore_ranges); }) {
            self.process_request(stream, true, is_closed, ignore_ranges);
        } else {
            self.process_request(stream, "", 0, "", 0, true, is_closed, ignore_ranges);
        }
    }

    void answer(int socket) {
        try {
            BoundedStream stream(socket);
            process_one_request(*this, stream);
            stream.finish();
        } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): only that reader suffers
        }
        ::shutdown(socket, SHUT_RDWR);
    }

    WebReply reply_to(const httplib::Request& request) const {
        if (is_loopback_address(address_) && (request.get_header_value_count("Host") != 1 ||
                                              !names_loopback(request.get_header_value("Host")))) {
            return text_reply(403, "This server answers only as localhost; --bind lets others in.");
        }
        if (request.method != "GET" && request.method != "HEAD") {
            return text_reply(405, "This server is read-only.");
        }
        return handler_(request.path);
    }

    static void send(const WebReply& reply, httplib::Response& response) {
        response.status = reply.status;
        response.set_header("Cache-Control",
                            reply.never_changes ? "max-age=86400, immutable" : "no-store");
        response.set_header("X-Content-Type-Options", "nosniff");
        if (reply.status == 405) {
            response.set_header("Allow", "GET, HEAD");
        }
        // A provider's content is neither copied nor compressed for each reader.
        response.set_content_provider(
            reply.body->size(), reply.type + "; charset=utf-8",
            [body = reply.body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
                return sink.write(body->data() + offset, length);
            });
    }

    WebServer::Handler handler_;
    Descriptor listener_;
    std::string address_;
    std::string port_;
    std::list<WebConnection> connections_;
    std::jthread accepting_;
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
