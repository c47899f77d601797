#include "lib/event/intake/class_register.hpp"

#include <map>
#include <set>
#include <system_error>

#include "formats/json/json_values.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/os/file.hpp"
#include "lib/event/intake/people_index.hpp"

namespace hexarena {
namespace {

using RegisterJson = nlohmann::ordered_json;

/// What is the same in every download of an assignment.
std::string key_of_sender(const Sender& sender) {
    const bool has_id = !sender.platform.empty() && !sender.number.empty();
    return sender.platform + '/' + (has_id ? sender.number : sender.name);
}

/// Two IDs of one platform are two people, unless the class list has only one of that name: Moodle
/// gives new IDs for each assignment, and late work may come through another.
bool may_be_one_person(const Sender& one, const Sender& another, const PeopleIndex& listed) {
    return one.platform != another.platform || one.number.empty() || another.number.empty() ||
           one.number == another.number ||
           (one.platform == "moodle" && listed.find(one.name).size() == 1);
}

} // namespace

ClassRegister ClassRegister::load(const std::filesystem::path& path) {
    ClassRegister loaded;
    if (std::error_code unknown; !exists(path, unknown)) {
        return loaded;
    }
    try {
        const RegisterJson json = RegisterJson::parse(read_file(path));
        loaded.protocol = json.at("protocol");
        for (const RegisterJson& one : json.at("students")) {
            loaded.students.push_back({{one.at("platform"), one.at("name"), one.at("number")},
                                       one.at("submission"),
                                       one.at("versions"),
                                       one.at("entry")});
            if (std::filesystem::path(loaded.students.back().submission).parent_path() !=
                    "submissions" ||
                loaded.students.back().submission.ends_with('.')) {
                throw Error(path.string() + " names a folder outside submissions/");
            }
        }
        for (const RegisterJson& row : json.at("class_list")) {
            loaded.class_list.push_back(
                {row.at("name"), row.at("number"), row.at("group"), row.at("ids")});
        }
    } catch (const RegisterJson::exception&) {
        throw Error(path.string() + " is damaged; delete it, and give the whole download again");
    }
    return loaded;
}

void ClassRegister::save(const std::filesystem::path& path) const {
    RegisterJson json{{"protocol", protocol},
                      {"students", RegisterJson::array()},
                      {"class_list", RegisterJson::array()}};
    for (const auto& [sender, submission, versions, entry] : students) {
        json["students"].push_back({{"platform", sender.platform},
                                    {"name", sender.name},
                                    {"number", sender.number},
                                    {"submission", submission},
                                    {"versions", versions},
                                    {"entry", entry}});
    }
    for (const auto& [name, number, group, ids] : class_list) {
        json["class_list"].push_back(
            {{"name", name}, {"number", number}, {"group", group}, {"ids", ids}});
    }
    write_file(path, json_text(json) + '\n');
}

std::vector<std::optional<std::size_t>>
ClassRegister::find(const std::vector<Sender>& senders) const {
    std::map<std::string, std::size_t> by_key;
    std::map<std::string, std::set<std::size_t>> by_number;
    PeopleIndex by_name;
    for (std::size_t place = 0; place < students.size(); ++place) {
        if (const auto& [sender, submission, versions, entry] = students[place];
            !versions.empty()) {
            by_key.try_emplace(key_of_sender(sender), place);
            by_name.add(sender.name, place);
            if (entry.is_object()) {
                by_name.add(entry.value("name", ""), place);
                by_number[comparable_id(entry.value("number", ""))].insert(place);
            }
        }
    }
    PeopleIndex listed;
    for (std::size_t row = 0; row < class_list.size(); ++row) {
        listed.add(class_list[row].name, row);
    }

    std::vector<std::optional<std::size_t>> places(senders.size());
    std::set<std::size_t> taken;
    for (std::size_t index = 0; index < senders.size(); ++index) {
        const auto found = by_key.find(key_of_sender(senders[index]));
        if (found != by_key.end() && taken.insert(found->second).second) {
            places[index] = found->second;
        }
    }
    for (std::size_t index = 0; index < senders.size(); ++index) {
        const Sender& sender = senders[index];
        const bool has_own_number = sender.platform.empty() && !sender.number.empty();
        std::set<std::size_t> same =
            has_own_number ? by_number[comparable_id(sender.number)] : std::set<std::size_t>();
        if (same.empty()) {
            same = by_name.find(sender.name);
            std::erase_if(same, [&](std::size_t place) {
                return !may_be_one_person(sender, students[place].sender, listed);
            });
        }
        if (!places[index] && same.size() == 1 && taken.insert(*same.begin()).second) {
            places[index] = *same.begin();
        }
    }
    return places;
}

} // namespace hexarena
