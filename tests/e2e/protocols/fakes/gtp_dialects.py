"""GTP engines that are not like others. The argument is one of:

morat           White moves first and joins top and bottom
openspiel       colours are ignored; `old-openspiel` also names cells as in x(2,1)
colour-blind    the same under an unknown name, with `showboard`; `secretive` has none
hexgui          only `boardsize N N` clears, and unknown commands get no reply
wrong-sides     Black joins left and right
"""

import sys

from strategy import cell_named, choose, count_stones, empty_board, name_of, place

HABITS = sys.argv[1]
NAMES = {"morat": "morat-hex", "openspiel": "open_spiel", "old-openspiel": "open_spiel"}
FIRST, SECOND = "wb" if HABITS == "morat" else "bw"
COMMANDS = ["name", "list_commands", "boardsize", "clear_board", "play", "genmove", "quit"]
COMMANDS += {"secretive": [], "morat": ["time"]}.get(HABITS, ["showboard", "legal_actions"])
rows = empty_board(11)


def colour_for(word):
    heeds_colours = HABITS in ("hexgui", "wrong-sides")
    return word if heeds_colours else (FIRST, SECOND)[count_stones(rows) % 2]


def action_name(cell):
    if HABITS != "old-openspiel":
        return name_of(cell)
    return "%s(%d,%d)" % ("xo"[count_stones(rows) % 2], cell[1], cell[0])


def legal_actions():
    side = range(len(rows))
    return {action_name((r, c)): (r, c) for r in side for c in side if rows[r][c] == "."}


def answer(command, *words):
    global rows
    if HABITS == "hexgui" and command not in ("name", "boardsize", "play", "genmove", "quit"):
        return None
    if command not in COMMANDS:
        return "? unknown command"
    if command == "name":
        return "= " + NAMES.get(HABITS, "Fake")
    if command == "list_commands":
        return "= " + (" " if "openspiel" in HABITS else "\n").join(COMMANDS)
    if command == "legal_actions":
        return "= " + " ".join(legal_actions())
    if command == "showboard":
        return "= \n" + "\n".join(map(" ".join, rows))
    if command == "boardsize":
        rows = empty_board(int(words[1 if HABITS == "hexgui" else 0]))
    elif command == "clear_board":
        rows = empty_board(len(rows))
    elif command == "play":
        if HABITS == "morat" and words[0] != colour_for(words[0]):
            return "? It is the other player's turn!"
        if words[1] not in legal_actions():
            return "? illegal move"
        cell = legal_actions()[words[1]] if HABITS == "old-openspiel" else cell_named(words[1])
        place(rows, cell, colour_for(words[0]))
    elif command == "genmove":
        colour = colour_for(words[0])
        try:
            cell = choose(rows, colour, ".", (colour == SECOND) != (HABITS == "wrong-sides"))
        except AssertionError:
            cell = min(legal_actions().values())
        name = action_name(cell)
        place(rows, cell, colour)
        return "=  " + name
    elif command == "quit":
        sys.exit()
    return "="


for line in sys.stdin:
    reply = answer(*line.split())
    if reply:
        print(reply + "\n", flush=True)
