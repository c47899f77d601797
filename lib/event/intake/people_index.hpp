#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// The runs of letters and digits in a name, in lower case and without accents.
std::vector<std::string> words_of_name(std::string_view name);

/// Whether one of those words has five digits or more.
bool is_student_number(std::string_view word);

/// Finds people under any spelling of their names: `Ada Lovelace`, `LOVELACE, Ada`, `ada-lovelace`
/// and `lovelaceada` are one.
class PeopleIndex {
public:
    void add(std::string_view name, std::size_t person);
    std::set<std::size_t> find(std::string_view name) const;

private:
    using People = std::map<std::string, std::set<std::size_t>>;

    People as_written_;  ///< By the letters of the name.
    People in_any_turn_; ///< The same, starting from each of its words.
};

} // namespace hexarena
