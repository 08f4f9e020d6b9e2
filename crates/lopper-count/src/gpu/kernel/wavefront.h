// One warp's search of one colour. A state has the fields of ../../cpu/wavefront.rs.
//
// Each level has a queue in shared memory, and each lane holds one state of each level in
// registers. A step gives every held state one child; lanes whose state is spent take another.
// Every branch depends only on values that all lanes share, so the warp never diverges.
#pragma once

// A queue is worked as soon as it can refill every lane, and a step adds at most one state for
// each lane. So it never holds more than 31 + 32 states.
constexpr u32 QUEUE_ROOM = 2 * LANES;

constexpr int words(int level) { return level / 2 + 1; }

// Where a field lies in its word. The row to fill next is in a low half, so that it needs no shift.
constexpr u32 shift(int level, int field) {
    return field < 2 ? 16 * field : field % 2 == 0 && field < level ? 16 : 0;
}

// A state moves in one access of 1, 2 or 4 words. One of more than 4 moves in two, and its queue
// has a second plane for the rest.
constexpr int access(int words) { return words == 3 ? 4 : words < 4 ? words : 4; }
constexpr u32 stride(int level) { return 4 * access(words(level)); }
constexpr u32 plane_bytes(int level) { return QUEUE_ROOM * stride(level); }

constexpr u32 queue_offset(int level) {
    if (level <= 1) return 0;
    return queue_offset(level - 1) + plane_bytes(level - 1) * (words(level - 1) > 4 ? 2 : 1);
}

template <int L>
struct State {
    u32 word[words(L) + 1];

    INLINE void load(u32 wanted, u32 address) {
        load_shared<access(words(L))>(wanted, address, word);
        if constexpr (words(L) > 4)
            load_shared<access(words(L) - 4)>(wanted, address + plane_bytes(L), word + 4);
    }

    INLINE void store(u32 wanted, u32 address) const {
        store_shared<access(words(L))>(wanted, address, word);
        if constexpr (words(L) > 4)
            store_shared<access(words(L) - 4)>(wanted, address + plane_bytes(L), word + 4);
    }

    // The columns still to try in the next row.
    INLINE u32 untried() const {
        return L == 1 ? word[0] >> 16 : L % 2 ? opaque(word[L / 2] & 0xffff) : word[L / 2];
    }

    // Zero if every row has a square open.
    INLINE u32 closed() const {
        u32 carries = ~0u, empty = 0;
        for (int index = 0; index < words(L); index++) {
            const bool single = 2 * index == L;
            carries &= word[index] + (single ? 0x80007fff : 0x7fff7fff);
            empty |= single ? !word[index] : word[index] <= 0xffff || !(word[index] & 0xffff);
        }
        // Where the board leaves a field's top bit spare, any other bit carries into it.
        return opaque(odd_columns() < 16 ? ~carries & 0x80008000 : empty);
    }
};

template <int L>
struct Level {
    Level<L - 1> below;
    State<L> held;
    u32 strike[L];  // times a column's bit, the high half is what that queen takes from a field
    u32 top;        // the address past the queue's last state, less queue_offset(L)
};

template <>
struct Level<0> {};

template <class Leaves>
struct Wavefront {
    Leaves& leaves;
    u32 queues;  // this warp's, in shared memory
    u32 lanes_to_here;
    Order rows;
    const Start* starts;
    u32 next_start, start_step, start_count;
    u32 first_columns;  // this lane's share of the first row

    static INLINE int depth() { return Leaves::depth(); }

    template <int L>
    INLINE void prepare(Level<L>& level) const {
        if constexpr (L > 0) {
            level.held = {};
            level.top = queues;
            for (int field = 1; field < L; field++) {
                const int apart = int(line_at(rows, L - 1)) - int(line_at(rows, field - 1));
                const u32 distance = apart < 0 ? -apart : apart;
                level.strike[field] = 0x10000 | 0x10000 << distance | 0x10000 >> distance;
            }
            prepare(level.below);
        }
    }

    // Meets the leaves in the first few columns of a last row, and returns the state without them.
    template <int COUNT>
    INLINE State<1> meet(State<1> state, u32& columns) {
        const u32 origin = leaves.origin(state.word[0]);
        u32 found = 0;
        columns = state.untried();
        for (int turn = 0; turn < COUNT; turn++) {
            const u32 less = opaque(columns - 1);
            found += leaves.leaf(columns, origin, columns & ~less);
            columns = opaque(columns & less);
        }
        leaves.add(found);
        return {{low_halves(state.word[0], columns)}};
    }

    // Queues each lane's state, unless it has a row with no square or the lane has no real one.
    template <int L>
    INLINE void push(Level<L>& level, State<L> state, bool real = true) {
        u32 alive;
        if constexpr (L == 1) {
            if (!real) state = {};
            state = meet<Leaves::LEAVES_AT_ONCE>(state, alive);
        } else {
            alive = state.closed() == 0 && real;
        }
        const u32 living = lanes_where(alive);
        const u32 end = multiply_add(count_ones(living & lanes_to_here), stride(L), level.top);
        state.store(alive, end + queue_offset(L) - stride(L));
        level.top = multiply_add(count_ones(living), stride(L), level.top);
    }

    // Turns the next starts into states with L rows left.
    template <int L>
    INLINE void feed(Level<L>& level) {
        const u32 index = next_start + lane();
        const Start start = index < start_count ? starts[index] : Start{~0u, ~0u};
        if constexpr (L == 0) {
            leaves.add(leaves.leaf(index < start_count, leaves.origin(all_odd_columns()), 0));
        } else {
            State<L> state = {{all_odd_columns()}};
            for (int field = 1; field <= L; field++) {
                const Crossing crossing(2 * line_at(rows, field - 1) + Leaves::parity(), 1);
                const u32 allowed = field == L ? first_columns : all_odd_columns();
                state.word[field / 2] |= (allowed & ~crossing.attacked(start)) << shift(L, field);
            }
            push(level, state);
        }
        next_start += start_step;
    }

    // Unless it is DRAINING, the queue has a state for every lane that needs one.
    template <bool DRAINING, int L>
    INLINE void step(Level<L>& level) {
        State<L>& held = level.held;
        const bool spent = held.untried() == 0;
        const u32 idle = lanes_where(spent);
        const u32 at = multiply_add(count_ones(idle & lanes_to_here), -stride(L), level.top);
        held.load(spent && (!DRAINING || int(at) >= int(queues)), at + queue_offset(L));
        // Counting bits is the slowest arithmetic here, so the last lane's count serves as the
        // total.
        level.top = from_lane(at, LANES - 1);
        if constexpr (L == 1) {
            u32 columns;
            held = meet<1>(held, columns);
        } else {
            const u32 column = lowest_bit(DRAINING ? held.untried() : held.word[L / 2]);
            held.word[L / 2] -= column;
            const auto struck = [&](int field) { return level.strike[field] * column; };
            State<L - 1> child = {{(held.word[0] & ~(struck(1) & 0xffff0000)) - column}};
            for (int word = 1; word < words(L - 1); word++) {
                child.word[word] =
                    2 * word + 1 < L
                        ? held.word[word] & ~high_halves(struck(2 * word + 1), struck(2 * word))
                        : (held.word[word] & ~struck(2 * word)) >> 16;
            }
            push(level.below, child, !DRAINING || column);
        }
    }

    // Works level L and those below it until none can refill a whole warp.
    template <int L>
    INLINE void work(Level<L>& level) {
        if constexpr (L > 0) {
            const u32 full = queues + LANES * stride(L);
            if (level.top < full) return;
            sync_warp();
            do {
                step<false>(level);
                work(level.below);
            } while (level.top >= full);
            sync_warp();
        }
    }

    // The level above the depth feeds the starts. Each level below it is then drained in turn. The
    // settings fold away the levels that a shape does not have.
    template <int L>
    INLINE void finish(Level<L>& level) {
        if constexpr (L > 0) {
            if (L <= depth()) sync_warp();
            while (L <= depth() + 1) {
                if (L == depth() + 1) {
                    if (next_start >= start_count) break;
                    feed(level.below);
                } else if constexpr (L <= Leaves::DEEPEST) {
                    if (int(level.top) <= int(queues) && !lanes_where(level.held.untried())) break;
                    step<true>(level);
                }
                work(level.below);
            }
            finish(level.below);
        }
    }
};

// Extends a list of starts over the rows, with the other warps of the block.
template <class Leaves>
INLINE void extend(Leaves& leaves, const Start* starts, u32 count, Order rows, u32 warp,
                   u32 queues) {
    Wavefront<Leaves> search = {leaves};
    search.queues = queues;
    search.lanes_to_here = lanes_to_here();
    search.rows = rows;
    search.starts = starts;
    search.start_count = count;
    search.first_columns = all_odd_columns();
    if (warps() == 1 || count >= 4 * LANES * warps() || search.depth() == 0) {
        search.next_start = warp * LANES;
        search.start_step = warps() * LANES;
    } else {
        // Too few starts to share out evenly, so the warps share out each one's first row.
        u32 comb = 1;
        for (u32 span = 1; span < 16; span *= 2) comb |= span >= warps() ? comb << span : 0;
        search.first_columns &= comb << (warp + lane()) % warps();
        search.start_step = LANES;
    }
    Level<Leaves::DEEPEST + 1> top;
    search.prepare(top.below);
    search.finish(top);
}
