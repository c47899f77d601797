// A whole class, from a platform's download to marks and hand-outs.

#include "formats/table/table.hpp"
#include "tests/e2e/hex-tourney/checks.hpp"
#include "tests/support/needs_bubblewrap.hpp"

namespace hexarena::test {
namespace {

using Term = NeedsBubblewrap;

/// The rows of a CSV text by their first field, each by the headings.
std::map<std::string, std::map<std::string, std::string>> sheet_in(const std::string& csv) {
    std::map<std::string, std::map<std::string, std::string>> rows;
    std::vector<std::string> headings;
    std::vector<std::string> fields;
    for (const std::string_view line : split(trim(csv), '\n')) {
        split_csv_row(line, ',', headings.empty() ? headings : fields);
        for (std::size_t column = 0; column < fields.size(); ++column) {
            rows[fields[0]][headings.at(column)] = fields[column];
        }
    }
    return rows;
}

TEST_F(Term, GoesFromADownloadToMarksAndHandoutsInThreeCommands) {
    const char* wish = std::getenv("HEXARENA_CLASS_SIZE");
    const int students = wish == nullptr ? 23 : parse_number<int>(wish).value();
    const Sandbox box;
    box.must_run(fmt::format(
        "python3 {} {}", shell_word(source_dir() / "tests/e2e/course/make_download.py"), students));

    box.must_run("hex-tourney intake download.zip --roster students.csv -o class");
    const std::string marks =
        box.must_run("hex-tourney run class/class.json --games 2 --format csv").out;
    box.must_run("hex-tourney handouts class/class.db -o handouts");

    EXPECT_THAT(marks,
                StartsWith("Number,Player,Mark,rung 0,rung 6,rung 11,Faults,State,Identical to\n"));
    EXPECT_EQ(box.must_run("hex-tourney status class/class.db --format csv").out, marks);
    auto sheet = sheet_in(marks);
    ASSERT_THAT(sheet, SizeIs(students));
    const std::set<std::string> faulty{"crashes", "plays off the board", "exits"};
    const json kinds = json::parse(box.read("kinds.json"));
    for (const auto& [number, value] : kinds.items()) {
        const std::string kind = value;
        auto& row = sheet[number];
        const bool works = is_one_of(
            split_words(kind)[0], {"python", "havana", "manchester", "gtp", "codingame", "twin"});
        SCOPED_TRACE(kind);
        EXPECT_EQ(row["State"], works || faulty.contains(kind) ? "marked" : "cannot start");
        EXPECT_EQ(row["Faults"], faulty.contains(kind) ? "6" : "0");
        EXPECT_EQ(row["Identical to"].empty(), kind != "twin");
        if (kind != "codingame") { // It takes the first empty cell.
            EXPECT_EQ(row["Mark"] != "0.0", works);
        }
    }
    EXPECT_EQ(sheet["07020"]["Mark"], sheet["07022"]["Mark"]);
    EXPECT_THAT(marks, AllOf(HasSubstr(",李 雷,"), HasSubstr(",\"'=SUM(1;2)\","),
                             HasSubstr(",{seed} {path},")));
    EXPECT_EQ(box.must_run("ls handouts | wc -l").out, std::to_string(students) + '\n');
    EXPECT_THAT(box.read("handouts/Student 21/summary.txt"), HasSubstr("nothing was handed in"));
    EXPECT_THAT(box.read("handouts/Student 15/summary.txt"), HasSubstr("no_such_package"));
    EXPECT_THAT(box.read("handouts/Student 16/summary.txt"), HasSubstr("its build"));
    EXPECT_EQ(box.run("grep -rl 'Student 22' handouts/'Student 20'").out, "");
    EXPECT_EQ(box.must_run("find .. -name out.txt -o -name __MACOSX -o -name .DS_Store").out, "");
}

TEST_F(Term, AStudentAloneGetsTheMarkOfTheClass) {
    const Sandbox box;
    const std::string example = shell_word(source_dir() / "examples/course");
    box.must_run(fmt::format("mkdir class; cp {0}/marking.json class/class.json; "
                             "hex-tourney intake {0}/submissions -o class; "
                             "cd {0}/submissions; zip -qr $OLDPWD/mine.zip group2",
                             example));
    const json in_class = json_from(box, "hex-tourney run class/class.json")["standings"][0];
    const json alone =
        json_from(box, "hex-tourney mark " + example + "/marking.json mine.zip --db mine.db");
    EXPECT_EQ(in_class["name"], "group2");
    EXPECT_EQ(alone["mark"], in_class["mark"]);
    const auto moves_of = [&](const std::string& database, const std::string& name) {
        return box
            .must_run(fmt::format("hex-record convert {} --player '{}' --to moves | sort", database,
                                  name))
            .out;
    };
    EXPECT_EQ(count_of(moves_of("mine.db", "Your submission"), "\n"), 12);
    EXPECT_EQ(moves_of("mine.db", "Your submission"), moves_of("class/class.db", "group2"));

    const std::string mark = "hex-tourney mark class/class.json ";
    const Ran faulty = box.run(mark + example + "/submissions/group3");
    EXPECT_THAT(faulty, ExitsWith(1));
    EXPECT_THAT(faulty.out, HasSubstr("Mark: 0.0 of 100"));
    EXPECT_THAT(box.run(mark + example + "/students.csv").err,
                HasSubstr("would get a mark of 0, since no program was found in students.csv"));
}

TEST_F(Term, LateAndCorrectedWorkIsMarkedByTheNextRun) {
    const Sandbox box;
    const std::string example = shell_word(source_dir() / "examples/course");
    box.must_run(
        fmt::format("mkdir class; cp {0}/marking.json class/class.json; cp -r {0}/submissions .; "
                    "hex-tourney intake submissions --roster {0}/students.csv -o class",
                    example));
    const auto marks = [&](const std::string& flags) {
        return sheet_in(box.must_run("hex-tourney run class/class.json --format csv " + flags).out);
    };
    auto before = marks("");
    EXPECT_EQ(before["1004"]["State"], "cannot start");
    EXPECT_EQ(before["1003"]["Mark"], "0.0");

    box.write("notes.txt", "no program");
    box.must_run("hex-tourney intake submissions/group2/engine.py --student 1004 -o class");
    EXPECT_EQ(marks("")["1004"]["Mark"], before["1002"]["Mark"]);
    EXPECT_THAT(box.must_run("hex-tourney intake submissions/group2 --student 'Group 3' -o class; "
                             "hex-tourney intake notes.txt --student group-2 -o class")
                    .err,
                HasSubstr("Next: hex-tourney run class/class.json --replay-changed"));
    EXPECT_THAT(box.run("hex-tourney run class/class.json").err,
                HasSubstr("it can no longer start"));
    auto after = marks("--replay-changed");
    EXPECT_THAT(after, SizeIs(4));
    EXPECT_EQ(after["1003"]["Mark"], before["1002"]["Mark"]);
    EXPECT_EQ(after["1002"]["Mark"], "0.0");
    EXPECT_EQ(after["1001"], before["1001"]);
}

} // namespace
} // namespace hexarena::test
