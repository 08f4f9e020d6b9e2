// What is fixed for one shape on one device.
#pragma once

SETTING(board_size)
SETTING(first_depth)   // rows that the colour which fills the table extends over
SETTING(first_parity)  // of those rows
SETTING(warps)         // that share a unit; a power of two
SETTING(table_is_shared)
SETTING(queue_bytes)  // for each warp

constexpr u32 LANES = 32;
constexpr int MAX_DEPTH = 12;

INLINE u32 odd_columns() { return board_size() / 2; }
INLINE u32 all_odd_columns() { return (1u << odd_columns()) - 1; }
INLINE u32 lane() { return thread_index() % LANES; }
INLINE u32 lowest_bit(u32 bits) { return bits & -bits; }

// Tells the compiler that all lanes agree. It then drops its checks for divergence.
INLINE u32 uniform(u32 value) { return from_lane(value, 0); }

// The place of a line in an Order.
INLINE u32 line_at(Order order, u32 index) { return u32(order >> 4 * index) & 15; }

// Where a row's squares in the columns of one parity lie among a Start's bits.
struct Crossing {
    u32 sum_shift, difference_shift;

    INLINE Crossing(u32 row, u32 column_parity)
        : sum_shift((column_parity + row) / 2),
          difference_shift((column_parity + board_size() - 1 - row) / 2) {}

    INLINE u32 attacked(Start taken) const {
        return taken.sums >> sum_shift | taken.differences >> difference_shift;
    }

    INLINE Start place(Start taken, u32 column) const {
        return {taken.sums | column << sum_shift, taken.differences | column << difference_shift};
    }
};
