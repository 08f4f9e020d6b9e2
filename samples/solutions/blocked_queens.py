board = [input() for _ in range(8)]
queens: list[int] = []


def is_safe(row: int, column: int) -> bool:
    return all(column != c and abs(column - c) != row - r for r, c in enumerate(queens))


def count(row: int) -> int:
    if row == 8:
        return 1
    ways = 0
    for column in range(8):
        if board[row][column] == "." and is_safe(row, column):
            queens.append(column)
            ways += count(row + 1)
            queens.pop()
    return ways


print(count(0))
