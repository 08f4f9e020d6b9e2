pattern = input()
STEPS = {"U": -9, "D": 9, "L": -1, "R": 1}
START, END = 10, 64

# The grid has a wall round it, so it is 9 by 9.
closed = [not (1 <= it // 9 <= 7 and 1 <= it % 9 <= 7) for it in range(81)]


def count(at: int, k: int) -> int:
    if at == END or k == 48:
        return int(at == END and k == 48)
    if closed[at - 1] == closed[at + 1] != closed[at - 9] == closed[at + 9]:
        return 0
    closed[at] = True
    walks = 0
    for letter, step in STEPS.items():
        if pattern[k] in (letter, "?") and not closed[at + step]:
            walks += count(at + step, k + 1)
    closed[at] = False
    return walks


print(count(START, 0))
