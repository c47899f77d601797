// tools/setup.sh, the search for libraries, the check of the portable archive, and installing.

#include "lib/base/core/version.hpp"
#include "lib/base/os/file.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

/// A copy of the sources, on a machine that lacks some programs.
class SetUpScript : public testing::Test {
protected:
    SetUpScript() {
        box_.must_run("tar -c -C " + shell_word(source_dir()) +
                      " --exclude node_modules CMakeLists.txt CMakePresets.json README.md docs"
                      " examples formats lib tools | tar -x");
        // A target that costs nothing to build stands for the tools.
        box_.must_run("echo 'add_custom_target(probe COMMAND touch built)' >>CMakeLists.txt");
        box_.must_run(R"(mkdir programs; IFS=:; for folder in $PATH; do
            cp -sn "$folder"/* programs 2>/dev/null; done; rm -f programs/{apt-get,dpkg*,sudo})");
    }

    void remove_programs(const std::string& names) const {
        box_.must_run("cd programs && rm -f " + names);
    }

    void fake_program(const std::string& name, const std::string& script) const {
        remove_programs(name);
        permissions(box_.write("programs/" + name, "#!/bin/sh\n" + script + "\n"),
                    std::filesystem::perms::owner_all);
    }

    /// Imitates a Debian that lacks one package. What apt-get is asked goes to the file `asked`.
    void fake_debian() const {
        fake_program("dpkg-query", R"(test "$4" = libfmt-dev || printf installed)");
        fake_program("apt-get", R"(echo "$*" >>asked)");
        fake_program("sudo", R"(exec "$@")");
    }

    Ran set_up(const std::string& variables = "") const {
        return box_.run("PATH=$PWD/programs " + variables + " tools/setup.sh probe");
    }

    bool has_built() const { return exists(box_ / "build/built"); }

    const Sandbox box_;
};

/// An unpacked archive with one program, linked to imitations of glibc and of a bundled library.
class PortableCheck : public testing::Test {
protected:
    PortableCheck() {
        box_.write("library.cpp", "int old_one() { return 1; }\nint new_one() { return 2; }\n");
        box_.must_run("mkdir -p root/bin root/lib/hexarena");
        make_library("libc.so.6", "GLIBC_2.28", "GLIBC_2.29");
        make_library("root/lib/hexarena/libown.so", "OWN_1", "OWN_2");
    }

    void make_library(const std::string& path, const std::string& old_version,
                      const std::string& new_version) const {
        box_.write("versions",
                   old_version + " { *old_one*; };\n" + new_version + " { *new_one*; };\n");
        link("library.cpp", "--version-script=versions -rpath '$ORIGIN' -o " + path + " -soname " +
                                std::filesystem::path(path).filename().string());
    }

    void make_program(const std::string& function, const std::string& library,
                      const std::string& search_path = "$ORIGIN/../lib/hexarena") const {
        box_.write("tool.cpp", "int " + function + "();\nint run() { return " + function + "(); }");
        link("tool.cpp", library + " -o root/bin/tool -rpath '" + search_path + "'");
    }

    Ran check() const {
        return box_.run(shell_word(source_dir() / "tools/conda/check-portable.sh") + " root");
    }

    void expect_refusal(const std::string& reason) const {
        const Ran ran = check();
        EXPECT_EQ(ran.status, 1);
        EXPECT_THAT(ran.err, HasSubstr("bin/tool: error: " + reason));
    }

    const Sandbox box_;

private:
    // The linker is run directly, since conda's compiler adds a search path of its own.
    void link(const std::string& source, const std::string& options) const {
        box_.must_run("${CXX:-c++} -c -fPIC -o object.o " + source +
                      " && ${LD:-ld} -shared object.o " + options);
    }
};

TEST_F(SetUpScript, InstallsWhatDebianLacksAndBuilds) {
    fake_debian();
    const Ran ran = set_up("CONDA_BUILD_SYSROOT=");
    EXPECT_THAT(ran.err, HasSubstr("Installing: libfmt-dev\n"));
    EXPECT_THAT(box_.read("asked"), ContainsRegex("install .* libfmt-dev\n"));
    EXPECT_TRUE(has_built()) << ran.err;
}

TEST_F(SetUpScript, InstallsNothingForCondasCompiler) {
    fake_debian();
    const Ran ran = set_up("CONDA_BUILD_SYSROOT=${CONDA_BUILD_SYSROOT:-/}");
    EXPECT_FALSE(exists(box_ / "asked"));
    EXPECT_TRUE(has_built()) << ran.err;
}

TEST_F(SetUpScript, WithoutAptGetOrNinjaItBuildsWithMake) {
    remove_programs("ninja");
    const Ran ran = set_up();
    EXPECT_EQ(ran.status, 0) << ran.err;
    EXPECT_TRUE(exists(box_ / "build/Makefile"));
    EXPECT_TRUE(has_built());
}

TEST_F(SetUpScript, WithoutAptGetItNamesEveryMissingProgram) {
    remove_programs("ninja make c++ g++ clang++");
    fake_program("cmake", "echo cmake version 3.9.6");
    const Ran ran = set_up("CXX=");
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.err, ContainsRegex("CMake 3.* or newer .found 3.9.6.\n"
                                       "  a C.. compiler.*\n  ninja or make\n"));
    EXPECT_FALSE(exists(box_ / "build"));
}

TEST_F(SetUpScript, WithoutAptGetItNamesEveryLibraryThatIsMissingOrTooOld) {
    box_.write("old/CLI11Config.cmake", "set(CLI11_VERSION 1.9)\n");
    box_.write("machine.cmake", "set(CMAKE_DISABLE_FIND_PACKAGE_fmt ON)\n"
                                "set(CMAKE_DISABLE_FIND_PACKAGE_Eigen3 ON)\n");
    const Ran ran = set_up("CMAKE_TOOLCHAIN_FILE=$PWD/machine.cmake CLI11_ROOT=$PWD/old");
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.err, ContainsRegex("fmt [0-9.]+ or newer\n"
                                       " +CLI11 [0-9.]+ or newer .found 1.9.\n"
                                       " +Eigen3 [0-9.]+ or newer\n\n"));
    EXPECT_FALSE(has_built());

    // As if they had now been installed; the old CLI11 is still there, but no longer named.
    box_.write("machine.cmake", "");
    const Ran again = set_up();
    EXPECT_TRUE(has_built()) << again.err;
}

TEST_F(SetUpScript, ChangesToTheCompilerThatCxxNames) {
    ASSERT_EQ(set_up().status, 0);
    fake_program("other-c++", "touch " + shell_word(box_ / "used") + "; exec " +
                                  box_.must_run("printf %s \"${CXX:-c++}\"").out + " \"$@\"");
    const Ran ran = set_up("CXX=other-c++");
    EXPECT_EQ(ran.status, 0) << ran.err;
    EXPECT_TRUE(exists(box_ / "used"));
}

TEST_F(SetUpScript, PlainCMakeKeepsAPackagersOptimisation) {
    const auto levels = [&](const std::string& variables, const std::string& options) {
        return box_
            .must_run(variables + " cmake --fresh -B build " + options + R"( >log &&
            grep -o ' -O[^ ]*' build/compile_commands.json | sort -u)")
            .out;
    };
    EXPECT_EQ(levels("CXXFLAGS=-Os", ""), " -Os\n");
    EXPECT_EQ(levels("CXXFLAGS=", "-DCMAKE_CXX_FLAGS_RELEASE=-O1"), " -O1\n");
}

TEST(Dependencies, AreVisibleToAParentProjectAndMayBeFoundTwice) {
    const Sandbox box;
    box.write("inner/CMakeLists.txt", "include(${FILE})\ninclude(${FILE})\n");
    box.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
        project(Parent CXX)
        add_subdirectory(inner)
        foreach(target fmt::fmt PkgConfig::utf8proc SQLiteCpp Eigen3::Eigen CLI11::CLI11)
            if(TARGET ${target})
                message(STATUS "sees ${target}")
            endif()
        endforeach()
        find_package(fmt REQUIRED)
        include(${FILE}))");
    const Ran ran = box.run("cmake -B build -DFILE=" +
                            shell_word(source_dir() / "tools/cmake/dependencies.cmake"));
    EXPECT_EQ(ran.status, 0) << ran.err;
    EXPECT_THAT(ran.out,
                HasSubstr("sees fmt::fmt\n-- sees PkgConfig::utf8proc\n-- sees SQLiteCpp\n"));
    EXPECT_THAT(ran.out, Not(ContainsRegex("Eigen|CLI11")));
}

TEST_F(PortableCheck, AcceptsOldGlibcAndBundledLibraries) {
    make_program("old_one", "libc.so.6");
    const Ran ran = check();
    EXPECT_EQ(ran.status, 0) << ran.err;
    EXPECT_THAT(ran.out, ContainsRegex("bin/tool +GLIBC_2.28\n"));
    make_program("new_one", "root/lib/hexarena/libown.so");
    EXPECT_EQ(check().status, 0);
}

TEST_F(PortableCheck, RefusesANewerGlibc) {
    make_program("new_one", "libc.so.6");
    expect_refusal("needs GLIBC_2.29");
}

TEST_F(PortableCheck, RefusesALibraryOutsideTheArchive) {
    make_library("libother.so", "OTHER_1", "OTHER_2");
    make_program("old_one", "libother.so");
    expect_refusal("needs libother.so");
}

TEST_F(PortableCheck, RefusesABundledLibraryThatIsTooOld) {
    make_program("new_one", "root/lib/hexarena/libown.so");
    make_library("root/lib/hexarena/libown.so", "OWN_0", "OWN_1");
    expect_refusal("needs OWN_2");
}

TEST_F(PortableCheck, RefusesAFixedSearchPath) {
    make_program("old_one", "root/lib/hexarena/libown.so", box_ / "root/lib/hexarena");
    expect_refusal("its library search path");
}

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
    EXPECT_THAT(packed.out, AllOf(HasSubstr("libsqlite3"), HasSubstr("libarchive")));

    const Ran ran = box.run(R"(set -e; PATH=$PWD/root/usr/bin:/usr/bin:/bin
        hex-tourney run root/usr/share/doc/hexarena/examples/ladder.json --games 2 --db t.db --report r.html >&2
        grep -q greedy r.html; hex-record --version
        gzip -dcf root/usr/share/man/man1/hex-tourney.1* | grep -c 'replay\\-changed'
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

} // namespace
} // namespace hexarena::test
