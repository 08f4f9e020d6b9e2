#include <cstdio>
#include <cstdlib>

int queens[4];

bool place(int row) {
    std::fprintf(stderr, "{\"call\": \"place(%d)\"}\n", row);
    bool found = row == 4;
    if (found)
        std::fprintf(stderr, "{\"solution\": [%d, %d, %d, %d]}\n", queens[0], queens[1], queens[2], queens[3]);
    for (int column = 1; column <= 4 && !found; column++) {
        bool safe = true;
        for (int r = 0; r < row; r++)
            safe = safe && queens[r] != column && std::abs(queens[r] - column) != row - r;
        if (safe) {
            queens[row] = column;
            found = place(row + 1);
        } else {
            std::fprintf(stderr, "{\"prune\": \"column %d\", \"why\": \"attacked\"}\n", column);
        }
    }
    std::fprintf(stderr, "{\"return\": %s}\n", found ? "true" : "false");
    return found;
}

int main() { place(0); }
