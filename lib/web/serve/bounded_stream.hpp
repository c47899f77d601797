#pragma once

// Private to lib/serve.

#include <chrono>
#include <httplib.h>
#include <string>
#include <string_view>

namespace hexarena {

/// A connection as cpp-httplib sees it. The library's own stream limits neither the size of a
/// request nor the time that a slow client may take over all.
class BoundedStream final : public httplib::Stream {
public:
    explicit BoundedStream(int socket) : socket_(socket) {}

    /// Past either limit it fails, and itself sends the client a reply that names the limit.
    ssize_t read(char* bytes, size_t size) override;
    ssize_t write(const char* bytes, size_t size) override;

    /// Ends the reply, and discards what is left of the request so that the reply is not reset.
    void finish();

    // `read` and `write` do all the waiting, and nothing needs an address. The socket is kept from
    // the library, whose older versions refuse a descriptor that is too large for select().
    bool is_readable() const override { return true; }
    void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    socket_t socket() const override { return INVALID_SOCKET; }

    // Which of these override depends on the library's version.
    // NOLINTBEGIN(modernize-use-override,clang-diagnostic-inconsistent-missing-override)
    bool is_writable() const { return true; }
    bool wait_readable() const { return true; }
    bool wait_writable() const { return true; }
    time_t duration() const { return 0; }
    // NOLINTEND(modernize-use-override,clang-diagnostic-inconsistent-missing-override)

private:
    using Clock = std::chrono::steady_clock;

    /// Does without `Deadline`, whose frequent waking, for each stalled reader, would slow engines.
    bool wait_for(short event, Clock::time_point deadline) const;

    /// Sends a whole reply, in place of any that the library writes later.
    void refuse(std::string_view status, std::string_view text);

    int socket_;
    bool has_refused_ = false;
    Clock::time_point request_deadline_ = Clock::now() + std::chrono::seconds(5);
    Clock::time_point reply_deadline_ = Clock::now() + std::chrono::seconds(120);
    std::string request_;
    std::size_t consumed_ = 0;
};

} // namespace hexarena
