/* All that depends on the compiler or the operating system. */
#ifndef FASTSOLVE_INTRINSICS_H
#define FASTSOLVE_INTRINSICS_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef FASTSOLVE_CHECKING
#define FASTSOLVE_CHECKING 0
#endif

/* An invariant that the checking build enforces, and the normal build leaves out. */
#define fs_ensure(holds)                                                    \
    do {                                                                    \
        if (FASTSOLVE_CHECKING && !(holds)) {                               \
            fprintf(stderr, "fastsolve: %s fails in %s\n", #holds, __func__); \
            abort();                                                        \
        }                                                                   \
    } while (0)

/* Cython's error paths make small functions look large, and compilers then decline to inline them. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !FASTSOLVE_CHECKING
#undef CYTHON_INLINE
#define CYTHON_INLINE inline __attribute__((always_inline))
#endif

#ifdef _MSC_VER
#include <intrin.h>
static inline int fs_lowest_bit(uint64_t word) {
    unsigned long index;
    _BitScanForward64(&index, word);
    return (int)index;
}
static inline void fs_prefetch(const void *address) { (void)address; }
static inline int fs_highest_bit(uint64_t word) {
    unsigned long index;
    _BitScanReverse64(&index, word);
    return (int)index;
}
static inline int fs_load_flag(const int *flag) { return *(const volatile int *)flag; }
static inline void fs_raise_flag(int *flag) { _InterlockedExchange((volatile long *)flag, 1); }
#else
static inline int fs_lowest_bit(uint64_t word) { return __builtin_ctzll(word); }
static inline void fs_prefetch(const void *address) { __builtin_prefetch(address); }
static inline int fs_highest_bit(uint64_t word) { return 63 ^ __builtin_clzll(word); }
static inline int fs_load_flag(const int *flag) { return __atomic_load_n(flag, __ATOMIC_RELAXED); }
static inline void fs_raise_flag(int *flag) { __atomic_store_n(flag, 1, __ATOMIC_RELAXED); }
#endif

/* A large block is mapped and given back far more quickly in huge pages. It is only advice. */
#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
static inline void fs_prefer_huge_pages(void *block, size_t size) {
    size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - before, size + before, MADV_HUGEPAGE);
}
#else
#define fs_prefer_huge_pages(block, size) ((void)0)
#endif

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOMINMAX
#include <windows.h>
static inline double fs_seconds(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}
#else
#include <time.h>
static inline double fs_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

#endif
