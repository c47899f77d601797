#include "lib/event/intake/class_register.hpp"

#include <system_error>

#include "formats/json/json_values.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/os/file.hpp"

namespace hexarena {

using RegisterJson = nlohmann::ordered_json;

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
                                       one.at("entry"),
                                       one.at("attempt")});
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
    for (const auto& [sender, submission, versions, entry, attempt] : students) {
        json["students"].push_back({{"platform", sender.platform},
                                    {"name", sender.name},
                                    {"number", sender.number},
                                    {"submission", submission},
                                    {"versions", versions},
                                    {"entry", entry},
                                    {"attempt", attempt}});
    }
    for (const auto& [name, number, group, ids] : class_list) {
        json["class_list"].push_back(
            {{"name", name}, {"number", number}, {"group", group}, {"ids", ids}});
    }
    write_file(path, json_text(json) + '\n');
}

} // namespace hexarena
