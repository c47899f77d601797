import socket
import time

from strategy import SWAPS, choose, count_stones, empty_board, place

OTHER = {"R": "B", "B": "R"}
link = socket.create_connection(("127.0.0.1", 1234))
swapped = False
while True:
    time.sleep(0.003)
    text = link.recv(1024).decode()
    assert text.count("\n") == 1, "two lines came in one read"
    words = text.strip().split(";")
    if words[0] == "END":
        break
    if words[0] == "START":
        rows, colour, to_move = empty_board(int(words[1])), words[2], "R"
    else:
        if words[1] == "SWAP":
            colour, swapped = OTHER[colour], True
        else:
            place(rows, tuple(map(int, words[1].split(","))), to_move)
        assert words[2].replace("0", ".") == ",".join(map("".join, rows))
        to_move = words[3]
    if to_move == colour and SWAPS and count_stones(rows) == 1 and not swapped:
        link.sendall(b"SWAP")
    elif to_move == colour:
        print("thinking")
        link.sendall(b"%d,%d" % choose(rows, colour, ".", colour == "B"))
