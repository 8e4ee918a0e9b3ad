/* A word of many bits, one for each lane of a probe, and the choice of instructions for it. */
#ifndef FASTSOLVE_LANES_H
#define FASTSOLVE_LANES_H

#include "intrinsics.h"

#ifdef __GNUC__
typedef uint64_t fs_lanes __attribute__((vector_size(32)));
#define FS_LANE_WORDS 4
#define fs_every_word(word) ((fs_lanes){word, word, word, word})
static CYTHON_INLINE int fs_any_lane(fs_lanes lanes) {
    lanes |= (fs_lanes){lanes[2], lanes[3], lanes[0], lanes[1]};
    return (lanes[0] | lanes[1]) != 0;
}
#else
/* This only lets the probe compile. It is never run. */
typedef uint64_t fs_lanes;
#define FS_LANE_WORDS 1
#define fs_every_word(word) (word)
#define fs_any_lane(lanes) ((lanes) != 0)
#endif

#define FS_NO_LANES fs_every_word(0)
#define FS_ALL_LANES fs_every_word(UINT64_MAX)
#define FS_EVEN_LANES fs_every_word(UINT64_MAX / 3)

static CYTHON_INLINE void fs_probe(void *probe);

#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32) && !FASTSOLVE_CHECKING
/* The probe is also compiled for wider registers. All versions take the same steps. */
__attribute__((target("avx512vl"))) static void fs_probe_avx512(void *probe) { fs_probe(probe); }
__attribute__((target("avx2"))) static void fs_probe_avx2(void *probe) { fs_probe(probe); }
static void fs_probe_on_this_cpu(void *probe) {
    if (__builtin_cpu_supports("avx512vl")) {
        fs_probe_avx512(probe);
    } else if (__builtin_cpu_supports("avx2")) {
        fs_probe_avx2(probe);
    } else {
        fs_probe(probe);
    }
}
typedef int fs_flags __attribute__((vector_size(32)));
#define fs_all_by_flag(flag) ((fs_lanes)((fs_flags){0} + (flag)))
#else
#define fs_probe_on_this_cpu fs_probe
/* With narrower registers, a broadcast would go through the stack. */
static const union {
    uint64_t words[2][4];
    fs_lanes first;
} fs_by_flag = {{{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}}};
#define fs_all_by_flag(flag) (*(const fs_lanes *)fs_by_flag.words[(flag) + 1])
#endif

#endif
