x, y = map(int, input().split())
board = [[0] * 8 for _ in range(8)]
LEAPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def onward(r: int, c: int) -> list[tuple[int, int]]:
    near = [(r + down, c + across) for down, across in LEAPS]
    return [(r, c) for r, c in near if 0 <= r < 8 and 0 <= c < 8 and board[r][c] == 0]


def visit(r: int, c: int, step: int) -> bool:
    board[r][c] = step
    if step == 64:
        return True
    for square in sorted(onward(r, c), key=lambda it: len(onward(*it))):
        if visit(square[0], square[1], step + 1):
            return True
    board[r][c] = 0
    return False


visit(y - 1, x - 1, 1)
for row in board:
    print(*row)
