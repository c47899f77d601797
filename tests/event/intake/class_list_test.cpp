#include "lib/base/core/error.hpp"
#include "tests/event/intake/intake_box.hpp"

namespace hexarena::test {
namespace {

using testing::UnorderedElementsAre;

TEST(ClassLists, AreReadAsTheyAreSaved) {
    for (const char* list :
         {"name,number\nZoé Example,007\nStudent B,8\n",
          "\xef\xbb\xbfStudent\r\n\r\nSTUDENT NO.;Surname;First "
          "name;;\r\n007;Example;Zoé;;\r\n;;;;\r\n8;B;Student\r\n",
          "ID\tFull name\tNote\n007\tZo\xe9 Example\t\"two\nlines\"\n8.0\t Student B \n",
          "Student,ID,SIS User ID\n    Points Possible,,\nZoé Example,11,007\nStudent "
          "B,12,8\n\"Student, Test\",99,\n",
          "Identifier,Full name,ID number\nParticipant 11,Zoé Example,007\nParticipant 12,Student "
          "B,8\n"}) {
        const IntakeBox box;
        box.hand_in("d", {"examplezoe_11_90_engine.py"});
        EXPECT_THAT(summary_of(box.take("d", list)),
                    ElementsAre("Zoé Example|007|engine.py", "Student B|8|nothing was handed in"))
            << list;
    }
}

TEST(ClassLists, GetBackTheNumbersThatASpreadsheetFormatted) {
    const IntakeBox box;
    box.hand_in("d", {"a.py", "b.py"});
    EXPECT_THAT(
        summary_of(box.take("d", "name;number\n-;-\na;1.001.234\nb;1,001235E+06\nc;1 001 236\n"
                                 "d;12e4\nTotal;3003705\n")),
        ElementsAre("a|1001234|a.py", "b|1001235|b.py", StartsWith("c|1001236|"),
                    StartsWith("d|12e4|")));
}

TEST(ClassLists, ThatAreUnclearAreRefusedWithTheLine) {
    for (const auto& [list, message] : std::map<std::string, std::string>{
             {"A,1\nB,2\n", "has no header"},
             {"name,number\nA,1\nB,01\n", R"(:3: "B" has the number of "A")"},
             {"name,number\nA,1.23E+11\n", ":2: a spreadsheet has rounded"},
             {"name,number\nB, A,1\n", ":2: the row has more fields"},
             {"name,number\n\"A,1\nB,2\n", ":2: a quotation mark"},
             {"PK\3\4", "save the list as CSV"}}) {
        const IntakeBox box;
        box.hand_in("d", {"a.py"});
        EXPECT_THAT(([&, &text = list] { box.take("d", text); }),
                    ThrowsMessage<UsageError>(HasSubstr(message)));
    }
}

TEST(ClassLists, GiveNobodyAnothersNumber) {
    const IntakeBox box;
    box.hand_in("d", {"Student A_2_assignsubmission_file_a.py", "Twin_3_assignsubmission_file_b.py",
                      "Twin_4_assignsubmission_file_c.py", "Guest_5_assignsubmission_file_d.py"});
    const std::vector<IntakeRow> rows =
        box.take("d", "name,number\nStudent A,1\nStudent B,2\nTwin,31\nTwin,32\n");
    EXPECT_THAT(summary_of(rows),
                ElementsAre("Guest|5|d.py", "Student A|1|a.py", "Twin (3)|3|b.py",
                            "Twin (4)|4|c.py", "Student B|2|nothing was handed in",
                            "Twin (31)|31|nothing was handed in",
                            "Twin (32)|32|nothing was handed in"));
    EXPECT_THAT(rows[0].remarks, ElementsAre("not in the class list"));
    EXPECT_THAT(rows[2].remarks, ElementsAre(HasSubstr("not told apart")));

    box.must_run(
        R"(sed -i 's/"number": "3"/"number": 32/; s/"number": "4"/"number": "31"/' class/class.json)");
    box.take("d");
    EXPECT_THAT(summary_of(box.take("d")),
                UnorderedElementsAre("Guest|5|d.py", "Student A|1|a.py", "Twin (32)|32|b.py",
                                     "Twin (31)|31|c.py", "Student B|2|nothing was handed in"));
}

TEST(ClassLists, JoinRepositoriesByTheirUsersAndNotByTheirTails) {
    const IntakeBox box;
    box.hand_in("d", {"hex-26-a-user/e.py", "hex-26-jo-lee/e.py", "hex-26-x-lee/e.py",
                      "s1234567_hex/e.py"});
    EXPECT_THAT(
        summary_of(box.take("d", "name,student id,github_username\nA,1,a-user\nB,S1234567,\n"
                                 "Sam Lee,3,lee\nJo Lee,4,\n")),
        ElementsAre("A|1|e.py", "Jo Lee|4|e.py", "hex-26-x-lee||e.py", "B|S1234567|e.py",
                    "Sam Lee|3|nothing was handed in"));
    box.hand_in("mail", {"f.py"});
    EXPECT_EQ(summary_of(box.take("mail/f.py", IntakeRequest{.student = "a-user"}))[0], "A|1|f.py");
}

TEST(ClassLists, JoinGroupsAndNamesThatAreWrittenOtherwise) {
    const IntakeBox box;
    box.hand_in("d", {"Group_3/e.py", "Jürgen Müller_77_assignsubmission_file/e.py",
                      "twin-a-8/e.py", "Student X_9_assignsubmission_file/e.py",
                      "Some One_10_assignsubmission_file/e.py"});
    EXPECT_THAT(
        summary_of(
            box.take("d", "No,Name,Surname,Reg No,Group\n1,C,C,5,3\n2,D,D,6,3\n"
                          "3,Juergen Otto,Mueller,1,\n4,Twin,A,7,\n5,Twin,A,8,\n6,Other,Person,9,\n"
                          "7,Anne,One,10,\nTotal: 7,\n")),
        ElementsAre("Group_3|5 6|e.py", "Juergen Otto Mueller|1|e.py", "Anne One|10|e.py",
                    "Student X|9|e.py", "Twin A (8)|8|e.py", "Twin A (7)|7|nothing was handed in",
                    "Other Person|9|nothing was handed in"));
    box.hand_in("mail", {"f.py"});
    EXPECT_EQ(summary_of(box.take("mail/f.py", IntakeRequest{.student = "6"}))[0],
              "Group_3|5 6|f.py");
}

} // namespace
} // namespace hexarena::test
