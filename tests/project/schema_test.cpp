#include <nlohmann/json.hpp>

#include "lib/base/core/ascii.hpp"
#include "lib/base/os/file.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

using Json = nlohmann::json;

std::filesystem::path schema_file() {
    return source_dir() / "docs/tournament.schema.json";
}

/// What hex-tourney lists as the choices when `settings` holds a word like no other.
std::vector<std::string> choices_offered(const Json& settings) {
    Json config = Json::parse(
        R"({"engines": [{"name": "a", "command": "true"}, {"name": "b", "command": "true"}]})");
    config.merge_patch(settings);
    const Sandbox box;
    box.write("t.json", config.dump());
    const std::string message = box.run("hex-tourney run t.json").err;
    const std::string lead = "the choices are ";
    const std::size_t start = message.find(lead) + lead.size();
    const std::string list = message.substr(start, message.rfind(" [") - start);
    std::vector<std::string> words;
    for (const std::string_view word : split(list, ',')) {
        words.emplace_back(trim(word));
    }
    return words;
}

} // namespace

TEST(Schema, HasExactlyTheKeysAndWordsThatTheToolTakes) {
    const Json schema = Json::parse(read_file(schema_file()));
    const auto engine = [](const std::string& keys) {
        return R"({"engines": [{"name": "a", "command": "x", )" + keys + "}]}";
    };
    const std::string dialect = "/$defs/engine/properties/dialect/anyOf/1";
    const std::map<std::string, std::string> probes{
        {"", R"({"@@@": 1})"},
        {"/properties/format", R"({"format": "@@@"})"},
        {"/properties/pass", R"({"pass": "@@@"})"},
        {"/properties/on_failure", R"({"on_failure": "@@@"})"},
        {"/properties/adjudicate", R"({"adjudicate": "@@@"})"},
        {"/properties/sprt", R"({"format": "sprt", "sprt": {"@@@": 1}})"},
        {"/properties/adaptive", R"({"format": "adaptive", "adaptive": {"@@@": 1}})"},
        {"/properties/executor", R"({"executor": {"kind": "slurm", "@@@": 1}})"},
        {"/$defs/time/anyOf/2", R"({"time": {"@@@": 1}})"},
        {"/$defs/engine", engine(R"("@@@": 1)")},
        {dialect, engine(R"("dialect": {"@@@": 1})")},
        {dialect + "/properties/base", engine(R"("dialect": "@@@")")},
        {dialect + "/properties/grid", engine(R"("dialect": {"grid": "@@@"})")},
        {dialect + "/properties/swap", engine(R"("dialect": {"swap": "@@@"})")},
        {dialect + "/properties/clock", engine(R"("dialect": {"clock": "@@@"})")}};
    for (const auto& [pointer, settings] : probes) {
        const Json& part = schema.at(Json::json_pointer(pointer));
        auto listed = part.value("enum", std::vector<std::string>());
        const Json properties = part.value("properties", Json::object());
        for (const auto& property : properties.items()) {
            listed.push_back(property.key());
        }
        EXPECT_THAT(choices_offered(Json::parse(settings)),
                    testing::UnorderedElementsAreArray(listed))
            << pointer;
    }
}

TEST(Schema, AcceptsEveryExampleAndNotAWrongFile) {
    const Sandbox box;
    const auto validate = [&](const Json& config) {
        box.write("t.json", config.dump());
        return box.run("/usr/bin/python3 -m jsonschema -i t.json " + shell_word(schema_file()));
    };
    int examples = 0;
    for (const auto& entry : std::filesystem::directory_iterator(source_dir() / "examples")) {
        if (entry.path().extension() == ".json") {
            const Ran ran = validate(Json::parse(read_file(entry), nullptr, true, true));
            EXPECT_EQ(ran.status, 0) << entry.path() << ran.err;
            ++examples;
        }
    }
    EXPECT_GE(examples, 4);
    EXPECT_THAT(validate({{"engines", 2}}).err, HasSubstr("is not of type 'array'"));
}

} // namespace hexarena::test
