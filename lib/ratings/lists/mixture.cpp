#include "lib/ratings/lists/mixture.hpp"

#include <string_view>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"

namespace hexarena {

void Mixture::add(const GameRecord& record) {
    boards.insert(record.rules.size);
    for (const std::string& clock : record.origin.clocks.values) {
        if (!clock.empty()) {
            clocks.insert(clock);
        }
    }
}

std::string mixture_note(const Mixture& mixture, Audience audience) {
    std::vector<std::string> boards;
    boards.reserve(mixture.boards.size());
    for (const BoardSize size : mixture.boards) {
        boards.push_back(to_string(size));
    }
    std::vector<std::string> kinds;
    if (boards.size() > 1) {
        kinds.push_back("boards (" + some_of(boards) + ')');
    }
    if (mixture.clocks.size() > 1) {
        kinds.push_back("clocks (" + some_of({mixture.clocks.begin(), mixture.clocks.end()}) + ')');
    }
    const std::string_view hint =
        boards.size() > 1 ? hint_for(audience, "; --board selects one board") : "";
    return kinds.empty() ? ""
                         : fmt::format("These ratings mix games with different {}{}.",
                                       some_of(kinds, " and "), hint);
}

std::string programs_note(const std::vector<std::string>& names, Audience audience) {
    std::set<std::string> shared;
    for (const std::string& name : names) {
        if (const std::string_view plain = name_without_program(name); plain.size() < name.size()) {
            shared.emplace(plain);
        }
    }
    const char* how = audience == Audience::user ? "as NAME@HASH, unless --alias joins them"
                                                 : "with the program's fingerprint after its name";
    return shared.empty()
               ? ""
               : fmt::format("Different programs have played as {}. Each is rated apart, {}.",
                             some_of({shared.begin(), shared.end()}), how);
}

} // namespace hexarena
