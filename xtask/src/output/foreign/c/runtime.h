// The rolls of prd-tables, in C99 that is also C++. Every function is `static inline`, so any number of
// source files may include this. Nothing allocates. Each roll takes 64 uniformly random bits.

#ifndef PRD_RUNTIME_H
#define PRD_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define PRD_MAYBE_UNUSED __attribute__((unused))
#else
#define PRD_MAYBE_UNUSED
#endif

// C++ builds may forbid C's casts. The mixed case keeps this apart from every name in a config.
#ifdef __cplusplus
#define PRD_cast(type, value) static_cast<type>(value)
#else
#define PRD_cast(type, value) ((type)(value))
#endif

// A chance of 1, as a threshold and in parts per million (ppm).
#define PRD_THRESHOLD_ONE (UINT64_C(1) << 63)
#define PRD_PPM_ONE UINT32_C(1000000)

#include "runtime/arithmetic.h"

#include "runtime/bits.h"

#include "runtime/chance.h"

#include "runtime/counter.h"

#include "runtime/quota.h"

#include "runtime/dice.h"

#include "runtime/pity.h"

#include "runtime/loot.h"

#include "runtime/draws.h"

#include "runtime/scaled.h"

#include "runtime/scaled_loot.h"

#include "runtime/drop_group.h"

#include "runtime/drop_player.h"

#include "runtime/drop_roller.h"

#include "runtime/drop_list.h"

#include "runtime/by_level.h"

#endif
