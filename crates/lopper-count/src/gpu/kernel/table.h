// A unit's table, and what each colour does with it at a leaf.
#pragma once

// An entry for each set of odd columns that the first colour leaves to the second. The highest
// column is no part of the index: the number of queens fixes it.
struct Table {
    u32 base;  // of the addresses below: in shared memory, or else 0
    u32* global;

    static INLINE u32 entries() { return 1u << (odd_columns() - 1); }
    static INLINE u32 shared_bytes() { return table_is_shared() ? (4 * entries() + 15) & ~15u : 0; }
    static INLINE u32 index(u32 columns) { return columns & (entries() - 1); }
    INLINE u32 address(u32 columns) const { return multiply_add(index(columns), 4, base); }

    // Zero where it is not wanted.
    INLINE u32 read(u32 wanted, u32 address) const {
        u32 entry = 0;
        if (table_is_shared())
            load_shared<1>(wanted, address, &entry);
        else if (wanted)
            entry = load_coherent(global + address / 4);
        return entry;
    }

    INLINE void write(u32 address, u32 entry) const {
        if (table_is_shared())
            store_shared<1>(true, address, &entry);
        else
            global[address / 4] = entry;
    }

    // Adding 0 costs less than a branch round the addition.
    INLINE void add(u32 address, u32 amount) const {
        if (table_is_shared())
            add_to_shared(address, amount);
        else if (amount)
            fetch_add(global + address / 4, amount);
    }
};

// A colour meets this many leaves of a state at once, and queues the state if it has more. A
// leaf's entry is at the state's origin, moved by the leaf's column.

// The first colour counts its leaves into the table.
struct Fill {
    static constexpr int DEEPEST = MAX_DEPTH, LEAVES_AT_ONCE = 2;
    Table table;
    u32 leaves;

    static INLINE u32 depth() { return first_depth(); }
    static INLINE u32 parity() { return first_parity(); }
    INLINE u32 origin(u32 free) const { return table.address(free); }
    INLINE u32 leaf(u32 wanted, u32 origin, u32 column) const {
        table.add(multiply_add(Table::index(column), -4u, origin), wanted != 0);
        return wanted != 0;
    }
    INLINE void add(u32 met) { leaves += met; }
};

// The second colour looks each leaf up, and finds the boards that it completes.
struct Match {
    // It is the shallower colour, with half of 16 rows at most.
    static constexpr int DEEPEST = 8, LEAVES_AT_ONCE = 3;
    Table table;
    u64 boards;

    static INLINE u32 depth() { return odd_columns() - first_depth(); }
    static INLINE u32 parity() { return 1 - first_parity(); }
    INLINE u32 origin(u32 free) const { return table.address(~free); }
    INLINE u32 leaf(u32 wanted, u32 origin, u32 column) const {
        return table.read(wanted, multiply_add(Table::index(column), 4, origin));
    }
    INLINE void add(u32 found) { boards += found; }
};
