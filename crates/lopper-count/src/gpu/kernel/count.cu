// The kernels of the GPU back end. scripts/build-ptx.sh compiles this file to count.ptx.

#ifdef __CUDACC__
#include "device.h"
#endif
#include "job.h"
#include "settings.h"
#include "starts.h"
#include "table.h"
#include "wavefront.h"

// Entries are cut to this many bits, and the host sees any loss. With a weight of 8 at most, the
// few entries that a step adds then fit 32 bits. A lane's sum would need 2^37 lookups, many
// minutes of them, to pass 64 bits.
constexpr u32 ENTRY_BITS = 24;

// Multiplies each entry by the boards that one of its boards stands for. Returns the entries' sum.
INLINE u64 weigh(const Job& job, const Row& row, u32 ce, Table table) {
    const u32 weights =
        (ce < row.first_tied_even ? row.weights : row.weights >> 16) * job.even_keys[ce].factor;
    const u32 lesser = weights & 255, tied = weights >> 8 & 255;
    u64 sum = 0;
    for (u32 first = 0; first < job.odd_set_count; first += LANES * warps()) {
        const u32 rank = first + thread_index();
        if (rank < job.odd_set_count) {
            const u32 address = table.address(job.odd_sets[rank]);
            const u32 entry = table.read(true, address) % (1u << ENTRY_BITS);
            sum += entry;
            table.write(address, entry * (rank < row.first_tied ? lesser
                                          : rank < row.limit    ? tied
                                                                : 0));
        }
    }
    return sum;
}

INLINE void clear(Table table) {
    for (u32 first = 0; first < Table::entries(); first += LANES * warps()) {
        if (first + thread_index() < Table::entries())
            table.write(table.address(first + thread_index()), 0);
    }
}

// The block's next slot, or one past the end when its time is up. Each block takes one at least.
INLINE u32 take_slot(const Job& job, u64 began, bool first, u32 notice) {
    u32 slot = ~0u;
    if (thread_index() == 0 && (first || cycles() - began < job.cycles)) {
        slot = fetch_add(&job.totals->next_slot, u64(1));
    }
    if (warps() > 1) {
        sync_block();
        store_shared<1>(thread_index() == 0, notice, &slot);
        sync_block();
        load_shared<1>(true, notice, &slot);
    }
    return uniform(slot);
}

INLINE u64 sum_over_warp(u64 value) {
    for (u32 span = 1; span < LANES; span *= 2) {
        value += u64(from_lane(value >> 32, lane() ^ span)) << 32 | from_lane(value, lane() ^ span);
    }
    return value;
}

// Each block counts one unit after another. The host launches it again until no slot is left.
KERNEL void AT_MOST(16 * LANES) count_units(const Job job) {
    if (job.totals->starts > job.start_room) return;
    const u64 began = cycles();
    const u32 warp = warps() == 1 ? 0 : uniform(thread_index() / LANES);
    // Shared memory has the table, then each warp's queues, then a word to announce the slot in.
    const u32 shared = shared_base(), first_queues = shared + Table::shared_bytes();
    const u32 queues = first_queues + warp * queue_bytes(),
              notice = first_queues + warps() * queue_bytes();
    const Table table = {table_is_shared() ? shared : 0,
                         job.tables + u64(block_index()) * Table::entries()};
    u64 lost = 0;
    for (bool first = true;; first = false) {
        const u32 slot = take_slot(job, began, first, notice),
                  place = slot & ((1u << job.batch_bits) - 1);
        if (slot >> job.batch_bits >= job.row_count) break;
        const Row& row = job.rows[slot >> job.batch_bits];
        if (uniform(place >= row.ranks)) continue;
        const u32 ce = row.first_rank + place;
        const int spread = job.even_keys[ce].spread;
        const List filling = job.lists[row.request[0] << job.batch_bits | place];
        const List matching = job.lists[row.request[1] << job.batch_bits | place];
        if (uniform(spread < row.least || spread > row.most)) continue;

        sync_block();
        clear(table);
        sync_block();
        Fill fill = {table};
        extend(fill, job.starts + filling.begin, uniform(filling.size), row.extension_rows[0], warp,
               queues);
        sync_block();
        lost += fill.leaves - weigh(job, row, ce, table);
        sync_block();
        Match match = {table};
        extend(match, job.starts + matching.begin, uniform(matching.size), row.extension_rows[1],
               warp, queues);
        const u64 low = sum_over_warp(u32(match.boards)), high = sum_over_warp(match.boards >> 32);
        if (lane() == 0) {
            fetch_add(&job.boards[row.tile].low, low);
            fetch_add(&job.boards[row.tile].high, high);
        }
    }
    lost = sum_over_warp(lost);
    if (lane() == 0) {
        fetch_add(&job.totals->lost, lost);
    }
}
