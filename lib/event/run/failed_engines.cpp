#include "lib/event/run/failed_engines.hpp"

#include <array>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/event/store/writer.hpp"

namespace hexarena {

std::optional<WithdrawalTerms> withdrawal_terms(OnFailure policy) {
    if (policy == OnFailure::wait) {
        return std::nullopt;
    }
    return policy == OnFailure::forfeit ? WithdrawalTerms::forfeit : WithdrawalTerms::annul;
}

std::string_view describe(WithdrawalTerms terms) {
    constexpr std::array<std::string_view, 3> words{
        "its finished games stand", "its finished games stand, and it forfeits the rest",
        "its games are annulled, and score for nobody"};
    return words[static_cast<std::size_t>(terms)];
}

std::vector<std::string> save_failures(Database& database, const Ledger& ledger,
                                       const std::vector<FailedEngine>& failed) {
    std::vector<std::string> sentences;
    database.transact([&](SQLite::Database&) {
        for (const auto& [player, name, cause] : failed) {
            if (ledger.is_active(player)) {
                save_suspension(database, player, cause);
                sentences.push_back(fmt::format("{} {}, and gets no more games in this run.",
                                                in_quotes(name), cause));
            } else {
                sentences.push_back(fmt::format("{} {}, and is withdrawn: {}.", in_quotes(name),
                                                cause,
                                                describe(ledger.departures.at(player).terms)));
                save_event(database, sentences.back());
            }
        }
    });
    return sentences;
}

} // namespace hexarena
