// The baseline for counting: the textbook search on bit masks, with mirror symmetry.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint32_t all;

// Counts the ways to finish the board, where the next queen must be on one of the allowed columns.
static uint64_t count(uint32_t allowed, uint32_t columns, uint32_t left, uint32_t right) {
    if (columns == all) return 1;
    uint64_t boards = 0;
    uint32_t open = allowed & ~(columns | left | right);
    while (open) {
        uint32_t queen = open & -open;
        open ^= queen;
        boards += count(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return boards;
}

int main(int argc, char **argv) {
    int n = argc == 2 ? atoi(argv[1]) : 0;
    if (n < 1 || n > 24) {
        fputs("usage: plain-queens N, with N from 1 to 24\n", stderr);
        return 2;
    }
    all = (1u << n) - 1;
    uint32_t half = (1u << n / 2) - 1, middle = n % 2 ? half + 1 : 0;
    printf("%" PRIu64 "\n", 2 * count(half, 0, 0, 0) + count(middle, 0, 0, 0));
}
