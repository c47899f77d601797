#include "lib/event/intake/class_file.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/json/json_values.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/os/file.hpp"
#include "lib/base/os/host.hpp"
#include "lib/engines/protocols.hpp"

namespace hexarena {
namespace {

constexpr std::string_view next_line = "\n    ";

/// The length of the comment or the string that a valid text begins with, or else 1.
std::size_t token_length(std::string_view text) {
    if (text.starts_with("//")) {
        return std::min(text.find('\n'), text.size());
    }
    if (text.starts_with("/*")) {
        return text.find("*/", 2) + 2;
    }
    std::size_t length = 1;
    while (text.front() == '"' && text[length] != '"') {
        length += text[length] == '\\' ? 2 : 1;
    }
    return length + (text.front() == '"' ? 1 : 0);
}

std::string without_comma(std::string_view gap) {
    std::string kept;
    for (; !gap.empty(); gap.remove_prefix(token_length(gap))) {
        kept += gap.front() == ',' ? "" : gap.substr(0, token_length(gap));
    }
    return kept;
}

/// Each on a line of its own.
std::string comments_in(std::string_view text) {
    std::string comments;
    for (; !text.empty(); text.remove_prefix(token_length(text))) {
        if (text.front() == '/') {
            comments.append(text.substr(0, token_length(text))).append(next_line);
        }
    }
    return comments;
}

std::string one_line(const ClassFile::Entry& entry) {
    std::vector<std::string> members;
    for (const auto& [key, value] : entry.items()) {
        members.push_back(json_text(ClassFile::Entry(key)) + ": " + json_text(value));
    }
    return fmt::format("{{{}}}", fmt::join(members, ", "));
}

} // namespace

ClassFile::ClassFile(const std::string& text, const std::filesystem::path& path) {
    const ConfigNode list = ConfigNode::parse(text, path).require("engines");
    const std::vector<ConfigNode> nodes = list.items();
    const std::size_t end = text.find_last_not_of(" \t\n", list.end_offset() - 2) + 1;
    head_ = text.substr(0, nodes.empty() ? end : nodes.front().begin_offset());
    tail_ = text.substr(end);
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const std::size_t from = nodes[index].begin_offset();
        const std::size_t to = nodes[index].end_offset();
        const std::size_t next = index + 1 < nodes.size() ? nodes[index + 1].begin_offset() : end;
        const std::string own = text.substr(from, to - from);
        items_.push_back({Entry::parse(own, nullptr, true, /*ignore_comments=*/true), own,
                          without_comma(text.substr(to, next - to))});
        if (const auto pattern = nodes[index].find("for_each");
            pattern && lies_within(normal_path(pattern->text()), "submissions")) {
            own_pattern_ = pattern;
        }
        if (const auto submission = nodes[index].find("submission")) {
            by_submission_.try_emplace(normal_path(submission->text()), index);
        }
    }
}

std::string ClassFile::for_class(const std::vector<std::string>& protocols) {
    constexpr int usual_side = 11;
    std::map<int, int> votes{{usual_side, 0}};
    int seconds = Abilities().seconds_a_move;
    bool can_swap = protocols.empty();
    for (const std::string& name : protocols) {
        const Abilities& abilities = protocol_of({.protocol = name}).abilities;
        // An agent for any board has no wish, and one for a single board must have its own.
        votes[abilities.usual_side] += abilities.shortest_side == abilities.longest_side
                                           ? static_cast<int>(protocols.size())
                                           : 1;
        seconds = std::max(seconds, abilities.seconds_a_move);
        can_swap |= abilities.swap != SwapSupport::never;
    }
    votes.erase(0);
    const auto most_wanted = std::ranges::max_element(
        votes, {}, [](const auto& vote) { return std::pair(vote.second, vote.first); });
    return fmt::format(R"({{
  "name": "Hex coursework",
  "format": "marking",
  "board": {},
  "swap": {},
  "games": 10,
  "move_timeout": {},
  "concurrency": {},
  "engines": [
    {{"rung": 0, "reference": true, "weight": 1}},
    {{"rung": 6, "reference": true, "weight": 1}},
    {{"rung": 11, "reference": true, "weight": 1}}
  ]
}}
)",
                       most_wanted->first, can_swap, seconds,
                       std::clamp<std::size_t>(available_cpus().size(), 1, 8));
}

ClassFile::Entry ClassFile::find(const std::string& submission) const {
    const auto found = by_submission_.find(submission);
    return found == by_submission_.end() ? Entry() : items_[found->second].value;
}

void ClassFile::set(const std::string& submission, const Entry& entry) {
    if (entry == find(submission)) {
        return;
    }
    const auto [place, is_new] = by_submission_.try_emplace(submission, items_.size());
    if (is_new) {
        (items_.empty() ? head_ : items_.back().gap) += next_line;
        items_.emplace_back();
    }
    Item& item = items_[place->second];
    item.value = entry;
    item.text = comments_in(item.text) + (entry.is_null() ? "" : one_line(entry));
}

void ClassFile::keep_only_references() {
    for (Item& item : items_) {
        if (item.value.value("reference", Entry()) != true) {
            // The lines stay, so that messages give those of the user's file.
            item.value = nullptr;
            item.text = ' ' + std::string(std::ranges::count(item.text, '\n'), '\n');
        }
    }
}

void ClassFile::require_no_pattern() const {
    if (own_pattern_) {
        own_pattern_->fail("would enter the submissions a second time; remove this entry, since "
                           "intake writes one for each student");
    }
}

std::set<std::string> ClassFile::names() const {
    std::set<std::string> names;
    for (const Item& item : items_) {
        if (item.value.contains("name") && item.value["name"].is_string()) {
            names.insert(item.value["name"].get<std::string>());
        } else if (item.value.contains("rung")) {
            names.insert("rung " + item.value["rung"].dump());
        }
    }
    return names;
}

std::string ClassFile::text() const {
    auto left =
        std::ranges::count_if(items_, [](const Item& item) { return !item.value.is_null(); });
    std::string text = head_;
    for (const Item& item : items_) {
        const bool is_removed = item.value.is_null();
        if (item.text.empty() && text.ends_with(next_line) &&
            (item.gap.empty() ? tail_ : item.gap).starts_with('\n')) {
            text.resize(text.size() - next_line.size());
        }
        text += item.text + (!is_removed && --left > 0 ? "," : "") + item.gap;
    }
    return text + tail_;
}

} // namespace hexarena
