"""Finds the walls in a Pillow image, by the rule for image files."""

import sys
from typing import TYPE_CHECKING, TypeGuard

import numpy as np
from numpy.typing import NDArray

from . import _arrays
from ._native import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

_FULL = 255
_WHITE = 3 * _FULL
_DEEP_WHITE = 65_535
# The greys in which map savers write unknown and free cells.
_UNKNOWN_GREY = 205
_FREE_GREY = 254


def is_image(value: object) -> "TypeGuard[Image]":
    """Does not import Pillow: whoever has an image has done that."""
    pillow = sys.modules.get("PIL.Image")
    return pillow is not None and isinstance(value, pillow.Image)


def walls(image: "Image", negate: bool) -> NDArray[np.bool_]:
    """The pixels that are darker than mid-grey (lighter, if negated) when laid over floor."""
    _arrays.check_size(image.height, image.width, "the image")
    try:
        image.load()
        return _deep_walls(image, negate) if image.mode.startswith("I") else _shallow_walls(image, negate)
    except (OSError, ValueError) as cause:
        raise InputError(f"cannot read the image: {cause}") from cause


def unknown(image: "Image", is_wall: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The unknown cells, if a map saver wrote the image: some floor is white, and most of the rest has its grey."""
    if image.mode not in ("L", "LA", "P", "RGB", "RGBA"):
        return np.zeros_like(is_wall)
    pixels = np.asarray(image.convert("RGBA"))
    is_grey: NDArray[np.bool_] = (pixels == (_UNKNOWN_GREY, _UNKNOWN_GREY, _UNKNOWN_GREY, _FULL)).all(axis=-1)
    white = np.count_nonzero(pixels[..., :3].mean(axis=-1) >= _FREE_GREY)
    is_saved_map = white > 0 and 2 * np.count_nonzero(is_grey) > np.count_nonzero(~is_wall) - white
    return is_grey if is_saved_map else np.zeros_like(is_wall)


def _deep_walls(image: "Image", negate: bool) -> NDArray[np.bool_]:
    """For 16-bit greys, which Pillow's own conversion would clip."""
    grey = np.asarray(image)
    is_wall = grey > _DEEP_WHITE / 2 if negate else grey < _DEEP_WHITE / 2
    if "transparency" in image.info:
        is_wall &= grey != image.info["transparency"]
    return is_wall


def _shallow_walls(image: "Image", negate: bool) -> NDArray[np.bool_]:
    if image.mode in ("1", "L", "F") and "transparency" not in image.info:
        grey = np.asarray(image.convert("L"))
        return grey > _FULL // 2 if negate else grey <= _FULL // 2
    if image.mode == "La":
        # This is the only conversion that Pillow has for that mode.
        image = image.convert("LA")
    red, green, blue, opacity = np.moveaxis(np.asarray(image.convert("RGBA")), -1, 0)
    lightness = red.astype(np.int32) + green + blue
    darkness = lightness if negate else _WHITE - lightness
    is_wall: NDArray[np.bool_] = darkness * opacity > _WHITE * _FULL // 2
    return is_wall
