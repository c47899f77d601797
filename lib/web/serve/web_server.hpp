#pragma once

#include <functional>
#include <memory>
#include <string>

namespace hexarena {

struct WebReply {
    int status = 200;
    std::string type = "text/plain";
    std::shared_ptr<const std::string> body; ///< Shared by all who ask for it at the same time.
    bool never_changes = false;              ///< A browser may keep it.
};

WebReply text_reply(int status, const std::string& text);

/// A read-only web server for many readers, of whom any may stall. Its threads give way to the
/// engines. docs/watching.md states its limits.
class WebServer {
public:
    /// Answers GET or HEAD for a path, on any thread.
    using Handler = std::function<WebReply(const std::string& path)>;

    /// Takes the port, or a free one for 0. Throws `Error` if it cannot. On a loopback address, a
    /// request must name a loopback host, so that no other site can read it through a browser.
    WebServer(const std::string& address, int port, Handler handler);
    WebServer(const WebServer&) = delete;
    WebServer& operator=(const WebServer&) = delete;
    ~WebServer();

    std::string url() const;

    /// Begins to answer, on threads of its own. Until then, connections wait. Throws `Error` if it
    /// cannot.
    void start();

private:
    class Implementation;
    std::unique_ptr<Implementation> implementation_;
};

} // namespace hexarena
