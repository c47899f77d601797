"""Places players on the reference scale, and checks that their places predict their matches.

Arguments: the parts to run, of `searchers`, `mixed` and `peers`. HEXARENA_MOHEX and HEXARENA_WOLVE
name benzene's programs.
"""

import math
import os
import statistics
import sys
import warnings

import players as styles

import hexarena as hx

SIDE = 11
RULES = dict(board=SIDE, swap=False, openings=[
    f"{column}{4 * step % SIDE + 1}" for column in "ak" for step in range(SIDE)])
QUIET = dict(concurrency=os.cpu_count(), progress=False)


def with_playouts(counts):
    return {f"mcts {count}": f"hex-engine --playouts {count} --seed {{seed}}" for count in counts}


def searchers():
    predict(with_playouts(round(3 * 1.35 ** step) for step in range(20)), steps=(1, 4))


def mixed():
    players = {scores.__name__: styles.player(scores) for scores in (
        styles.central, styles.straight, styles.clinging, styles.builder, styles.blocker,
        styles.crossing, styles.central_crossing)}
    for scores, share in [(styles.builder, 0.8), (styles.builder, 0.5), (styles.blocker, 0.5),
                          (styles.crossing, 0.7), (styles.crossing, 0.3),
                          (styles.central_crossing, 0.15)]:
        players[f"{scores.__name__}, {share:.0%} random"] = styles.player(scores, share)
    players["greedy"] = "hex-engine --level greedy --seed {seed}"
    predict(players | with_playouts((3, 10, 30, 100, 300, 1000)), steps=(1, 2))


def predict(players, steps):
    """Each player meets those that are `steps` places above it."""
    places = [hx.measure(player, SIDE, name=name, seed=seed, **QUIET)
              for seed, (name, player) in enumerate(players.items(), 1)]
    places.sort(key=lambda place: place.elo)
    print(*places, sep="\n")
    print(f"Median margin: {statistics.median((p.high - p.low) / 2 for p in places):.0f}")
    print("Matches of 200 games: the lead as measured, and as played")
    held = []
    for index, weak in enumerate(places):
        for strong in (places[index + step] for step in steps if index + step < len(places)):
            match = hx.play({place.name: players[place.name] for place in (weak, strong)},
                            games=200, seed=100 + len(held), anchors={weak.name: 0}, **RULES,
                            **QUIET)
            played = next(line for line in match.players if line.name == strong.name)
            lead = strong.elo - weak.elo
            if played.elo > lead:
                room = (strong.high - strong.elo, weak.elo - weak.low, played.elo - played.low)
            else:
                room = (strong.elo - strong.low, weak.high - weak.elo, played.high - played.elo)
            held.append(abs(played.elo - lead) <= math.hypot(*room))
            print(f"  {strong.name:30}{weak.name:30}{lead:5.0f}{played.elo:6.0f}"
                  f"{'' if held[-1] else '  outside the margins'}")
    print(f"{sum(held)} of {len(held)} are within the margins")


def peers():
    for name, variable, setup in [
            ("MoHex, 1,000 playouts", "HEXARENA_MOHEX",
             ["param_mohex max_games 1000", "param_mohex fillin_map_bits 10"]),
            ("Wolve, 1 ply", "HEXARENA_WOLVE", ["param_wolve max_depth 1"])]:
        if variable not in os.environ:
            print(f"Skipped {name}: {variable} is not set.")
            continue
        command = [os.environ[variable], "--seed", "{seed}", "--use-logfile=false", "--quiet"]
        print(hx.measure({"command": command, "setup": setup}, SIDE, name=name, games=100,
                         **QUIET))


if __name__ == "__main__":
    warnings.simplefilter("ignore", hx.Warning)
    parts = {"searchers": searchers, "mixed": mixed, "peers": peers}
    if not set(sys.argv[1:]) <= parts.keys():
        sys.exit(f"the parts are {', '.join(parts)}")
    for part in sys.argv[1:] or parts:
        parts[part]()
