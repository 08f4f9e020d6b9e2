// What the host hands to the kernels. ../job.rs has the same structures, and fills them.
#pragma once

// Lines of one parity in the order to fill them: the line's place in its set, four bits each,
// the last to be filled lowest.
using Order = u64;

// The diagonals that a placement in the even columns takes.
struct alignas(8) Start {
    u32 sums, differences;
};

// Where the starts of one set of rows and one set of columns are.
struct alignas(8) List {
    u32 begin, size;
};

// Asks for a list for each set of columns in a batch.
struct Request {
    Order rows;
    u32 row_parity, queens;
    u32 first_rank, ranks;
    u32 complement;  // turns black's columns into this colour's
    u32 unused;
};

// The units with one Re and one Ro, and a batch of Ce. The colour that fills the table is first.
struct alignas(16) Row {
    Order extension_rows[2];
    u32 request[2];
    u32 first_rank, ranks;  // of Ce
    int least, most;        // the spreads of Ce that leave room for the queens
    u32 first_tied_even;    // the first rank of Ce that ties with Re
    u32 weights;            // a byte each: lesser and tied for Ce below that, then for the rest
    u32 first_tied, limit;  // ranks of Co
    u32 tile;               // its place in the job
    u32 unused;
};

struct Key {
    u32 set;
    int spread;
    u32 factor;  // multiplies the weights, where this is Ce
};

struct Totals {
    u64 starts;     // wanted, even if there is no room for them
    u64 next_slot;  // a slot is a row and a place in its batch
    u64 lost;       // leaves that are missing from the tables
};

// The sums of the low and of the high 32 bits of a tile's boards, so that neither can overflow.
struct Boards {
    u64 low, high;
};

struct Job {
    const Request* requests;
    const Row* rows;
    const Key* even_keys;  // black's, by rank
    const u32* odd_sets;   // the second colour's, by rank
    List* lists;
    Start* starts;
    u32* tables;  // one for each block, where shared memory is too small
    Totals* totals;
    Boards* boards;  // by tile
    u64 start_room;
    u64 cycles;  // blocks take no new unit after this long
    u32 request_count, row_count, odd_set_count;
    u32 batch_bits;  // a request and a row have 2^batch_bits places
};
