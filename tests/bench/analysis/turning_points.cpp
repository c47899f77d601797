// Estimated turning points beside the solver's proofs and MoHex's opinion, in processor time.

#include <cmath>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "lib/analysis/engine_options.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/engines/gtp/advice.hpp"
#include "lib/game/rules/game.hpp"
#include "tests/bench/analysis/parts.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {
namespace {

using nlohmann::json;

json output_of(const Sandbox& box, const std::string& command) {
    return json::parse(box.must_run(command + " --format json").out);
}

/// Returns the reviews, and prints the time that they took.
json timed_reviews(const Sandbox& box, const std::string& arguments) {
    const double before = childrens_seconds();
    json reviews = output_of(box, "hex-analyze review --threads 1 " + arguments)["games"];
    fmt::print("review {}: {} games, {:.2f} s each\n", arguments, reviews.size(),
               (childrens_seconds() - before) / static_cast<double>(reviews.size()));
    return reviews;
}

void compare_with_proofs(const Sandbox& box, const std::string& flags) {
    int named = 0;
    int right = 0;
    int unsolved = 0;
    for (const json& game : timed_reviews(box, "games.db --effort 0" + flags)) {
        if (game["turning_points"].empty()) {
            continue;
        }
        const int move = game["turning_points"][0]["move"];
        const auto winner_after = [&](int count) -> std::string {
            return output_of(box, fmt::format("hex-analyze solve games.db --game {} --move {} "
                                              "--threads 1 --time 15",
                                              game["game"].dump(), count))["winner"];
        };
        const std::string_view opponent = name_of(both_colours[move % 2]);
        const std::string after = winner_after(move);
        const std::string before = after == opponent ? winner_after(move - 1) : "";
        ++named;
        right += before == name_of(both_colours[(move - 1) % 2]) ? 1 : 0;
        unsolved += after == "unknown" || before == "unknown" ? 1 : 0;
    }
    fmt::print(
        "  {} name a turning point. The first is a proven mistake in {}, and unsolved in {}\n",
        named, right, unsolved);
}

/// Evenly spaced among the games on 13x13 between the 20 best players that were resigned after 40
/// moves or more.
std::vector<json> strong_games(const Sandbox& box, const std::filesystem::path& corpus) {
    constexpr std::size_t count = 20;
    const std::string source = shell_word(corpus) + " --board 13";
    const json ratings =
        json::parse(box.run("hex-rate table --min-games 30 --format json " + source).out);
    std::set<json> best;
    while (best.size() < count) {
        best.insert(ratings["players"].at(best.size())["name"]);
    }
    const Ran all = box.run(
        "hex-record convert --min-moves 40 --result resignation --unique --to jsonl " + source);
    std::vector<json> records;
    for (const std::string_view line : split(trim(all.out), '\n')) {
        if (json game = json::parse(line);
            best.contains(game["first"]) && best.contains(game["second"])) {
            records.push_back(std::move(game));
        }
    }
    std::vector<json> chosen;
    chosen.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        chosen.push_back(records.at(index * records.size() / count));
    }
    return chosen;
}

} // namespace

void measure_turning_points(int side) {
    const Sandbox box;
    std::string command = fmt::format(
        "hex-tourney run --board {0} --games 8 --seed 100{0} --evaluations --db games.db", side);
    int number = 0;
    for (const char* strength : {"--rung 9", "--rung 12", "--rung 14", "--playouts 200",
                                 "--playouts 1000", "--playouts 5000"}) {
        command += fmt::format(" --engine 'p{}=hex-engine {} --seed {{seed}}'", ++number, strength);
    }
    box.must_run(command);
    compare_with_proofs(box, "");
    compare_with_proofs(box, " --evaluations --estimate 0");
}

void compare_turning_points_with_mohex() {
    const auto shared = path_from_environment("HEXARENA_SHARED");
    const auto mohex = path_from_environment("HEXARENA_MOHEX");
    if (!shared || !mohex) {
        fmt::print("Skipped, since HEXARENA_SHARED or HEXARENA_MOHEX is not set\n");
        return;
    }
    const Sandbox box;
    const std::vector<json> records = strong_games(box, *shared / "corpus/little-golem");
    std::string lines;
    for (const json& game : records) {
        lines += game.dump() + '\n';
    }
    box.write("games.jsonl", lines);
    const json reviews = timed_reviews(box, "games.jsonl");
    Engine engine(
        engine_spec({.command = shell_word(*mohex) + " --use-logfile=false",
                     .setup = {"param_mohex max_time 100", "param_mohex max_games 100000",
                               "param_mohex reuse_subtree 0", "param_mohex search_singleton 1"}}),
        1);
    engine.greet();
    Advisor advisor(engine, Seconds(200));
    const auto chance_after = [&](Game game, const json& move) {
        const Colour mover = game.colour_to_move();
        game.play(parse_move(move.get<std::string>()).value());
        advisor.start_game();
        const Advice advice = advisor.advise(game, true);
        return advice.winner ? (advice.winner == mover ? 1 : 0) : 1 - advice.win_rate.value_or(NAN);
    };
    int named = 0;
    int estimated = 0;
    int preferred = 0;
    int confirmed = 0;
    for (std::size_t index = 0; index < records.size(); ++index) {
        const json& points = reviews[index]["turning_points"];
        named += points.empty() ? 0 : 1;
        for (const json& point : points) {
            if (point["proven"] == true) {
                continue;
            }
            Game game({.size = {13, 13}});
            while (game.moves().size() + 1 < point["move"]) {
                game.play(
                    parse_move(records[index]["moves"][game.moves().size()].get<std::string>())
                        .value());
            }
            const double better = chance_after(game, point["better"]);
            const double played = chance_after(game, point["played"]);
            fmt::print("  game {}: {}; MoHex has {:.2f} and {:.2f}\n", index + 1, point.dump(),
                       better, played);
            ++estimated;
            preferred += better > played ? 1 : 0;
            confirmed += better > 0.5 && played < 0.5 ? 1 : 0;
        }
    }
    fmt::print("  {} name a turning point. Of {} estimated ones, MoHex prefers the better move in "
               "{}, and sees the game turn in {}\n",
               named, estimated, preferred, confirmed);
}

void measure_losses_on_many_games() {
    const Sandbox box;
    box.must_run("hex-tourney run --board 11 --games 4000 --db games.db"
                 " --engine 'a=hex-engine --rung 10 --seed {seed}'"
                 " --engine 'b=hex-engine --rung 11 --seed {seed}'");
    const double before = childrens_seconds();
    const json found = output_of(box, "hex-analyze losses games.db --player a");
    fmt::print(
        "losses of {} games on 11x11: {:.0f} s, {} proven mistakes, and {} estimated ones in "
        "{} searched games\n",
        found["games"].dump(), childrens_seconds() - before, found["mistakes"].size(),
        found["estimated_mistakes"].size(), found["searched_games"].dump());
}

} // namespace hexarena::test
