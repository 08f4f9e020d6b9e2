// Lists start placements, a warp for each list.
#pragma once

// Calls `found` for this lane's share of the placements. Lanes share out the first two rows.
template <class Found>
INLINE void each_start(const Request& request, u32 columns, Found found) {
    struct {
        Start taken;
        u32 free, untried;
    } path[MAX_DEPTH + 1];
    const int queens = request.queens, shared_rows = queens < 2 ? queens : 2;
    const auto crossing = [&](int filled) {
        return Crossing(2 * line_at(request.rows, queens - 1 - filled) + request.row_parity, 0);
    };
    const u32 beginnings = queens < 2 ? 1 : queens * (queens - 1);
    for (u32 beginning = lane(); beginning < beginnings; beginning += LANES) {
        Start taken = {0, 0};
        u32 free = columns;
        bool fits = true;
        for (int filled = 0, digits = beginning; filled < shared_rows; filled++) {
            u32 rest = free;
            for (int skip = digits % (queens - filled); skip > 0; skip--) rest &= rest - 1;
            digits /= queens - filled;
            const u32 column = lowest_bit(rest);
            fits &= !(crossing(filled).attacked(taken) & column);
            taken = crossing(filled).place(taken, column);
            free ^= column;
        }
        if (!fits) continue;
        for (int filled = shared_rows;; filled++) {
            if (filled == queens) found(taken);
            path[filled] = {taken, free, free ? free & ~crossing(filled).attacked(taken) : 0};
            while (filled >= shared_rows && !path[filled].untried) filled--;
            if (filled < shared_rows) break;
            const u32 column = lowest_bit(path[filled].untried);
            path[filled].untried ^= column;
            taken = crossing(filled).place(path[filled].taken, column);
            free = path[filled].free ^ column;
        }
    }
}

// One block of one warp for each place of each request. If the starts pass their room, none is
// written past it, and the total tells the host how much they need.
KERNEL void list_starts(const Job job) {
    const Request request = job.requests[block_index() >> job.batch_bits];
    const u32 place = block_index() & ((1u << job.batch_bits) - 1);
    if (place >= request.ranks) return;
    const u32 columns = job.even_keys[request.first_rank + place].set ^ request.complement;

    u32 own = 0, before = 0, size = 0;
    each_start(request, columns, [&](Start) { own++; });
    for (u32 other = 0; other < LANES; other++) {
        if (other == lane()) before = size;
        size += from_lane(own, other);
    }
    u64 begin = lane() == 0 ? fetch_add(&job.totals->starts, u64(size)) : 0;
    begin = u64(uniform(begin >> 32)) << 32 | uniform(begin);
    if (begin + size > job.start_room) return;
    if (lane() == 0) job.lists[block_index()] = {u32(begin), size};
    Start* next = job.starts + begin + before;
    each_start(request, columns, [&](Start start) { *next++ = start; });
}
