#include "formats/source/aliases.hpp"

#include <optional>

#include <fmt/format.h>

#include "formats/text/stream.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"

namespace hexarena {

void add_alias(Aliases& aliases, std::string_view text) {
    const std::size_t spaced = text.find(" = ");
    const std::size_t equals = spaced == std::string_view::npos ? text.find('=') : spaced + 1;
    const std::string old_name = normal_name(text.substr(0, equals));
    std::string new_name = normal_name(to_valid_utf8(text.substr(equals + 1)));
    if (equals == std::string_view::npos || old_name.empty() || new_name.empty()) {
        throw UsageError("an alias is written OLD=NEW, not " + in_quotes(text));
    }
    if (const auto further = aliases.find(new_name); further != aliases.end()) {
        new_name = further->second;
    }
    if (new_name == old_name) {
        throw UsageError(fmt::format("the alias {} goes in a circle", in_quotes(text)));
    }
    if (const auto [met, is_new] = aliases.emplace(old_name, new_name); met->second != new_name) {
        throw UsageError(fmt::format("{} cannot be an alias of both {} and {}", in_quotes(old_name),
                                     in_quotes(met->second), in_quotes(new_name)));
    }
    for (auto& [name, alias] : aliases) {
        if (alias == old_name) {
            alias = new_name;
        }
    }
}

void read_aliases(Aliases& aliases, const std::filesystem::path& path) {
    std::string place = "--aliases";
    try {
        ByteStream bytes(std::string_view{read_file(path)});
        TextStream text(bytes);
        while (const std::optional<TextLine> line = text.next_line()) {
            place = fmt::format("{}:{}", path.string(), line->number);
            if (const std::string_view alias = trim(line->text);
                !alias.empty() && alias[0] != '#') {
                add_alias(aliases, alias);
            }
        }
    } catch (const Error& error) {
        throw UsageError(place + ": " + error.what());
    }
}

std::string resolve_alias(const Aliases& aliases, std::string_view name) {
    const std::string spelling = normal_name(name);
    const auto alias = aliases.find(spelling);
    return alias == aliases.end() ? spelling : alias->second;
}

} // namespace hexarena
