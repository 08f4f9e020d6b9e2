class Solution:
    def exist(self, board: list[list[str]], word: str) -> bool:
        rows, columns = len(board), len(board[0])
        used: set[tuple[int, int]] = set()

        def spell(r: int, c: int, k: int) -> bool:
            if k == len(word):
                return True
            if not (0 <= r < rows and 0 <= c < columns):
                return False
            if (r, c) in used or board[r][c] != word[k]:
                return False
            used.add((r, c))
            for down, across in (0, 1), (1, 0), (0, -1), (-1, 0):
                if spell(r + down, c + across, k + 1):
                    return True
            used.discard((r, c))
            return False

        return any(spell(r, c, 0) for r in range(rows) for c in range(columns))
