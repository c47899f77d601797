#include "lib/ratings/lists/mixture.hpp"

#include <string_view>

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

std::string mixture_note(const Mixture& mixture) {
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
    return kinds.empty() ? ""
                         : "These ratings mix games with different " + some_of(kinds, " and ") +
                               (boards.size() > 1 ? "; --board selects one board." : ".");
}

std::string programs_note(const std::vector<std::string>& names) {
    std::set<std::string> shared;
    for (const std::string& name : names) {
        if (const std::string_view plain = name_without_program(name); plain.size() < name.size()) {
            shared.emplace(plain);
        }
    }
    return shared.empty()
               ? ""
               : "Different programs have played as " + some_of({shared.begin(), shared.end()}) +
                     ". Each is rated apart, as NAME@HASH, unless --alias joins them.";
}

} // namespace hexarena
