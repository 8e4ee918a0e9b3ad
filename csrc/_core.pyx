# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, auto_pickle=False, binding=False
"""The compiled core: one module, so that the C compiler inlines across its parts."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport PyUnicode_AsUTF8AndSize, PyUnicode_DecodeASCII
from libc.stdint cimport (
    INT64_MAX, UINT32_MAX, int8_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
)
from libc.stdlib cimport free, qsort, realloc
from libc.string cimport memchr, memcmp, memcpy, memmove, memset

include "engine/types.pxi"
include "engine/memory.pxi"
include "engine/limits.pxi"
include "engine/bitboard.pxi"
include "engine/geometry.pxi"
include "engine/compact.pxi"
include "engine/trail.pxi"
include "engine/clauses.pxi"
include "engine/gates.pxi"
include "engine/propagation.pxi"
include "engine/sweeps.pxi"
include "engine/analysis.pxi"
include "engine/branching.pxi"
include "engine/forgetting.pxi"
include "engine/search.pxi"
include "engine/queries.pxi"
include "engine/checking.pxi"
include "engine/lifetime.pxi"

include "constraints/count.pxi"
include "constraints/chains.pxi"
include "constraints/ring_tables.pxi"
include "constraints/ring.pxi"
include "constraints/ring_sweep.pxi"
include "constraints/span.pxi"
include "constraints/span_reasons.pxi"
include "constraints/span_bit_reasons.pxi"
include "constraints/faces.pxi"
include "constraints/flood.pxi"
include "constraints/region.pxi"
include "constraints/symbol.pxi"

include "rules/connected.pxi"
include "rules/connected_cuts.pxi"
include "rules/connected_compact.pxi"
include "rules/connected_pieces.pxi"
include "rules/planar.pxi"
include "rules/block.pxi"
include "rules/pattern.pxi"
include "rules/counts.pxi"
include "rules/region_area.pxi"
include "rules/shapes.pxi"
include "rules/contains_shape.pxi"
include "rules/loops.pxi"
include "rules/symbols_per_region.pxi"
include "rules/tapa.pxi"
include "rules/sight.pxi"
include "rules/neighbours.pxi"
include "rules/rays.pxi"
include "rules/area.pxi"
include "rules/letters.pxi"
include "rules/routing.pxi"
include "rules/houses.pxi"
include "rules/symmetry.pxi"
include "rules/symmetry_walk.pxi"

include "program.pxi"

include "bindings/codecs.pxi"
include "bindings/workspace.pxi"
include "bindings/questions.pxi"
include "bindings/session.pxi"
