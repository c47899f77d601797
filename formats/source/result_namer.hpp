#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

#include "formats/source/source_reader.hpp"
#include "lib/game/record/game_record.hpp"
#include "lib/ratings/lists/program_names.hpp"
#include "lib/ratings/lists/result_set.hpp"

namespace hexarena {

/// Gives players the names under which they are rated, and reports each name that it joins to
/// another. The reader has the aliases, gets the reports, and must outlive it.
class ResultNamer {
public:
    explicit ResultNamer(SourceReader& reader);

    /// For a typed row, before its aliases are applied. An alias is for every spelling of its name
    /// that has no alias of its own, but never turns a game into one against oneself.
    void spell_as_in_aliases(GameRecord& record);

    /// Says who played in all the tournaments. Call it before `name_programs`.
    void use_programs(const std::set<ProgramEntry>& entries) { names_ = ProgramNames(entries); }

    /// For a tournament's game. An alias may be for the name that the record has, or for the one
    /// that a list shows.
    void name_programs(GameRecord& record);

    /// Joins the typed spellings among the results, once all are read.
    void settle(ResultSet& results);

private:
    std::string alias_of_program(const std::string& shown, const std::string& program);
    void report_renaming(const std::string& name, const std::string& shown,
                         const std::string& rated);

    SourceReader& reader_;
    ProgramNames names_;
    /// The name under which a program is rated, by its names in a record and in `names_`.
    std::map<std::pair<std::string, std::string>, std::string> renamings_;
    std::map<std::string, std::string> alias_spellings_; ///< Their names, by their `folded` keys.
    std::map<std::string, std::string> respelt_;         ///< The name that each spelling became.
};

} // namespace hexarena
