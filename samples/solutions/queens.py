class Solution:
    def solveNQueens(self, n: int) -> list[list[str]]:
        boards = []
        board = [["."] * n for _ in range(n)]
        columns: set[int] = set()
        falling: set[int] = set()
        rising: set[int] = set()

        def place(row: int) -> None:
            if row == n:
                boards.append(["".join(squares) for squares in board])
                return
            for column in range(n):
                if column in columns or row - column in falling or row + column in rising:
                    continue
                board[row][column] = "Q"
                columns.add(column)
                falling.add(row - column)
                rising.add(row + column)
                place(row + 1)
                board[row][column] = "."
                columns.discard(column)
                falling.discard(row - column)
                rising.discard(row + column)

        place(0)
        return boards
