#include "lib/event/intake/class_join.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <set>

#include "lib/base/messages/phrases.hpp"
#include "lib/event/intake/people_index.hpp"

namespace hexarena {
namespace {

using ListRows = std::set<std::size_t>;

/// A repository is often called `ASSIGNMENT-USER`, and either part may have hyphens.
std::vector<std::string> ids_of(const Sender& sender) {
    std::vector<std::string> ids{sender.number};
    const std::string& name = sender.name;
    for (std::size_t start = 0; sender.platform.empty() && start < name.size(); ++start) {
        // A short number at the end of a name, as in "team-2", is no student's.
        if (const std::string rest = name.substr(start);
            start == 0 || ((name[start - 1] == '-' || name[start - 1] == '_') &&
                           rest.find_first_not_of("0123456789") != rest.npos)) {
            ids.push_back(rest);
        }
    }
    std::erase(ids, "");
    return ids;
}

class ListJoin {
public:
    ListJoin(const std::vector<Claimant>& claimants, const std::vector<ListedStudent>& list)
        : claimants_(claimants), list_(list), matches_(claimants.size()), is_taken_(list.size()) {
        for (std::size_t row = 0; row < list.size(); ++row) {
            names_.add(list[row].name, row);
            groups_.add(list[row].group, row);
            for (const std::string& id : list[row].ids) {
                ids_[id].insert(row);
            }
        }
    }

    /// The ID of Moodle or Canvas may equal another student's number by chance, so a name counts
    /// for more.
    std::vector<ListMatch> run() && {
        give_rows([&](const Claimant& one) { return rows_with_id({one.given_number}); });
        give_rows([&](const Claimant& one) {
            ListRows both;
            std::ranges::set_intersection(by_id(one), by_name(one),
                                          std::inserter(both, both.end()));
            return both;
        });
        give_rows([&](const Claimant& one) {
            return one.sender.platform == "blackboard" ? by_id(one) : ListRows();
        });
        give_rows([&](const Claimant& one) { return by_name(one); });
        give_groups();
        give_rows(
            [&](const Claimant& one) { return by_name(one).empty() ? by_id(one) : ListRows(); });
        for (std::size_t index = 0; index < claimants_.size(); ++index) {
            matches_[index].doubt = doubt_about(claimants_[index], matches_[index].rows);
        }
        return std::move(matches_);
    }

private:
    /// The rows of the first of these that any row has.
    ListRows rows_with_id(const std::vector<std::string>& ids) const {
        for (const std::string& id : ids) {
            if (const auto found = ids_.find(comparable_id(id)); found != ids_.end()) {
                return found->second;
            }
        }
        return {};
    }

    ListRows by_id(const Claimant& one) const { return rows_with_id(ids_of(one.sender)); }
    ListRows by_name(const Claimant& one) const { return names_.find(one.sender.name); }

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

    std::string doubt_about(const Claimant& one, const std::vector<std::size_t>& rows) const {
        const auto& [platform, name, number] = one.sender;
        if (rows.empty()) {
            return by_name(one).empty() && by_id(one).empty()
                       ? "not in the class list"
                       : R"(not told apart from a namesake in the class list; set its "number")";
        }
        const bool is_by_number_alone = !platform.empty() && !name.empty() &&
                                        !list_[rows[0]].name.empty() && one.given_number.empty() &&
                                        !by_name(one).contains(rows[0]) &&
                                        !groups_.find(name).contains(rows[0]);
        return is_by_number_alone ? "found by number alone; the download has " + in_quotes(name)
                                  : "";
    }

    const std::vector<Claimant>& claimants_;
    const std::vector<ListedStudent>& list_;
    PeopleIndex names_;
    PeopleIndex groups_;
    std::map<std::string, ListRows> ids_;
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
