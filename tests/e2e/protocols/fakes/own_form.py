from strategy import SWAPS, choose


def choose_move(position):
    print("hexarena-host ok 0,0")
    if SWAPS and position.can_swap:
        return "swap"
    assert len(position.empty_cells) == sum(row.count(None) for row in position.board)
    return choose(position.board, position.colour, None, position.colour == "white")
