// Runs the kernels' own source on a processor, for tests where there is no GPU.
//
// Each thread of a block is a fibre that runs until it has to wait for others. The order of the
// fibres is reversed from block to block, so a missing barrier that matters in either order shows.

#undef _FORTIFY_SOURCE  // it forbids a jump to another stack
#include <setjmp.h>
#include <ucontext.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

using u32 = unsigned;
using u64 = unsigned long long;

#define INLINE inline
#define KERNEL static
#define AT_MOST(threads)
#define SETTING(name) \
    inline u32 name() { return emulator::settings.name; }

namespace emulator {

struct Settings {
    u32 board_size, first_depth, first_parity, warps, table_is_shared, queue_bytes;
};

struct Barrier {
    u32 arrived, round;
};

struct Warp {
    Barrier barrier;
    u32 offered[2][32];  // by the parity of the round, so that one wait is enough
};

struct Fibre {
    jmp_buf resume;
    ucontext_t start;
    std::vector<char> stack = std::vector<char>(1 << 16);
    bool started, finished;
};

// Not zero, so that an address which forgets the base is caught.
constexpr u32 SHARED_BASE = 1024;

// One launch runs at a time.
Settings settings;
std::vector<char> shared;
std::vector<Fibre> fibres;
std::vector<Warp> warps;
Barrier block_barrier;
jmp_buf scheduler;
u32 threads, thread, block;
u64 switches, arrivals;
void (*body)();

[[noreturn]] void fail(const char* why) {
    fprintf(stderr, "emulator: %s in thread %u of block %u\n", why, thread, block);
    abort();
}

void wait(Barrier& barrier, u32 members) {
    const u32 round = barrier.round;
    arrivals++;
    if (++barrier.arrived == members) barrier = {0, round + 1};
    // Even the last to arrive gives way, so that the fibres keep their order.
    do {
        if (!_setjmp(fibres[thread].resume)) _longjmp(scheduler, 1);
    } while (barrier.round == round);
}

const u32* exchange(u32 value) {
    Warp& warp = warps[thread / 32];
    u32* offered = warp.offered[warp.barrier.round % 2];
    offered[thread % 32] = value;
    wait(warp.barrier, 32);
    return offered;
}

char* shared_at(u32 address, u32 bytes) {
    if (address < SHARED_BASE || address - SHARED_BASE + bytes > shared.size())
        fail("a bad address");
    if (address % bytes) fail("a misaligned address");
    return &shared[address - SHARED_BASE];
}

void run_fibre() {
    body();
    fibres[thread].finished = true;
    arrivals++;
    _longjmp(scheduler, 1);
}

void switch_to(Fibre& fibre) {
    switches++;
    if (_setjmp(scheduler)) return;
    if (fibre.started) _longjmp(fibre.resume, 1);
    fibre.started = true;
    getcontext(&fibre.start);
    fibre.start.uc_stack.ss_sp = fibre.stack.data();
    fibre.start.uc_stack.ss_size = fibre.stack.size();
    makecontext(&fibre.start, run_fibre, 0);
    setcontext(&fibre.start);
}

void run_block() {
    memset(shared.data(), 0xa5, shared.size());
    warps.assign(threads / 32, {});
    block_barrier = {};
    for (Fibre& fibre : fibres) fibre.started = fibre.finished = false;
    for (u32 running = threads; running > 0;) {
        const u64 before = arrivals;
        running = 0;
        for (u32 turn = 0; turn < threads; turn++) {
            thread = block % 2 ? threads - 1 - turn : turn;
            if (!fibres[thread].finished) switch_to(fibres[thread]);
            running += !fibres[thread].finished;
        }
        if (arrivals == before) fail("a deadlock");
    }
}

}  // namespace emulator

// The same names as device.h.

inline u32 thread_index() { return emulator::thread; }
inline u32 block_index() { return emulator::block; }
inline u64 cycles() { return emulator::switches; }
inline u32 lanes_to_here() { return ~0u >> (31 - emulator::thread % 32); }
inline u32 from_lane(u32 value, u32 lane) { return emulator::exchange(value)[lane]; }
inline void sync_warp() { emulator::exchange(0); }
inline void sync_block() { emulator::wait(emulator::block_barrier, emulator::threads); }
inline u32 count_ones(u32 bits) { return __builtin_popcount(bits); }
inline u32 load_coherent(const u32* place) { return *place; }
inline u32 low_halves(u32 first, u32 second) { return (first & 0xffff) | second << 16; }
inline u32 high_halves(u32 first, u32 second) { return first >> 16 | (second & 0xffff0000); }
inline u32 multiply_add(u32 a, u32 b, u32 c) { return a * b + c; }
inline u32 opaque(u32 value) { return value; }
inline u32 shared_base() { return emulator::SHARED_BASE; }

inline u32 lanes_where(bool vote) {
    const u32* votes = emulator::exchange(vote);
    u32 lanes = 0;
    for (u32 lane = 0; lane < 32; lane++) lanes |= votes[lane] << lane;
    return lanes;
}

template <class T>
T fetch_add(T* place, T amount) {
    *place += amount;
    return *place - amount;
}

template <int WORDS>
void load_shared(u32 wanted, u32 address, u32* to) {
    if (wanted) memcpy(to, emulator::shared_at(address, 4 * WORDS), 4 * WORDS);
}

template <int WORDS>
void store_shared(u32 wanted, u32 address, const u32* from) {
    if (wanted) memcpy(emulator::shared_at(address, 4 * WORDS), from, 4 * WORDS);
}

inline void add_to_shared(u32 address, u32 amount) {
    fetch_add(reinterpret_cast<u32*>(emulator::shared_at(address, 4)), amount);
}

#include "count.cu"

// Runs count_units or else list_starts, one block after another.
extern "C" void launch(bool counting, const emulator::Settings* settings, u32 blocks,
                       u32 shared_bytes, const Job* job) {
    static Job argument;
    argument = *job;
    emulator::settings = *settings;
    emulator::body = counting ? +[] { count_units(argument); } : +[] { list_starts(argument); };
    emulator::threads = counting ? 32 * settings->warps : 32;
    emulator::shared.resize(counting ? shared_bytes : 0);
    if (emulator::fibres.size() < emulator::threads) emulator::fibres.resize(emulator::threads);
    for (emulator::block = 0; emulator::block < blocks; emulator::block++) emulator::run_block();
}
