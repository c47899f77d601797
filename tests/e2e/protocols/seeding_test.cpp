#include "tests/e2e/protocols/fakes.hpp"

namespace hexarena::test {
namespace {

/// Writes a line to `drawn` for each source of chance. `torch` is an imitation beside it.
constexpr const char* drawing_agent = R"py(
import importlib.util, os, random
importlib.util.find_spec("torch")
import numpy, torch

def note(name, value):
    with open("drawn", "a") as file:
        print(name, value, file=file)

note("random", random.random())
note("numpy", numpy.random.rand())
note("torch", torch.seed)
note("own", random.Random().random())
note("own", random.Random().random())
note("default_rng", numpy.random.default_rng().random())
random.seed()
note("reseeded", random.random())
for _ in range(2):
    if os.fork() == 0:
        note("worker", random.random())
        note("worker's", numpy.random.default_rng().random())
        os._exit(0)
    os.wait()
assert random.Random(1).random() == 0.13436424411240122
with open("hash", "w") as file:
    print(hash("hex"), file=file)
def choose_move(position): return position.empty_cells[0]
)py";

struct Draws {
    std::vector<std::string> lines;
    std::string hash;
};

Draws draws_with(int seed, const std::string& more = "") {
    const League league(
        fmt::format(R"("board": 2, "games": 1, "seed": {})", seed),
        {entry("agent", fake_python() + " agent.py", R"("protocol": "python")" + more),
         fake("other")});
    league.write("agent.py", drawing_agent);
    league.write("torch.py", "def manual_seed(value):\n    global seed\n    seed = value\n");
    league.must_run(League::command);
    const std::string text = league.read("drawn");
    const std::vector<std::string_view> lines = split(trim(text), '\n');
    return {{lines.begin(), lines.end()}, league.read("hash")};
}

TEST(Seeding, EveryUsualSourceOfChanceFollowsTheSeedAndNoTwoAgree) {
    const Draws draws = draws_with(1);
    const Draws again = draws_with(1);
    EXPECT_EQ(draws.lines, again.lines);
    EXPECT_EQ(draws.hash, again.hash);
    ASSERT_GE(draws.lines.size(), 11U);
    const Draws other = draws_with(2);
    for (const std::string& line : draws.lines) {
        EXPECT_EQ(std::ranges::count(draws.lines, line), 1) << line;
        EXPECT_THAT(other.lines, Not(testing::Contains(line)));
    }
}

TEST(Seeding, AnEntryMayChooseItsOwnOrderOfSets) {
    EXPECT_NE(draws_with(1, R"(, "environment": {"PYTHONHASHSEED": "7"})").hash,
              draws_with(1).hash);
}

} // namespace
} // namespace hexarena::test
