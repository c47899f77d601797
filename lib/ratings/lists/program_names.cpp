#include "lib/ratings/lists/program_names.hpp"

#include <algorithm>

#include "lib/game/record/origin.hpp"

namespace hexarena {

ProgramNames::ProgramNames(const std::set<ProgramEntry>& entries) {
    std::map<std::string, std::set<std::string>> programs_by_name;
    std::map<std::string, std::set<std::string>> names_by_program;
    std::set<std::pair<std::string, std::string>> entered;
    std::set<std::string> entered_twice;
    for (const auto& [tournament, name, program] : entries) {
        if (!program.empty()) {
            programs_by_name[name].insert(program);
            names_by_program[program].insert(name);
            if (!entered.emplace(tournament, program).second) {
                entered_twice.insert(program);
            }
        }
    }
    const auto is_shared = [&](const std::string& name) {
        return programs_by_name.at(name).size() > 1;
    };
    for (const auto& [program, names] : names_by_program) {
        const auto own = std::ranges::find_if_not(names, is_shared);
        const std::string joined =
            own != names.end() ? *own : name_with_program(*names.begin(), program);
        for (const std::string& name : names) {
            if (is_shared(name)) {
                names_[{name, program}] =
                    entered_twice.contains(program) ? name_with_program(name, program) : joined;
            }
        }
    }
}

const std::string& ProgramNames::name_of(const std::string& name,
                                         const std::string& program) const {
    const auto found = names_.empty() ? names_.end() : names_.find({name, program});
    return found == names_.end() ? name : found->second;
}

} // namespace hexarena
