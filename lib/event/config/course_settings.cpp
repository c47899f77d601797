// The keys of an entry that give it a part in a course. No job and no identity holds them.

#include <optional>
#include <string>

#include "lib/base/core/ascii.hpp"
#include "lib/base/settings/setting.hpp"
#include "lib/event/config/engine_settings.hpp"

namespace hexarena {
namespace {

double read_weight(const ConfigNode& node) {
    constexpr double heaviest = 1e6;
    if (node.number() < 0 || node.number() > heaviest) {
        node.fail("must be a number from 0 to 1,000,000");
    }
    return node.number();
}

double read_threshold(const ConfigNode& node) {
    const std::string text = node.as_written();
    const bool is_percentage = text.ends_with('%');
    const auto number = parse_number<double>(trim(text.substr(0, text.size() - is_percentage)));
    const double share = number.value_or(-1) / (is_percentage ? 100 : 1);
    if (!(share > 0 && share <= 1)) {
        node.fail(R"(must be a share of the games, written as 0.75 or "75%")");
    }
    return share;
}

Reference& reference_for(const ConfigNode& node, CourseRole& role) {
    if (!role.reference) {
        node.fail(R"(applies only to an entry with "reference": true)", "inapplicable-key");
    }
    return *role.reference;
}

} // namespace

Settings course_settings(PlayerConfig& player) {
    CourseRole& role = player.course;
    return {
        {.key = "reference",
         .description =
             "Makes it one of the staff's engines, which each student of a marking plays",
         .value = {R"("type": "boolean")",
                   [&role](const ConfigNode& node) {
                       role.reference = node.flag() ? std::optional(Reference()) : std::nullopt;
                   }}},
        {.key = "weight",
         .description = "How much the games against this reference count for in a mark",
         .value = {R"("type": "number", "minimum": 0)",
                   [&role](const ConfigNode& node) {
                       reference_for(node, role).weight = read_weight(node);
                   }}},
        {.key = "threshold",
         .description = "The share of wins that earns this reference's weight; fewer earn nothing",
         .value = {R"("type": ["number", "string"])",
                   [&role](const ConfigNode& node) {
                       reference_for(node, role).threshold = read_threshold(node);
                   }}},
        {.key = "number",
         .description = "A student's number, for the sheet of marks",
         .value = {R"("type": ["string", "integer"])",
                   [&role](const ConfigNode& node) { role.number = node.as_written(); }}},
        {.key = "cannot_start",
         .description = "In place of a command: why this entrant has no program",
         .value = {text_schema,
                   [&player](const ConfigNode& node) {
                       player.failure = trim(node.text());
                       if (player.failure.empty()) {
                           node.fail("must give the reason");
                       }
                   }}},
        // `read_players` reads these three, because they decide which entries there are.
        {.key = "submission",
         .description = "The file or folder that was handed in, which is confined by default",
         .value = {text_schema}},
        {.key = "override",
         .description = "The name or path of a match of for_each, which gets this entry's keys",
         .value = {text_schema}},
        {.key = "exclude",
         .description = "The names or paths of matches of for_each that are left out",
         .value = {any_of_schema({text_schema, texts_schema})}},
    };
}

Settings entry_settings(PlayerConfig& player) {
    Settings settings = engine_settings(player);
    std::ranges::move(course_settings(player), std::back_inserter(settings));
    return settings;
}

} // namespace hexarena
