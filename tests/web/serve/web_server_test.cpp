#include <algorithm>
#include <chrono>
#include <fcntl.h>
#include <list>
#include <sys/resource.h>
#include <thread>

#include "lib/base/os/host.hpp"
#include "lib/web/serve/web_server.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/web_client.hpp"

namespace hexarena::test {
namespace {

/// Answers `/large` with more than any buffer holds, and every other path with itself.
class EchoServer : public WebServer {
public:
    EchoServer()
        : WebServer("127.0.0.1", 0,
                    [large = text_reply(200, std::string(8 << 20, 'x'))](const std::string& path) {
                        return path == "/large" ? large : text_reply(200, path);
                    }) {
        start();
    }

    std::string ask(const std::string& request) const { return WebClient(url(), request).reply(); }
};

} // namespace

TEST(WebServer, AnswersOnlyToTheNamesOfLoopback) {
    const EchoServer server;
    for (const char* host : {"localhost", "LocalHost:81", "127.0.0.1:8080", "[::1]:80", "[::1]"}) {
        EXPECT_THAT(server.ask(get_request("/a?b", host)), EndsWith("\r\n\r\n/a\n")) << host;
    }
    for (const char* host : {"club.example", "localhost.example", "127.0.0.1.example:80"}) {
        EXPECT_THAT(server.ask(get_request("/a", host)), StartsWith("HTTP/1.1 403")) << host;
    }
    // Recent versions of the library refuse malformed ones themselves.
    for (const char* host : {"", "localhost:80@club.example", "localhost\r\nHost: club.example"}) {
        EXPECT_THAT(server.ask(get_request("/a", host)),
                    AnyOf(StartsWith("HTTP/1.1 403"), StartsWith("HTTP/1.1 400")))
            << host;
    }
}

TEST(WebServer, IsReadOnly) {
    const EchoServer server;
    const auto ask = [&](const std::string& method) {
        return server.ask(method + " /a HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\n\r\n");
    };
    for (const char* method : {"POST", "PUT", "DELETE", "OPTIONS"}) {
        EXPECT_THAT(ask(method), StartsWith("HTTP/1.1 405"));
    }
    EXPECT_THAT(ask("HEAD"), AllOf(StartsWith("HTTP/1.1 200"), EndsWith("\r\n\r\n")));
}

TEST(WebServer, RefusesAnOverlongOrUnfinishedRequestAndSaysWhy) {
    const EchoServer server;
    std::string headers;
    for (int line = 0; line < 40; ++line) {
        headers += "\r\nA: " + std::string(1000, 'x');
    }
    for (const std::string& request :
         {get_request('/' + std::string(100'000, 'x')), get_request("/", "localhost" + headers)}) {
        EXPECT_THAT(server.ask(request),
                    AllOf(StartsWith("HTTP/1.1 431"), EndsWith("at most 16 KB.\n")));
    }
    EXPECT_THAT(server.ask("GET / HTTP/1.1\r\nHost: localhost\r\n"),
                AllOf(StartsWith("HTTP/1.1 408"), EndsWith("within 5 seconds.\n")));
    EXPECT_THAT(server.ask("\x16\x03\x01\r\n"), Not(HasSubstr("200 OK")));
    EXPECT_THAT(server.ask(get_request("/")), StartsWith("HTTP/1.1 200 OK"));
}

TEST(WebServer, EndsARequestThatDripsAndASpareConnection) {
    const EchoServer server;
    const WebClient spare(server.url(), "");
    const WebClient dripping(server.url(), "GET /");
    while (dripping.send("x")) {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    EXPECT_THAT(dripping.reply(), StartsWith("HTTP/1.1 408"));
    EXPECT_EQ(spare.reply(), "");
}

TEST(WebServer, RefusesARequestThatOverflowsTheLibrarysBuffer) {
    EXPECT_THAT(EchoServer().ask(get_request('/' + std::string(200'000, 'x'))),
                AnyOf(StartsWith("HTTP/1.1 414"), StartsWith("HTTP/1.1 431")));
}

TEST(WebServer, AnswersAtALowPriorityAndOnSocketsThatNoProgramInherits) {
    const auto inheritable_descriptors = [] {
        int count = 0;
        for (int descriptor = 0; descriptor < 256; ++descriptor) {
            count += ::fcntl(descriptor, F_GETFD) == 0 ? 1 : 0;
        }
        return count;
    };
    const int before = inheritable_descriptors();
    const int priority = ::getpriority(PRIO_PROCESS, 0);
    WebServer server("127.0.0.1", 0, [&](const std::string& path) {
        EXPECT_EQ(inheritable_descriptors(), before);
        EXPECT_GE(::getpriority(PRIO_PROCESS, 0), std::min(priority + 1, 19));
        return text_reply(200, path);
    });
    server.start();
    EXPECT_THAT(WebClient(server.url(), get_request("/a")).reply(), EndsWith("/a\n"));
}

TEST(WebServer, ARangeDoesNotMultiplyAReply) {
    EXPECT_THAT(EchoServer().ask(get_request("/abc", "localhost\r\nRange: bytes=0-1,0-1,0-9999")),
                EndsWith("\r\n\r\n/abc\n"));
}

TEST(WebServer, StalledReadersKeepNobodyOutAndTheOldestIsDropped) {
    allow_more_descriptors(1300);
    const EchoServer server;
    std::list<WebClient> stalled;
    for (int reader = 0; reader < 600; ++reader) {
        stalled.emplace_back(server.url(), reader % 20 == 0 ? get_request("/large") : "GET /");
    }
    EXPECT_GT(server.ask(get_request("/large")).size(), 8U << 20);
    EXPECT_LT(stalled.front().reply().size(), 8U << 20);
}

TEST(WebServer, RefusesAPortThatIsTaken) {
    const EchoServer first;
    const int port = std::stoi(first.url().substr(first.url().rfind(':') + 1));
    EXPECT_THAT([&] { WebServer("127.0.0.1", port, {}); },
                ThrowsMessage<Error>(HasSubstr("Address already in use")));
}

} // namespace hexarena::test
