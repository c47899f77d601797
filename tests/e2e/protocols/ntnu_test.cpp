#include <netinet/in.h>
#include <sys/socket.h>

#include "lib/base/process/bubblewrap.hpp"
#include "tests/e2e/protocols/fakes.hpp"

namespace hexarena::test {
namespace {

/// An entrant's copy of a base class, which connects as the course's two do.
constexpr const char* copied_base = R"(
import os, socket, ssl
ADDRESS = ("127.0.0.1", int(os.environ["SERVER_PORT"]))
class Base:
    def __init__(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.load_verify_locations("server.crt")
        context.check_hostname = False
        self.link = context.wrap_socket(socket.socket())
    def connect_to_server(self): self.link.connect(ADDRESS)
    def run(self): socket.create_connection(ADDRESS)
    def get_profile(self): socket.socket().connect_ex(ADDRESS)
    def handle_series_start(self, unique_id, series_id, players, games, sizes): self.size, = sizes
    def handle_game_start(self, start_player): pass
    def first_empty(self, state): return divmod(state.index(0) - 1, self.size)
)";

constexpr const char* client_of_copy = R"(
from net.renamed import *
class Client(Base):
    def handle_get_action(self, state): return self.first_empty(state)
)";

constexpr const char* client_of_stand_in = R"(
from ActorClient import ActorClient
class Client(ActorClient):
    def handle_get_action(self, state): return self.get_random_action(state)
)";

/// A submission, and a server on the loopback that its copy of the base class would call.
class NtnuServer : public testing::Test {
protected:
    /// `wrapper` begins the command.
    Ran check(const std::string& source, const std::string& wrapper = "") const {
        sockaddr_in address{};
        socklen_t size = sizeof address;
        ::getsockname(listener_.get(), reinterpret_cast<sockaddr*>(&address), &size);
        box_.write("net/renamed.py", copied_base);
        box_.write("play.py", source);
        return box_.run(fmt::format("SERVER_PORT={} {} {} play.py", ntohs(address.sin_port),
                                    wrapper, fake_python()));
    }

    bool was_called() const {
        return static_cast<bool>(Descriptor(::accept(listener_.get(), nullptr, nullptr)));
    }

    void expect_no_call_from_python(const std::string& wrapper) const {
        const std::string client = client_of_copy;
        for (const std::string& source :
             {client + "Client().run()", client + "Client().connect_to_server()",
              client + "if __name__ == '__main__': Client().run()",
              client + "try: Client().run()\nexcept: del Client",
              client + "try: Client().get_profile()\nexcept OSError: pass",
              copied_base + std::string("    handle_get_action = first_empty\nBase().run()")}) {
            const Ran ran = check(source, wrapper + checker);
            EXPECT_THAT(ran, ExitsWith(0)) << source << ran.out;
            EXPECT_FALSE(was_called()) << source;
        }
        const Ran ran = check(client + "Client.first_empty = lambda self, _: self.get_profile()",
                              wrapper + checker);
        EXPECT_THAT(ran.out, HasSubstr("may not use the network"));
        EXPECT_FALSE(was_called());
    }

    static constexpr const char* checker = "hex-tourney check --board 2 --protocol ntnu";

private:
    Sandbox box_;
    Descriptor listener_ = listen_on_loopback(0);
};

TEST_F(NtnuServer, IsCalledByAClientThatIsRunByItself) {
    check(client_of_copy + std::string("Client.run(None)"));
    EXPECT_TRUE(was_called());
}

TEST_F(NtnuServer, IsNeverCalledByAnAgent) {
    expect_no_call_from_python("");
}

TEST_F(NtnuServer, IsNeverCalledWhereUserNamespacesAreForbidden) {
    // The limit is that of the new namespace alone.
    const std::string forbidding =
        R"(unshare -r sh -c 'echo 0 > /proc/sys/user/max_user_namespaces && exec "$@"' sh )";
    if (Sandbox().run(forbidding + "true").status != 0) {
        GTEST_SKIP() << "user namespaces cannot be made, so the other test covers this";
    }
    expect_no_call_from_python(forbidding);
}

TEST_F(NtnuServer, IsNotCalledByAProgramThatAnAgentStarts) {
    if (Sandbox().run("unshare -rn true").status != 0) {
        GTEST_SKIP() << "user namespaces cannot be made";
    }
    const Ran ran = check(client_of_copy + std::string(R"(
import subprocess, sys
helper = [sys.executable, "-c", 'from net.renamed import Base; Base.run(None)']
assert b"ConnectionRefusedError" in subprocess.run(helper, capture_output=True).stderr
)"),
                          checker);
    EXPECT_THAT(ran, ExitsWith(0)) << ran.out;
    EXPECT_FALSE(was_called());
}

Ran check_client(const std::string& source, const std::string& flags = "") {
    const Sandbox box;
    box.write("play.py", source);
    return box.run(fmt::format("hex-tourney check --board 3 --protocol ntnu {} {} play.py", flags,
                               fake_python()));
}

TEST(Ntnu, AClientThatItsFileDoesNotStartIsMadeIfItNeedsOnlyALogin) {
    const std::string client = client_of_stand_in;
    EXPECT_THAT(check_client(client + "    def __init__(self, auth, qualify): pass"), ExitsWith(0));
    EXPECT_THAT(check_client(client + "    def __init__(self, auth, net): pass").out,
                HasSubstr("Client cannot be made without its net"));
}

TEST(Ntnu, AMainBlockThatFailsIsAFaultUnlessEntryLeavesItOut) {
    const std::string source =
        client_of_stand_in + std::string("if __name__ == '__main__': input('Which model? ')");
    EXPECT_THAT(check_client(source).out, HasSubstr("raised EOFError"));
    EXPECT_THAT(check_client(source, "--entry Client"), ExitsWith(0));
}

TEST(Ntnu, AClientInASubfolderFindsFilesFromThereAndFromTheRoot) {
    const Sandbox box;
    for (const char* file : {"config.py", "top.txt", "part 2/game.py", "part 2/settings.txt",
                             "part 2/oht/near.py", "part 2/oht/net.txt"}) {
        box.write(file, "");
    }
    box.write("part 2/oht/play.py", R"(
import config, game, near
from . import near
from oht.BasicClientActorAbs import BasicClientActorAbs
for path in ("top.txt", "part 2/oht/net.txt", "net.txt", "../settings.txt"): open(path)
class Client(BasicClientActorAbs):
    def handle_get_action(self, state): return self.pick_random_free_cell(state, 3)
)");
    const Ran ran = box.run("hex-tourney check --board 3 --protocol ntnu " + fake_python() +
                            " 'part 2/oht/play.py'");
    EXPECT_THAT(ran, ExitsWith(0)) << ran.out;
}

} // namespace
} // namespace hexarena::test
