// Taking in late and corrected work.

#include "lib/base/core/error.hpp"
#include "lib/event/config/config_file.hpp"
#include "tests/event/intake/intake_box.hpp"

namespace hexarena::test {
namespace {

using enum IntakeChange;

std::map<std::string, IntakeChange> changes_in(const std::vector<IntakeRow>& rows) {
    std::map<std::string, IntakeChange> changes;
    for (const IntakeRow& row : rows) {
        if (row.change != none) {
            changes[row.name] = row.change;
        }
    }
    return changes;
}

TEST(IntakeAgain, KeepsTheLecturersEditsAndSaysWhatChanged) {
    const IntakeBox box;
    box.hand_in("d", {"a/engine.py", "b/engine.py", "c/engine.py", "d/engine.py"});
    box.take("d", "name\na\nb\nc\nd\ne\n");
    box.write("class/submissions/a/engine.py", "mended by the lecturer");
    box.must_run(R"(sed -i -e 's|"games": 10,|"games": 4, // enough, ]|' -e '/"name": "d"/d' \
        -e '/"name": "b"/s|"engine.py"|"mine.py"|' -e '/"name": "c"/s|}|, /* slow, "}" */ "time": 9}|' \
        -e '/"name": "e"/s|$| // ill|' class/class.json)");
    const std::string edited = box.read("class/class.json");
    EXPECT_THAT(changes_in(box.take("d")), IsEmpty());
    EXPECT_EQ(box.read("class/class.json"), edited);

    box.hand_in("late", {"b/new.py", "c/new.py", "e/engine.py", "f/engine.py"});
    const std::vector<IntakeRow> rows = box.take("late");
    EXPECT_THAT(changes_in(rows), ElementsAre(Pair("b", replaced), Pair("c", replaced),
                                              Pair("e", replaced), Pair("f", added)));
    EXPECT_THAT(summary_of(rows), ElementsAre("a||engine.py", "b||mine.py", "c||new.py",
                                              "e||engine.py", "f||engine.py"));
    EXPECT_THAT(rows[1].remarks, ElementsAre("it no longer has engine.py",
                                             EndsWith("the new files show: new.py (python)")));
    EXPECT_THAT(box.read("class/class.json"),
                AllOf(HasSubstr("// enough, ]"), HasSubstr(R"(/* slow, "}" */)"),
                      HasSubstr(R"("time": 9)"), HasSubstr("\"engine.py\"}, // ill\n")));
    EXPECT_THAT(read_config_file(box / "class/class.json").players, SizeIs(3 + 5));
    EXPECT_EQ(box.read("class/submissions/a/engine.py"), "mended by the lecturer");
    EXPECT_EQ(box.read("class/replaced/c.1/engine.py"), box.read("d/c/engine.py"));
}

TEST(IntakeAgain, AnOldDownloadUndoesNoCorrectionUnlessForced) {
    const IntakeBox box;
    box.hand_in("d", {"Student A_11_assignsubmission_file_/engine.py"});
    box.hand_in("mail", {"student-a.py"});
    box.take("d");
    EXPECT_THAT(summary_of(box.take("mail/student-a.py")),
                ElementsAre("Student A|11|student-a.py"));
    const std::vector<IntakeRow> rows = box.take("d");
    EXPECT_THAT(summary_of(rows), ElementsAre("Student A|11|student-a.py"));
    EXPECT_THAT(rows[0].remarks, ElementsAre(HasSubstr("earlier version")));
    EXPECT_THAT(summary_of(box.take("d", IntakeRequest{.is_forced = true})),
                ElementsAre("Student A|11|engine.py"));
}

TEST(IntakeAgain, ALateNamesakeReplacesNobody) {
    const IntakeBox box;
    box.hand_in("d", {"twin_11_90_a.py"});
    box.hand_in("late", {"twin_LATE_12_91_b.py"});
    box.take("d");
    box.write("class/class.db", "");
    EXPECT_THAT(summary_of(box.take("late")), ElementsAre("twin|11|a.py", "twin (12)|12|b.py"));
}

TEST(IntakeAgain, LateWorkGoesToNobodyByAGuess) {
    const IntakeBox box;
    box.hand_in("d", {"Twin 100001/a.py", "li-yang/a.py", "Student A_11_assignsubmission_file/a.py",
                      "Student B_12_assignsubmission_file/a.py"});
    box.take("d", "name,number\nTwin,100001\nTwin,100002\nStudent A,1\nStudent B,2\n");
    box.write("class/class.db", "");
    box.hand_in("late", {"Twin_77_assignsubmission_file/b.py", "yang-li/b.py",
                         "Student B_11_assignsubmission_file/b.py"});
    EXPECT_THAT(
        changes_in(box.take("late")),
        ElementsAre(Pair("Student B", replaced), Pair("Twin (77)", added), Pair("yang-li", added)));
    box.hand_in("week 9", {"li-yang/c.py"});
    EXPECT_THAT(changes_in(box.take("week 9")), ElementsAre(Pair("li-yang", replaced)));
}

TEST(IntakeAgain, AnEarlierAttemptReplacesNoLaterOne) {
    const IntakeBox box;
    box.hand_in("d", {"Hex_u1_attempt_2026-12-02-00-00-00_engine.py"});
    box.hand_in("old", {"Hex_u1_attempt_2026-12-01-00-00-00_engine.py"});
    box.take("d");
    EXPECT_THAT(changes_in(box.take("old")), IsEmpty());
}

TEST(IntakeAgain, AnAbsentStudentKeepsTheEntryUnderACorrectedNumber) {
    const IntakeBox box;
    box.hand_in("d", {"a.py", "z.py"});
    box.take("d", "name,number\nb,1\n");
    box.write("class/class.db", "");
    EXPECT_THAT(changes_in(box.take("d", "name,number\nb,2\n")), ElementsAre(Pair("b", updated)));
}

TEST(IntakeAgain, DropsAnAbsentStudentWhoHasLeftTheList) {
    const IntakeBox box;
    box.hand_in("d", {"a.py", "z.py"});
    box.take("d", "name\na\nz\n");
    const std::string text = box.read("class/class.json");
    box.take("d", "name\na\nb\nc\nz\n");
    EXPECT_THAT(changes_in(box.take("d", "name\na\nz\n")),
                ElementsAre(Pair("b", removed), Pair("c", removed)));
    EXPECT_EQ(box.read("class/class.json"), text);
}

TEST(IntakeAgain, LosesNothingThatItDidNotWrite) {
    const IntakeBox box;
    box.hand_in("d", {"a.py", "z.py"});
    box.write("class/submissions/a/notes.txt", "mine");
    for (const char* text :
         {"my notes", "{}", R"({"engines": [{"for_each": "./submissions/*"}]})"}) {
        box.write("class/class.json", text);
        EXPECT_THROW(box.take("d"), UsageError);
        EXPECT_EQ(box.read("class/class.json"), text);
    }
    box.write("class/class.json", R"({"engines": [/* none yet */]})");
    box.take("d");
    EXPECT_THAT(read_entrants_file(box / "class/class.json").players, SizeIs(2));
    EXPECT_EQ(box.read("class/replaced/a.1/notes.txt"), "mine");

    const std::string text = box.read("class/class.json");
    box.must_run("rm -r class/.hexarena-intake");
    box.take("d");
    EXPECT_EQ(box.read("class/class.json"), text);
}

} // namespace
} // namespace hexarena::test
