#include "lib/base/core/error.hpp"
#include "tests/event/intake/intake_box.hpp"

namespace hexarena::test {
namespace {

TEST(Downloads, OfMoodleComeWithFoldersOrWithout) {
    const IntakeBox box;
    box.hand_in("d/COURSE-Hex-17", {"Student A_11_assignsubmission_file_/engine.py",
                                    "Student B_12_assignsubmission_file/x/my_bot.py",
                                    "Student C_13_assignsubmission_file_my_engine.py"});
    box.write("d/COURSE-Hex-17/Student C_13_assignsubmission_onlinetext_onlinetext.html", "");
    box.must_run("cd d; zip -qr ../inner.zip .; cd ..; tar -czf d.tar.gz inner.zip");
    EXPECT_THAT(summary_of(box.take("d.tar.gz")),
                ElementsAre("Student A|11|engine.py", "Student B|12|my_bot.py",
                            "Student C|13|my_engine.py"));
}

TEST(Downloads, OfCanvasGetTheirFilesNamesBack) {
    const IntakeBox box;
    box.hand_in("d", {"astudent_101_8000_engine.py", "astudent_101_9001_engine-1.py",
                      "bstudent_LATE_102_9003_v_2_3_bot.py", "anon_Xy3zQ_9004_engine.py"});
    box.write("d/astudent_101_9002_helper-2.py", "");
    box.write("d/cstudent_103_text.html", "");
    const std::vector<IntakeRow> rows = box.take("d");
    EXPECT_THAT(summary_of(rows), ElementsAre("Xy3zQ|Xy3zQ|engine.py", "astudent|101|engine.py",
                                              "bstudent|102|v_2_3_bot.py",
                                              "cstudent|103|no program was found in text.html"));
    EXPECT_THAT(rows[2].remarks, ElementsAre("late"));
    EXPECT_TRUE(exists(box / "class/submissions/astudent/helper.py"));
    EXPECT_THAT(box.read("class/submissions/astudent/engine.py"), HasSubstr("_9001_"));
}

TEST(Downloads, OfBlackboardGiveTheLastAttemptUnderTheReceiptsNames) {
    const IntakeBox box;
    const std::string last = "Hex_1_a_b7_attempt_2026-11-02-09-00-00";
    box.hand_in("d", {"Hex_1_a_b7_attempt_2026-10-30-23-59-01_old.py", last + "_my20bot.py",
                      "Hex_1_c9_Versuch_2026-10-30-10-00-00_engine.py"});
    box.write("d/" + last + ".txt", "Name: Student A (a_b7)\r\nAssignment: Hex_1\r\n\r\nFiles:\r\n"
                                    "\tOriginal filename: ../my bot.py\r\n\tFilename: " +
                                        last + "_my20bot.py\r\n");
    EXPECT_THAT(summary_of(box.take("d")),
                ElementsAre("c9|c9|engine.py", "Student A|a_b7|'my bot.py'"));
    EXPECT_EQ(box.must_run("ls class/submissions/student-a").out, "my bot.py\n");
}

TEST(Downloads, OfNoPlatformAreToldFromASingleSubmission) {
    for (const auto& [files, names] : std::vector<std::pair<std::string, std::vector<std::string>>>{
             {"repos/v1.2/engine.py repos/v1.3/src/engine.py repos/README.md", {"v1.2", "v1.3"}},
             {"repos/a/engine.py repos/b/report.pdf repos/clone.sh repos/c/e.py", {"a", "b", "c"}},
             {"repos/a.py repos/b.py", {"a", "b"}},
             {"repos/a/e.py repos/b/e.py repos/Makefile", {"a", "b"}},
             {"repos/a_10_2_x/e.py repos/b_2026_1_x.py repos/c_2026_2_x.py",
              {"a_10_2_x", "b_2026_1_x", "c_2026_2_x"}},
             {"repos/a/hex/engine.py", {"a"}},
             {"repos/a/src/engine.py repos/a/tests/engine.py", {"a"}},
             {"repos/a.py", {"a"}}}) {
        const IntakeBox box;
        box.write("agent", python_agent);
        box.must_run("for f in " + files +
                     "; do mkdir -p ${f%/*}; [[ $f == *.py ]] && cp agent $f || touch $f; done");
        std::vector<std::string> found;
        std::ranges::transform(box.take("repos"), std::back_inserter(found), &IntakeRow::name);
        EXPECT_EQ(found, names) << files;
    }
}

TEST(Downloads, NeverWriteOutsideTheirFolderOrBringALink) {
    const IntakeBox box;
    box.hand_in("d", {"a/engine.py"});
    box.write("secret/key", "secret");
    box.write("make.py", R"(
import io, os, tarfile
with tarfile.open("d/b.tar", "w") as tar:
    link = tarfile.TarInfo("door")
    link.type, link.linkname = tarfile.SYMTYPE, os.path.abspath("secret")
    tar.addfile(link)
    for name in ["door/new", "../" * 5 + "new", "a/" + "../" * 6 + "new", os.path.abspath("new")]:
        tar.addfile(tarfile.TarInfo(name), io.BytesIO())
    tar.add("d/a/engine.py", "engine.py")
)");
    box.must_run("python3 make.py; ln -s ../../secret d/a/door; mkfifo d/a/pipe; mkdir d/a/.git; "
                 "touch d/a/.git/config");
    const std::vector<IntakeRow> rows = box.take("d");
    EXPECT_THAT(summary_of(rows), ElementsAre("a||engine.py", "b||engine.py"));
    EXPECT_THAT(rows[1].remarks, ElementsAre(HasSubstr("door, ../")));
    EXPECT_EQ(box.must_run("find .. -name new -not -path '*/class/submissions/b/*'; "
                           "find class -type l -o -name key -o -name .git")
                  .out,
              "");
}

TEST(Downloads, ABombOrADamagedFileCostsOnlyItsSender) {
    const IntakeBox box;
    box.hand_in("d", {"a/engine.py"});
    box.write("d/c.py", python_agent + "# MARK\n");
    box.must_run("head -c 300M /dev/zero | zstd -q > d/b.zst; cd d; zip -qr0 ../d.zip .; "
                 "sed -i s/MARK/MORK/ ../d.zip");
    EXPECT_THAT(summary_of(box.take("d.zip")),
                ElementsAre("a||engine.py", HasSubstr("b||b.zst cannot be unpacked"),
                            AllOf(StartsWith("c||"), HasSubstr("checksum"))));
    EXPECT_LT(std::stoi(box.must_run("du -sk class").out), 1000);
}

TEST(Downloads, AnArchiveThatAProgramMayReadStaysPacked) {
    const IntakeBox box;
    box.hand_in("a", {"engine.py", "old.py"});
    box.must_run(
        "mkdir d; cd a; zip -qm model.zip old.py; cmake -E tar cf ../d/a.7z --format=7zip *; "
        "zip -q ../d/b engine.py; mv ../d/b.zip ../d/b");
    EXPECT_THAT(summary_of(box.take("d")), ElementsAre("a||engine.py", "b||engine.py"));
    EXPECT_EQ(box.must_run("ls class/submissions/a").out, "engine.py\nmodel.zip\n");
}

TEST(Downloads, AHelperBesideAnArchiveDoesNotHideTheWork) {
    const IntakeBox box;
    box.hand_in("d/A_1_assignsubmission_file", {"mine.py", "test_opponent.py"});
    box.write("d/B_2_assignsubmission_file/run.sh", "true\r\nexec hex-engine\r\n");
    box.must_run("cd d/A*; zip -qm code.zip mine.py");
    EXPECT_THAT(summary_of(box.take("d")), ElementsAre("A|1|mine.py", "B|2|bash run.sh"));
    EXPECT_EQ(box.read("class/submissions/b/run.sh"), "true\nexec hex-engine\n");
}

TEST(Downloads, OneThatCannotBeReadChangesNothing) {
    const IntakeBox box;
    box.write("d.zip", "<html>Please log in</html>");
    EXPECT_THAT([&] { box.take("d.zip"); },
                ThrowsMessage<Error>(EndsWith("d.zip: it is not an archive")));
    EXPECT_FALSE(exists(box / "class/class.json"));
    EXPECT_THROW(box.take("class"), UsageError);
}

} // namespace
} // namespace hexarena::test
