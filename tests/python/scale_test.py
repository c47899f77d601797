"""The reference scale."""

import json
import random

import pytest

import hexarena as hx


def anywhere(position):
    return random.choice(position.empty_cells)


def test_a_random_function_is_at_zero():
    place = hx.measure(anywhere, board=7)
    assert place.low < 0 < place.high and place.high - place.low < 2 * 62
    assert (place.name, place.games, place.bound) == ("anywhere", 200, None)
    assert str(place) == repr(place) == place.citation
    assert place.rows()[0]["scale"] == "Hexarena scale 1, 7x7"


def test_a_command_gets_the_place_that_the_tool_gives_it(tool):
    command = "hex-engine --rung 6 --seed {seed}"
    printed = tool("hex-tourney", "measure", "--board", 5, "--name", "it", "--format", "json",
                   *command.split())
    assert hx.measure(command, board=5, name="it") == json.loads(printed)


def test_a_batched_player_gets_many_positions_and_no_swap():
    sizes = []

    @hx.batched
    def network(positions):
        assert not any(position.can_swap for position in positions)
        sizes.append(len(positions))
        return map(anywhere, positions)

    assert hx.measure(network, board=7).faults == 0
    assert max(sizes) >= 20


@pytest.mark.filterwarnings("ignore::hexarena.Warning")
def test_games_lost_by_faults_are_in_the_line():
    def flaky(position):
        if random.random() < 0.02:
            raise ValueError
        return anywhere(position)

    place = hx.measure(flaky, board=5)
    assert place.faults > 0 and f"lost {place.faults} by faults" in place.citation
    with pytest.raises(hx.Error, match="has no rating"):
        hx.measure(lambda position: 1 / 0, board=5)


def test_what_the_scale_lacks_is_refused():
    with pytest.raises(hx.UsageError, match="5, 7, 9, 11, 13"):
        hx.measure(anywhere, board=8)
    with pytest.raises(hx.UsageError, match="one player"):
        hx.measure({"function": lambda position, c: c, "sweep": {"c": [1, 2]}}, board=5)


def test_rungs_anchor_a_tournament_however_it_is_rated():
    result = hx.play([anywhere, {"rung": 0}, {"rung": 4}], board=7, games=20, db="x.db")
    assert result.anchors["rung 0"] == (0, 0)
    elos = {player.name: player.elo for player in result.players}
    assert elos["rung 4"] == result.anchors["rung 4"][0] > 400
    assert hx.rate(result).players == hx.rate("x.db").players == result.players
