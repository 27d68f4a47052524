/* Random DEFLATE streams, for the checks of asm/simd/inflate. */

#ifndef DEFLATE_H
#define DEFLATE_H

#include <stddef.h>
#include <stdint.h>

/* A stream, and what it inflates to, have at most this many bytes more than 5 times `wanted`. */
enum { STREAM_EXCESS = 8192 };

/* Writes a valid stream that inflates to about `wanted` bytes, and returns its size. */
size_t deflate_randomly(uint8_t *stream, size_t wanted);

#endif
