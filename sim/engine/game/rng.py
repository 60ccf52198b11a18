"""Randomness as a hash of (seed, hand number, purpose), so no draw depends on any other."""

import numpy as np

from ...compiling.bits import shift_down, word
from ...compiling.decorators import inline

# A purpose is one of these plus a card, a turn or a step.
FOR_DEAL, FOR_BIDS, FOR_DISCARD, FOR_PLAYS, FOR_OPENING, FOR_DEFENCE = 0, 32, 48, 64, 96, 112
FOR_UPCARD, FOR_NAMING, FOR_SPARE = 24, 25, 26  # the joker takes the last place, with no draw
FOR_GIVE, FOR_RETURN = 49, 50
# The streams of a seed.
HAND_STREAM, LAYOUT_STREAM, SELF_PLAY_STREAM, OTHER_HANDS_STREAM, AUCTION_STREAM = range(5)
RECALL_STREAM, CLASS_STREAM, PASSED_STREAM, SEATING_STREAM = range(5, 9)
LUCK_BITS = 24

_GOLDEN_32 = 0x9E3779B9
_GOLDEN_64 = np.uint64(0x9E3779B97F4A7C15)
_SPLITMIX = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)  # Sebastiano Vigna's
_LOWBIAS = 0x7FEB352D, 0x846CA68B  # Chris Wellons's
_FRACTION_BITS = 53


@inline
def hash64(stream: int, counter: int) -> int:
    """Number `counter` of a SplitMix64 stream. The result can name a stream in its turn."""
    x = np.uint64(stream) + (np.uint64(counter) + np.uint64(1)) * _GOLDEN_64
    x = (x ^ x >> np.uint64(30)) * _SPLITMIX[0]
    x = (x ^ x >> np.uint64(27)) * _SPLITMIX[1]
    return np.int64(x ^ x >> np.uint64(31))  # type: ignore[return-value]


@inline
def fraction(stream: int, counter: int) -> float:
    """Uniform from 0 up to but not including 1."""
    return (hash64(stream, counter) & (1 << _FRACTION_BITS) - 1) / (1 << _FRACTION_BITS)


@inline
def draw_bits(key: int, salt: int, purpose: int) -> int:
    """32 random bits from the two halves of a hand's 64-bit key, in vector lanes."""
    x = word(word(key + word(purpose * _GOLDEN_32)) ^ salt)
    x = word((x ^ shift_down(x, 16)) * _LOWBIAS[0])
    x = word((x ^ shift_down(x, 15)) * _LOWBIAS[1])
    return word(x ^ shift_down(x, 16))


@inline
def below(bits: int, limit: int) -> int:
    """A number under `limit` (32 at most), uniform to within one part in four million."""
    return shift_down(shift_down(bits, 5) * limit, 27)
