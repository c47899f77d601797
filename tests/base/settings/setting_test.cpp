#include <gmock/gmock.h>

#include "lib/base/settings/setting.hpp"

namespace hexarena::test {

TEST(Settings, AreReadStoredLoadedAndDescribedFromOneRow) {
    int count = 0;
    const Settings table{
        {.key = "count", .description = "How many", .value = as_whole(count, 1), .stored = true}};
    read_settings(ConfigNode::parse(R"({"count": 3})", "t.json"), table);
    EXPECT_EQ(stored_facts(table), (Facts{{"count", "3"}}));
    load_settings(StoredJson::parse(R"({"count": 5})"), table);
    EXPECT_EQ(count, 5);
    EXPECT_THROW(load_settings(StoredJson::parse(R"({"count": -5})"), table), Error);
    EXPECT_THAT(object_schema(table),
                testing::HasSubstr(R"("description": "How many", "type": "integer")"));
    EXPECT_THAT([&] { as_object(table).read(ConfigNode::parse("{\n\"cuont\": 3}", "t.json")); },
                testing::ThrowsMessage<PlacedUsageError>(
                    testing::ContainsRegex("t.json:2:1.*did you mean")));
}

TEST(Placeholders, AreReplacedInOnePass) {
    EXPECT_EQ(replaced("{a} {b} {c}", marks_for({{"a", "{b}"}, {"b", "2"}})), "{b} 2 {c}");
}

} // namespace hexarena::test
