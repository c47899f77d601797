#pragma once

// The parts of the JSON that the page's script shows. page/types.d.ts describes each.

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "lib/event/store/reader.hpp"
#include "lib/event/terms/game_job.hpp"
#include "lib/game/record/game_record.hpp"
#include "lib/game/rules/move.hpp"
#include "lib/game/rules/rules.hpp"
#include "lib/ratings/lists/history.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/result_set.hpp"
#include "lib/ratings/lists/sprt_replay.hpp"
#include "lib/web/report/game_digest.hpp"

namespace hexarena {

inline constexpr std::size_t most_in_rating_table = 10'000;

/// At most `count` listed players, those with the most games, in the order of the list.
std::vector<ListedPlayer> most_active(const RatingList& list, std::size_t count);

/// A note that only `shown` of the listed players are shown. Empty if all are.
std::vector<std::string> selection_notes(std::size_t shown, const RatingList& list);

nlohmann::ordered_json ratings_data(const RatingList& list);
nlohmann::ordered_json matrix_data(const ResultSet& results, const RatingList& list);
/// Each player in the table of ratings has a peak. Those in `focus` have a line, and then as many
/// as fit, from the most games down.
nlohmann::ordered_json history_data(const ResultSet& results, const RatingList& list,
                                    const HistoryOptions& options, const std::set<int>& focus);
nlohmann::ordered_json sprt_data(const SprtReplay& replay);
nlohmann::ordered_json series_data(std::span<const Conditions> tournaments, const RatingList& list);

nlohmann::ordered_json boards_data(const GameDigest& digest);
nlohmann::ordered_json play_data(const GameDigest& digest, const RatingList& list);
/// With `has_stored_numbers` the games are those of one database, and keep their numbers from
/// there.
nlohmann::ordered_json games_data(const GameDigest& digest, const RatingList& list,
                                  bool has_stored_numbers);
/// The tables of each player's page, counted from the listed games.
nlohmann::ordered_json scores_data(const GameDigest& digest, const RatingList& list);
nlohmann::ordered_json moves_data(const Rules& rules, const std::vector<Move>& moves,
                                  const Evaluations& evaluations);

/// The rules as labels and values for a reader.
Facts rules_in_words(TournamentRules rules);

/// What a reader would call a setting of a tournament or an engine.
std::string setting_in_words(std::string_view key);

/// One of our own labels, with its first letter in upper case.
std::string as_heading(std::string label);

/// Removes the engines' commands from a tournament, and the values from its accepted changes.
void hide_commands(Conditions& tournament);

nlohmann::ordered_json conditions_data(std::span<const Conditions> tournaments,
                                       const GameDigest& digest, const ResultSet& results,
                                       const RatingList& list);

/// What stands for the ratings where scripts do not run. `data` is all the rest of the page's data.
std::string plain_ratings(const RatingList& list, const nlohmann::ordered_json& data);

/// The contents of the files in page/, which embed_page.cmake compiles in.
extern const std::string_view page_markup;
extern const std::string_view page_style;
extern const std::string_view page_script;

/// The whole HTML file, which shows `data`, or `plain_text` where scripts do not run. No text in
/// any argument can become markup.
std::string render_page(std::string_view title, const nlohmann::ordered_json& data,
                        std::string_view plain_text);

} // namespace hexarena
