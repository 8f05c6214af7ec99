"""Turns an array of costs into whole numbers of ticks."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays
from ._native import InputError

_MOST_COST = 1_000_000
# Powers of ten beyond this are past the range of a float.
_MOST_EXPONENT = 300


def checked_scale(scale: object) -> float | None:
    """The value of ``scale=``."""
    if scale is None:
        return None
    if isinstance(scale, bool) or not isinstance(scale, Real) or not 0 < float(scale) < math.inf:
        raise InputError(f"scale must be a number above 0, not {scale!r}")
    return float(scale)


def cost_values(costs: ArrayLike, scale: float | None) -> NDArray[np.uint32]:
    """Whole costs in the same shape, with 0 for a wall: that is inf, NaN, 0 or a negative."""
    given = _arrays.numbers(_arrays.plain(costs, "costs"), "costs")
    return floor_costs(np.atleast_1d(given), np.atleast_1d(is_floor(given)), scale).reshape(given.shape)


def is_floor(costs: NDArray[Any]) -> NDArray[np.bool_]:
    """The cells that are floor, where there is no board to say so."""
    floor = costs > 0
    if costs.dtype.kind == "f":
        floor &= costs < math.inf
    return floor


def floor_costs(costs: NDArray[Any], floor: NDArray[np.bool_], scale: float | None) -> NDArray[np.uint32]:
    """Whole costs. One that is out of range is an error on floor, and 0 under a wall."""
    with np.errstate(invalid="ignore", over="ignore"):
        if scale is None:
            # A float16 cannot hold the limit that it is compared with.
            scaled = costs.astype(np.float32) if costs.dtype.type is np.float16 else costs
        else:
            scaled = np.multiply(costs, scale, dtype=np.float64)
            np.rint(scaled, out=scaled)
        fits = scaled >= 1
        fits &= scaled <= _MOST_COST
        if scale is None and scaled.dtype.kind == "f":
            fits &= np.rint(scaled) == scaled
        faults = floor & ~fits
        if faults.any():
            raise _refusal(costs, floor, faults, scale)
        # Floats become signed integers faster than unsigned ones.
        whole = scaled.astype(np.int32, order="C")
    if not fits.all():
        whole *= fits
    return whole.view(np.uint32)


def _refusal(
    costs: NDArray[Any], floor: NDArray[np.bool_], faults: NDArray[np.bool_], scale: float | None
) -> InputError:
    """No scale helps floor that has the cost of a wall, so such a cell is named first."""
    wall_like = floor & ~is_floor(costs)
    if wall_like.any():
        faults = wall_like
        advice = "make it a wall in the map; or pass costs= alone, where inf, NaN, 0 and negatives are walls"
    else:
        advice = _scale_advice(costs[floor])
    index = np.unravel_index(faults.argmax(), faults.shape)
    place = f" at [{index[1]}, {index[0]}]" if costs.ndim == 2 else ""
    after = "" if scale is None else f" once it is scaled by {scale:.15g} and rounded"
    return InputError(
        f"the cost of the floor{place} is not a whole number from 1 to {_MOST_COST:,}{after}: "
        f"it is {costs[index]!s}\n  = help: {advice}"
    )


def _scale_advice(costs: NDArray[Any]) -> str:
    """Names the least power of ten that loses nothing, or else the scale that rounds least."""
    precision = np.finfo(costs.dtype if costs.dtype.kind == "f" else np.float64).eps
    values = np.unique(costs).astype(np.float64)
    least = float(values[0])
    most = float(values[-1])

    def is_in_range(scale: float) -> bool:
        return bool(np.rint(least * scale) >= 1 and np.rint(most * scale) <= _MOST_COST)

    def is_lossless(scale: float) -> bool:
        scaled = values * scale
        return bool((abs(scaled - np.rint(scaled)) <= scaled * precision).all())

    powers = (10.0**exponent for exponent in range(-_MOST_EXPONENT, _MOST_EXPONENT))
    scales = list(filter(is_in_range, powers)) or list(filter(is_in_range, [_MOST_COST / most]))
    if not scales:
        return f"no scale fits costs from {least:g} to {most:g}; clip them, or make the dearest cells walls"
    if lossless := next(filter(is_lossless, scales), None):
        return f"pass scale={lossless:.15g}, which multiplies every cost, and so the ticks"
    return f"pass scale={scales[-1]:.15g}, which multiplies every cost and rounds it to a whole number"
