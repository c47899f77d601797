#include <gmock/gmock.h>

#include "lib/base/core/version.hpp"
#include "lib/base/os/file.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {

TEST(Install, TheMainJobRunsFromTheDebianPackageAlone) {
    if (read_file(binary_dir() / "CPackConfig.cmake").find("CPACK_GENERATOR \"DEB\"") ==
        std::string::npos) {
        GTEST_SKIP() << "this build makes no Debian packages";
    }
    const Sandbox box;
    const Ran packed =
        box.run("cpack --config " + shell_word(binary_dir() / "CPackConfig.cmake") +
                " -D CPACK_COMPONENTS_ALL=tools >&2 && dpkg-deb -x hexarena_*.deb root && "
                "dpkg-deb -f hexarena_*.deb Depends");
    ASSERT_EQ(packed.status, 0) << packed.err;
    EXPECT_THAT(packed.out,
                testing::AllOf(testing::HasSubstr("libsqlite3"), testing::HasSubstr("libarchive")));

    const Ran ran = box.run(R"(set -e; PATH=$PWD/root/usr/bin:/usr/bin:/bin
        hex-tourney run root/usr/share/doc/hexarena/examples/ladder.json --games 2 --db t.db --report r.html >&2
        grep -q greedy r.html; hex-record --version
        gzip -dcf root/usr/share/man/man1/hex-tourney.1* | grep -c 'accept\\-changes'
        source root/usr/share/bash-completion/completions/hex-tourney
        COMP_WORDS=(hex-tourney run --conc) COMP_CWORD=2; _hex-tourney; echo "${COMPREPLY[@]}"
        COMP_WORDS=(hex-tourney stat) COMP_CWORD=1; _hex-tourney; echo "${COMPREPLY[@]}")");
    EXPECT_EQ(ran.out, "hex-record " + std::string(version()) + "\n1\n--concurrency\nstatus\n")
        << ran.err;
}

TEST(Install, EveryHelpShowsExamples) {
    const Ran ran =
        Sandbox().run(R"(for tool in hex-analyze hex-engine hex-rate hex-record hex-tourney; do
        for command in '' $($tool --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\) .*/\1/p'); do
            $tool $command --help | sed -n '/^Examples:/,$p' | grep -q "$tool $command" && echo ok || echo "$tool $command" >&2
        done; done)");
    EXPECT_EQ(ran.err, "");
    EXPECT_GT(ran.out.size(), 20 * std::string("ok\n").size());
}

} // namespace hexarena::test
