#include "formats/games/target.hpp"

#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/indirect.hpp>
#include <range/v3/view/transform.hpp>

#include "formats/games/registry.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {
namespace {

std::vector<std::string> names_of_formats(bool (*test)(const GameFormat&)) {
    const auto formats = game_formats();
    return formats | ranges::views::indirect | ranges::views::filter(test) |
           ranges::views::transform(
               [](const GameFormat& format) { return std::string(format.name); }) |
           ranges::to<std::vector>();
}

/// Whether the record is incomplete because some of its text could not be parsed.
bool is_unparsable(const ParsedGame& game) {
    return game.is_damaged() || game.findings.has(checks::bad_size) ||
           game.findings.has(checks::bad_move) || game.findings.has(checks::bad_value);
}

std::string copy_source_text(const ParsedGame& game, const GameFormat& format) {
    if (format.is_source_of == nullptr || !format.is_source_of(game) ||
        game.findings.has(checks::too_large)) {
        throw Error("a game that cannot be parsed can only be copied to its own format");
    }
    return std::string(trim(game.text)) + '\n';
}

} // namespace

std::vector<std::string> record_format_names() {
    return names_of_formats([](const GameFormat& format) { return format.write != nullptr; });
}

std::string_view name_of(RecordFormat format) {
    return format_of(format).name;
}

const GameFormat& format_of(RecordFormat format) {
    int place = static_cast<int>(format);
    for (const GameFormat* candidate : game_formats()) {
        if (candidate->write != nullptr && place-- == 0) {
            return *candidate;
        }
    }
    throw std::out_of_range("there is no record format with this number");
}

std::optional<RecordFormat> parse_record_format(std::string_view name) {
    return enumerator_named<RecordFormat>(name, record_format_names());
}

std::string Target::extension() const {
    return std::string(format_of(format).extension);
}

RecordParts Target::held_parts() const {
    return format_of(format).parts | (metadata ? format_of(format).metadata_parts : 0);
}

std::string Target::heading() const {
    const auto heading = format_of(format).heading;
    return heading != nullptr ? heading() : "";
}

std::string Target::write(const ParsedGame& game) const {
    const GameFormat& target = format_of(format);
    if (is_unparsable(game)) {
        return copy_source_text(game, target);
    }
    // The same moves without their variant would be a different game.
    const Variant& variant = game.record.rules.variant;
    if (!variant.is_ordinary() &&
        (target.parts & (record_part::moves | record_part::variant)) == record_part::moves) {
        throw Error(
            fmt::format("{} cannot hold the variant \"{}\"", target.name, to_string(variant)));
    }
    return target.write(game, {swap, metadata, follows_empty_game});
}

std::string Target::write_record(const GameRecord& record) const {
    return write({.record = record});
}

void Target::validate() const {
    if (swap == SwapForm::sides && !format_of(format).can_swap_sides) {
        const auto able =
            names_of_formats([](const GameFormat& other) { return other.can_swap_sides; });
        throw UsageError(
            fmt::format("only {} can be written with --swap sides", fmt::join(able, " and ")));
    }
}

} // namespace hexarena
