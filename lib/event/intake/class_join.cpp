#include "lib/event/intake/class_join.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/settings/placeholders.hpp"
#include "lib/event/intake/people_index.hpp"

namespace hexarena {
namespace {

using ListRows = std::set<std::size_t>;

ListRows in_both(const ListRows& some, const ListRows& others) {
    ListRows both;
    std::ranges::set_intersection(some, others, std::inserter(both, both.end()));
    return both;
}

/// `Mueller` and `Müller` give the same.
std::set<std::string> loose_words(const std::string& name) {
    std::set<std::string> words;
    for (const std::string& word : words_of_name(name)) {
        words.insert(replaced(word, {{"ae", "a"}, {"oe", "o"}, {"ue", "u"}}));
    }
    return words;
}

class ListJoin {
public:
    ListJoin(const std::vector<Claimant>& claimants, const std::vector<ListedStudent>& list)
        : claimants_(claimants), list_(list), matches_(claimants.size()), is_taken_(list.size()) {
        for (std::size_t row = 0; row < list.size(); ++row) {
            names_.add(list[row].name, row);
            for (const char* label : {"", "group ", "team "}) {
                groups_.add(list[row].group.empty() ? "" : label + list[row].group, row);
            }
            for (const std::string& id : list[row].ids) {
                ids_[id].insert(row);
            }
            for (const std::string& word : words_.emplace_back(loose_words(list[row].name))) {
                by_word_[word].insert(row);
            }
        }
    }

    /// From the surest evidence to the weakest.
    std::vector<ListMatch> run() && {
        give_rows([&](const Claimant& one) { return with_id(one.given_number); });
        give_rows([&](const Claimant& one) { return by_name_and_id(one); });
        give_rows([&](const Claimant& one) {
            return one.sender.platform == "blackboard" ? by_id(one) : ListRows();
        });
        // A namesake's row that is left over may belong to one who has handed in nothing.
        give_rows([&](const Claimant& one) {
            return by_name(one).size() == 1 ? by_name(one) : ListRows();
        });
        give_groups();
        give_rows(
            [&](const Claimant& one) { return by_name(one).empty() ? by_id(one) : ListRows(); });
        give_rows(
            [&](const Claimant& one) { return by_name(one).empty() ? by_words(one) : ListRows(); });
        for (std::size_t index = 0; index < claimants_.size(); ++index) {
            note_doubt(claimants_[index], matches_[index]);
        }
        return std::move(matches_);
    }

private:
    ListRows with_id(const std::string& id) const {
        const auto found = ids_.find(comparable_id(id));
        return found == ids_.end() ? ListRows() : found->second;
    }

    /// The ID of Moodle or Canvas may equal another student's number by chance, so the names must
    /// then have a word in common.
    ListRows by_id(const Claimant& one) const {
        const auto& [platform, name, number] = one.sender;
        ListRows rows = with_id(number);
        if (platform.empty()) {
            rows = rows.empty() ? with_id(name) : rows;
            return rows.empty() ? with_id(one.short_name) : rows;
        }
        if (platform != "blackboard" && !is_one_of(name, {"", "Participant"})) {
            const std::string letters = fmt::to_string(fmt::join(loose_words(name), " "));
            std::erase_if(rows, [&](std::size_t row) {
                return !words_[row].empty() &&
                       std::ranges::none_of(words_[row], [&](const auto& word) {
                           return word.size() > 1 && letters.find(word) != letters.npos;
                       });
            });
        }
        return rows;
    }

    ListRows by_name(const Claimant& one) const {
        const ListRows rows = names_.find(one.sender.name);
        return rows.empty() ? names_.find(one.short_name) : rows;
    }

    /// A folder's name may end in a short number, as in `ada-lovelace-1001`.
    ListRows by_name_and_id(const Claimant& one) const {
        std::vector<std::string> words = words_of_name(one.sender.name);
        if (one.sender.platform.empty() && words.size() > 1) {
            const ListRows numbered = with_id(words.back());
            words.pop_back();
            if (ListRows rows =
                    in_both(numbered, names_.find(fmt::to_string(fmt::join(words, " "))));
                !rows.empty()) {
                return rows;
            }
        }
        return in_both(by_id(one), by_name(one));
    }

    /// The rows whose names have all the words of the claimant's, or it of theirs, as with a middle
    /// name. One word is too little.
    ListRows by_words(const Claimant& one) const {
        std::map<std::size_t, std::size_t> shared;
        const std::set<std::string> words = loose_words(one.sender.name);
        for (const std::string& word : words) {
            if (const auto found = by_word_.find(word); found != by_word_.end()) {
                std::ranges::for_each(found->second, [&](std::size_t row) { ++shared[row]; });
            }
        }
        ListRows rows;
        for (const auto& [row, count] : shared) {
            if (count > 1 && count == std::min(words.size(), words_[row].size())) {
                rows.insert(row);
            }
        }
        return rows;
    }

    /// Gives a free row to the claimant who alone wants it, and wants no other.
    void give_rows(const std::function<ListRows(const Claimant&)>& wanted_by) {
        std::map<std::size_t, std::vector<std::size_t>> wishes;
        for (std::size_t index = 0; index < claimants_.size(); ++index) {
            ListRows rows =
                matches_[index].rows.empty() ? wanted_by(claimants_[index]) : ListRows();
            std::erase_if(rows, [&](std::size_t row) { return is_taken_[row]; });
            if (rows.size() == 1) {
                wishes[*rows.begin()].push_back(index);
            }
        }
        for (const auto& [row, wishers] : wishes) {
            if (wishers.size() == 1) {
                give(row, wishers.front());
            }
        }
    }

    void give_groups() {
        for (std::size_t index = 0; index < claimants_.size(); ++index) {
            if (matches_[index].rows.empty()) {
                for (const std::size_t row : groups_.find(claimants_[index].sender.name)) {
                    give(row, index);
                }
            }
        }
    }

    void give(std::size_t row, std::size_t claimant) {
        if (!is_taken_[row]) {
            is_taken_[row] = true;
            matches_[claimant].rows.push_back(row);
        }
    }

    void note_doubt(const Claimant& one, ListMatch& match) const {
        const auto& [platform, name, number] = one.sender;
        if (match.rows.empty()) {
            match.is_ambiguous = !by_name(one).empty() || !by_id(one).empty();
            match.doubt = match.is_ambiguous
                              ? R"(not told apart from another in the class list; set its "number")"
                              : "not in the class list";
        } else if (const std::size_t row = match.rows.front();
                   !name.empty() && !list_[row].name.empty() && one.given_number.empty() &&
                   !by_name(one).contains(row) && !groups_.find(name).contains(row) &&
                   !(platform.empty() && by_id(one).contains(row))) {
            match.doubt = "the download calls this student " + in_quotes(name);
        }
    }

    const std::vector<Claimant>& claimants_;
    const std::vector<ListedStudent>& list_;
    PeopleIndex names_;
    PeopleIndex groups_;
    std::map<std::string, ListRows> ids_;
    std::vector<std::set<std::string>> words_; ///< Of each row's name.
    std::map<std::string, ListRows> by_word_;
    std::vector<ListMatch> matches_;
    std::vector<bool> is_taken_;
};

} // namespace

std::vector<ListMatch> join_class_list(const std::vector<Claimant>& claimants,
                                       const std::vector<ListedStudent>& list) {
    return list.empty() ? std::vector<ListMatch>(claimants.size())
                        : ListJoin(claimants, list).run();
}

} // namespace hexarena
