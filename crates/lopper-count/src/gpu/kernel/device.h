// All that the kernels ask of a GPU. emulator.cpp has the same for a processor.
#pragma once

using u32 = unsigned;
using u64 = unsigned long long;

#define INLINE __device__ __forceinline__
#define KERNEL extern "C" __global__
// Without the least number of blocks, the assembler keeps to 64 registers, and spills. The build
// turns the number of threads into a setting.
#define AT_MOST(threads) __launch_bounds__(threads, 1)

// A setting is a name in the PTX, which the host replaces with a number before the driver compiles
// it. One module thus serves every board, and each gets code with no more registers than it needs.
#define SETTING(name)                                        \
    INLINE u32 name() {                                      \
        u32 value;                                           \
        asm("mov.u32 %0, SETTING_" #name ";" : "=r"(value)); \
        return value;                                        \
    }

constexpr u32 ALL_LANES = ~0u;

INLINE u32 thread_index() { return threadIdx.x; }
INLINE u32 block_index() { return blockIdx.x; }
INLINE u64 cycles() { return clock64(); }
INLINE u32 lanes_where(bool vote) { return __ballot_sync(ALL_LANES, vote); }
INLINE u32 from_lane(u32 value, u32 lane) { return __shfl_sync(ALL_LANES, value, lane); }

// By way of a shuffle, so that the compiler keeps it in a register and does not read it anew.
INLINE u32 lanes_to_here() {
    u32 lanes;
    asm volatile("mov.u32 %0, %%lanemask_le;" : "=r"(lanes));
    return __shfl_xor_sync(ALL_LANES, lanes, 0);
}

INLINE void sync_warp() { __syncwarp(); }
INLINE void sync_block() { __syncthreads(); }
INLINE u32 count_ones(u32 bits) { return __popc(bits); }
template <class T>
INLINE T fetch_add(T* place, T amount) {
    return atomicAdd(place, amount);
}

// Reads global memory past the first-level cache, which atomic additions do not update.
INLINE u32 load_coherent(const u32* place) { return __ldcg(place); }

// The low halves of two words, the first's lowest.
INLINE u32 low_halves(u32 first, u32 second) { return __byte_perm(first, second, 0x5410); }

// The high halves of two words, the first's lowest.
INLINE u32 high_halves(u32 first, u32 second) { return __byte_perm(first, second, 0x7632); }

// Shared memory is reached by 32-bit addresses, in assembly. From C++ the compiler makes a branch
// of each conditional access, and works the base out anew inside it.
INLINE u32 shared_base() {
    extern __shared__ __align__(16) char memory[];
    return from_lane(__cvta_generic_to_shared(memory), 0);
}

#define ONLY_IF(operand, instruction) \
    "{.reg .pred p; setp.ne.u32 p, " operand ", 0; @p " instruction ";}"

// Moves one, two or four words, where `wanted` is not zero.
template <int WORDS>
INLINE void load_shared(u32 wanted, u32 address, u32* to) {
    if constexpr (WORDS == 1) {
        asm volatile(ONLY_IF("%1", "ld.shared.u32 %0, [%2]")
                     : "+r"(to[0])
                     : "r"(wanted), "r"(address)
                     : "memory");
    } else if constexpr (WORDS == 2) {
        asm volatile(ONLY_IF("%2", "ld.shared.v2.u32 {%0, %1}, [%3]")
                     : "+r"(to[0]), "+r"(to[1])
                     : "r"(wanted), "r"(address)
                     : "memory");
    } else {
        asm volatile(ONLY_IF("%4", "ld.shared.v4.u32 {%0, %1, %2, %3}, [%5]")
                     : "+r"(to[0]), "+r"(to[1]), "+r"(to[2]), "+r"(to[3])
                     : "r"(wanted), "r"(address)
                     : "memory");
    }
}

template <int WORDS>
INLINE void store_shared(u32 wanted, u32 address, const u32* from) {
    if constexpr (WORDS == 1) {
        asm volatile(ONLY_IF("%0", "st.shared.u32 [%1], %2")::"r"(wanted), "r"(address),
                     "r"(from[0])
                     : "memory");
    } else if constexpr (WORDS == 2) {
        asm volatile(ONLY_IF("%0", "st.shared.v2.u32 [%1], {%2, %3}")::"r"(wanted), "r"(address),
                     "r"(from[0]), "r"(from[1])
                     : "memory");
    } else {
        asm volatile(ONLY_IF("%0", "st.shared.v4.u32 [%1], {%2, %3, %4, %5}")::"r"(wanted),
                     "r"(address), "r"(from[0]), "r"(from[1]), "r"(from[2]), "r"(from[3])
                     : "memory");
    }
}

INLINE void add_to_shared(u32 address, u32 amount) {
    asm volatile("red.shared.add.u32 [%0], %1;" ::"r"(address), "r"(amount) : "memory");
}

// a * b + c as one instruction. It runs on the multiplier, which has less to do than the adder.
INLINE u32 multiply_add(u32 a, u32 b, u32 c) {
    u32 result;
    asm("mad.lo.u32 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
    return result;
}

// Hides how a value was made, where the compiler would rewrite that as more instructions.
INLINE u32 opaque(u32 value) {
    asm("" : "+r"(value));
    return value;
}
