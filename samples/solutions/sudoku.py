class Solution:
    def solveSudoku(self, board: list[list[str]]) -> None:
        self.fill(board)

    def fits(self, board: list[list[str]], r: int, c: int, digit: str) -> bool:
        for i in range(9):
            if digit in (board[r][i], board[i][c], board[r - r % 3 + i // 3][c - c % 3 + i % 3]):
                return False
        return True

    def fill(self, board: list[list[str]]) -> bool:
        for r in range(9):
            for c in range(9):
                if board[r][c] == ".":
                    for digit in "123456789":
                        if self.fits(board, r, c, digit):
                            board[r][c] = digit
                            if self.fill(board):
                                return True
                            board[r][c] = "."
                    return False
        return True
