#include "formats/source/partial_copies.hpp"

#include <algorithm>
#include <cstddef>
#include <string>

#include "formats/text/unicode.hpp"

namespace hexarena {
namespace {

/// More different records of the same moves are the games of deterministic engines, and no copies.
constexpr std::size_t most_partial_copies = 32;

bool says_nothing(const std::string& text) {
    return text.empty() || text == "?";
}

bool lacks_name(const GameRecord& record) {
    return std::ranges::any_of(record.players.values, says_nothing);
}

/// Whether joining the two would make a player meet itself, as neither says.
bool puts_player_in_both_seats(const GameRecord& one, const GameRecord& another) {
    const auto& [first, second] = one.players.values;
    return !says_nothing(first) && says_nothing(second) &&
           says_nothing(another.players[Seat::first]) && first == another.players[Seat::second];
}

bool may_be_one_game(const GameRecord& one, const GameRecord& another) {
    const auto agree = [](const std::string& left, const std::string& right) {
        return says_nothing(left) || says_nothing(right) || normal_name(left) == normal_name(right);
    };
    const auto is_open = [](const GameRecord& record) { return !record.result && !record.is_void; };
    return (lacks_name(one) || lacks_name(another)) && !puts_player_in_both_seats(one, another) &&
           !puts_player_in_both_seats(another, one) &&
           std::ranges::equal(one.players.values, another.players.values, agree) &&
           agree(one.event, another.event) && agree(one.round, another.round) &&
           agree(one.name, another.name) && agree(game_id(one.origin), game_id(another.origin)) &&
           (one.date.starts_with(another.date) || another.date.starts_with(one.date)) &&
           (is_open(one) || is_open(another) || one.winner() == another.winner());
}

/// Gives `record` what it lacks of `copy`. The longer of two texts that agree says more.
void add_facts(GameRecord& record, const GameRecord& copy) {
    const auto add = [](std::string& text, const std::string& more) {
        text = more.size() > text.size() || (says_nothing(text) && !more.empty()) ? more : text;
    };
    for (const Seat seat : both_seats) {
        add(record.players[seat], copy.players[seat]);
    }
    for (const auto label : {&GameRecord::event, &GameRecord::round, &GameRecord::date,
                             &GameRecord::name, &GameRecord::pair}) {
        add(record.*label, copy.*label);
    }
    record.opening_length = std::max(record.opening_length, copy.opening_length);
    record.is_void = record.is_void || copy.is_void;
    if (copy.result && (!record.result || record.result->reason == Reason::unknown)) {
        record.result = copy.result;
    }
    if (!record.origin.is_known()) {
        record.origin = copy.origin;
    }
}

} // namespace

void PartialCopies::note(const GameRecord& record) {
    // A first stone is played in too many games to tell any of them.
    if (record.moves.size() < 2) {
        return;
    }
    const Fingerprint identity = identity_of(record);
    Play& play = plays_.try_emplace(exact_play(record), identity).first->second;
    play.has_others = play.has_others || play.identity != identity;
    play.has_partial = play.has_partial || lacks_name(record);
    has_candidates_ = has_candidates_ || (play.has_others && play.has_partial);
}

void PartialCopies::gather(const GameRecord& record) {
    const auto play = plays_.find(exact_play(record));
    if (play == plays_.end() || !play->second.has_others || !play->second.has_partial) {
        return;
    }
    RecordsByIdentity& records = candidates_[play->first];
    if (records.size() <= most_partial_copies) {
        add_facts(records[identity_of(record)], record);
    }
}

bool PartialCopies::settle() {
    for (const auto& [play, records] : candidates_) {
        if (records.size() <= most_partial_copies) {
            join(records);
        }
    }
    plays_ = {};
    candidates_ = {};
    return !joined_.empty();
}

/// The copies of one game agree with each other, and with no other record.
void PartialCopies::join(const RecordsByIdentity& records) {
    std::unordered_map<const GameRecord*, std::vector<const GameRecord*>> fellows;
    for (const auto& [identity, record] : records) {
        for (const auto& [other_identity, other_record] : records) {
            if (identity == other_identity || may_be_one_game(record, other_record)) {
                fellows[&record].push_back(&other_record);
            }
        }
    }
    for (const auto& [identity, record] : records) {
        const std::vector<const GameRecord*>& copies = fellows.at(&record);
        const auto has_same = [&](const GameRecord* copy) { return fellows.at(copy) == copies; };
        if (copies.size() > 1 && std::ranges::all_of(copies, has_same)) {
            for (const GameRecord* copy : copies) {
                add_facts(joined_[identity], *copy);
            }
        }
    }
}

void PartialCopies::complete(GameRecord& record) const {
    if (const auto facts = joined_.find(identity_of(record)); facts != joined_.end()) {
        add_facts(record, facts->second);
    }
}

} // namespace hexarena
