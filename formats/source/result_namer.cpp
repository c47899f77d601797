#include "formats/source/result_namer.hpp"

#include "formats/text/unicode.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {

ResultNamer::ResultNamer(SourceReader& reader) : reader_(reader) {
    for (const auto& [name, alias] : reader_.options().aliases) {
        alias_spellings_.try_emplace(folded(name), name);
    }
    for (const auto& [name, alias] : reader_.options().aliases) {
        alias_spellings_.try_emplace(folded(alias), alias);
    }
}

void ResultNamer::spell_as_in_aliases(GameRecord& record) {
    const PerSeat<std::string> keys{
        {folded(record.players[Seat::first]), folded(record.players[Seat::second])}};
    for (const Seat seat : both_seats) {
        std::string& name = record.players[seat];
        const auto alike = alias_spellings_.find(keys[seat]);
        if (alike != alias_spellings_.end() && keys[seat] != keys[other(seat)] &&
            alike->second != name && !reader_.options().aliases.contains(normal_name(name))) {
            respelt_.try_emplace(name, alike->second);
            name = alike->second;
        }
    }
}

void ResultNamer::name_programs(GameRecord& record) {
    if (!reader_.options().aliases.empty()) {
        reader_.apply_aliases(record);
    }
    for (const Seat seat : both_seats) {
        std::string& name = record.players[seat];
        const std::string& shown = names_.name_of(name, record.origin.programs[seat]);
        if (shown == name) {
            continue;
        }
        const auto [renaming, is_new] = renamings_.try_emplace({name, shown});
        if (is_new) {
            renaming->second = alias_of_program(shown, record.origin.programs[seat]);
            report_renaming(name, shown, renaming->second);
        }
        name = renaming->second;
    }
}

std::string ResultNamer::alias_of_program(const std::string& shown, const std::string& program) {
    GameRecord record;
    record.players[Seat::first] = name_without_program(shown);
    record.origin.programs[Seat::first] = program;
    reader_.apply_aliases(record);
    return record.origin.programs[Seat::first].empty() ? record.players[Seat::first] : shown;
}

void ResultNamer::report_renaming(const std::string& name, const std::string& shown,
                                  const std::string& rated) {
    if (name_without_program(shown) != name) {
        reader_.report({Severity::warning, "joined-name",
                        "some games of " + in_quotes(name) + " count for " + in_quotes(rated) +
                            ", since the same program played them"});
    }
}

void ResultNamer::settle(ResultSet& results) {
    reader_.report_unused_aliases();
    for (const auto& [spelling, player] : results.settle_names()) {
        respelt_.try_emplace(spelling, results.names()[player]);
    }
    for (const auto& [spelling, name] : respelt_) {
        reader_.report(
            {Severity::warning, "joined-name",
             in_quotes(spelling) + " was taken for another spelling of " + in_quotes(name)});
    }
}

} // namespace hexarena
