// The documented interface, as a programmer meets it: installed, and from outside the checkout.

#include "lib/base/os/file.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

/// Installs the library, and builds targets of a project on it into the sandbox's folder `made`.
Ran build_outside(const Sandbox& box, const std::string& project, const std::string& targets,
                  const std::string& options = "") {
    return box.run("cmake --install " + shell_word(binary_dir()) +
                   " --prefix \"$PWD/prefix\" --component library >&2 && " HEXARENA_COMPILER
                   " cmake -G Ninja -S " +
                   shell_word(source_dir() / project) +
                   " -B made -DCMAKE_PREFIX_PATH=\"$PWD/prefix\" " + options +
                   " >&2 && cmake --build made --parallel 2 --target " + targets + " >&2");
}

} // namespace

TEST(Install, AProgramBuildsOnTheInstalledLibrary) {
    const Sandbox box;
    const Ran built = build_outside(box, "examples/library", "swap-rate rate-games play-match");
    ASSERT_EQ(built.status, 0) << built.err;

    const Ran ran = box.run("made/swap-rate -", "a1 swap\nb2 c3\n");
    EXPECT_EQ(ran.out, "1 of 2 games were swapped\n") << ran.err;

    const Ran rated =
        box.run("made/rate-games -",
                "first,second,winner\nbo,ada,ada\nada,bo,ada\nada,bo,bo\nbo,ada,ada\n");
    EXPECT_THAT(rated.out, MatchesRegex("ada [0-9]+ \\(-?[0-9]+ to [0-9]+\\)\nbo -[0-9]+ .*"));

    // c3 wins for Black on 5x5, and a1 loses.
    const Ran played = box.run("made/play-match hex-engine --level random");
    EXPECT_THAT(played.out, MatchesRegex("a1 [^\n]*\na1 [^\n]*: solver wins\nc3 [^\n]*: solver "
                                         "wins\n.*6 games \\(3 opening pairs\\), 2 players.*"))
        << played.err;
}

TEST(Library, AProgramForSgfLinksNoSqliteAndNoProcessControl) {
    const Sandbox box;
    // Without this option the linker would hide a library that is named and not used.
    const Ran built = build_outside(box, "examples/library", "to-sgf swap-rate",
                                    "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--no-as-needed");
    ASSERT_EQ(built.status, 0) << built.err;

    box.write("games.sgf", "(;GM[11]SZ[3]PB[ada];B[a1];W[b2])(;GM[11]SZ[3];B[a1];W[a1])");
    const Ran ran = box.run("made/to-sgf games.sgf");
    EXPECT_THAT(ran.out, AllOf(HasSubstr("PB[ada]"), HasSubstr("W[b2]"), Not(HasSubstr("W[a1]"))));
    EXPECT_THAT(ran.err, AllOf(HasSubstr("games.sgf:1:"), HasSubstr("[occupied]")));
    EXPECT_EQ(ran.status, 1);

    const auto linked_into = [&](const std::string& program) {
        return box
            .run("{ readelf -d " + program + "; nm -C " + program +
                 "; } | grep -v __interceptor | grep -oiE "
                 "'sqlite|libarchive|libcrypto| U "
                 "(v?fork|posix_spawn|exec[lv]|waitp?id|kill)|hexarena::(Process|GuardedChild)' | "
                 "sort -u")
            .out;
    };
    EXPECT_EQ(linked_into("made/to-sgf"), "");
    EXPECT_THAT(linked_into("made/swap-rate"), HasSubstr("sqlite"));
}

TEST(Library, EachHeaderCompilesAloneAndAllFitIntoASharedLibrary) {
    const Ran built = build_outside(Sandbox(), "tests/project/outside/plugin", "all");
    EXPECT_EQ(built.status, 0) << built.err;
}

TEST(Library, TheManualDescribesEveryHeader) {
    const std::string page = read_file(source_dir() / "docs/library.md");
    int headers = 0;
    for (const auto& entry : std::filesystem::directory_iterator(source_dir() / "lib/interface")) {
        if (entry.path().extension() == ".hpp") {
            EXPECT_THAT(page, HasSubstr("| `" + entry.path().filename().string() + "` |"));
            ++headers;
        }
    }
    EXPECT_THAT(headers, AllOf(testing::Gt(5), testing::Le(30)));
}

} // namespace hexarena::test
