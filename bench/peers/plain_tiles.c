// The baseline for the 15-puzzle: Korf's iterative-deepening A* with the Manhattan distance.
// It takes the 16 squares of a solvable board, with 0 for the blank, and prints the fewest moves.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 4, SQUARES = SIDE * SIDE };

static int board[SQUARES];
static int distance[SQUARES][SQUARES];  // For each tile and square. The blank's row stays 0.
static int neighbours[SQUARES][4], degree[SQUARES];

static int steps(int a, int b) { return abs(a / SIDE - b / SIDE) + abs(a % SIDE - b % SIDE); }

static bool solves(int blank, int previous, int estimate, int moves_left) {
    if (estimate == 0) return true;
    for (int i = 0; i < degree[blank]; i++) {
        int square = neighbours[blank][i];
        if (square == previous) continue;
        int tile = board[square];
        int next = estimate + distance[tile][blank] - distance[tile][square];
        if (next >= moves_left) continue;
        board[blank] = tile;
        if (solves(square, blank, next, moves_left - 1)) return true;
        board[square] = tile;
    }
    return false;
}

int main(int argc, char **argv) {
    if (argc != SQUARES + 1) {
        fputs("usage: plain-tiles SQUARE..., with 16 numbers from 0 to 15\n", stderr);
        return 2;
    }
    int blank = 0, estimate = 0;
    for (int square = 0; square < SQUARES; square++) {
        for (int other = 0; other < SQUARES; other++)
            if (steps(square, other) == 1) neighbours[square][degree[square]++] = other;
        for (int tile = 1; tile < SQUARES; tile++) distance[tile][square] = steps(tile - 1, square);
        board[square] = (unsigned)atoi(argv[square + 1]) % SQUARES;
        estimate += distance[board[square]][square];
        if (board[square] == 0) blank = square;
    }
    // Every solution has the parity of the estimate.
    int moves = estimate;
    while (!solves(blank, -1, estimate, moves)) moves += 2;
    printf("%d\n", moves);
}
