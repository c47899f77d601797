#include <sstream>

#include <gmock/gmock.h>

#include "tools/common/standard_output.hpp"

namespace hexarena {
namespace {

TEST(TableOutput, OnlyCsvSendsItsNotesToTheRemarks) {
    const Table table{{"Name", "Wins"}, {{"ada", 3}}, {"A note."}};
    std::ostringstream text;
    std::ostringstream csv;
    std::ostringstream remarks;
    write_table(table, OutputFormat::text, text, remarks);
    EXPECT_THAT(text.str(), testing::HasSubstr("A note."));
    EXPECT_EQ(remarks.str(), "");
    write_table(table, OutputFormat::csv, csv, remarks);
    EXPECT_EQ(csv.str(), "Name,Wins\nada,3\n");
    EXPECT_THAT(remarks.str(), testing::HasSubstr("A note."));
}

} // namespace
} // namespace hexarena
