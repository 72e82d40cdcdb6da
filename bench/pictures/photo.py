"""Turn a drawing into a photograph of it."""

from io import BytesIO
from math import cos, radians, sin
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps

from .sheet import Drawing

Array: TypeAlias = NDArray[np.float64]

TABLES = [(120, 82, 50), (176, 138, 96), (62, 60, 64), (150, 152, 156), (52, 76, 66)]


def photograph(rng: Random, drawing: Drawing) -> bytes:
    """The bytes of a JPEG. It is never so small or blurred that a person would lose the lines."""
    noise = np.random.default_rng(rng.getrandbits(64))
    image, zoom = _posed(rng, drawing, noise)
    sharpest = float(min(drawing.cell / 30, drawing.thinnest * 0.75)) * zoom
    image = image.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, max(0.4, min(2, sharpest)))))
    # No print is quite black, and the lamp is warm or cool.
    warmth = rng.uniform(-0.04, 0.12)
    lamp = np.array([1, 1 - warmth / 2, 1 - warmth * 1.3]) * rng.uniform(0.8, 0.97)
    black = rng.uniform(4, 28)
    light = _light(rng, image.width, image.height)[..., None] * lamp
    pixels = (black + np.asarray(image) * (1 - black / 255)) * light
    grain = rng.uniform(1.5, 6)
    pixels += noise.normal(0, grain, (image.height, image.width, 1))
    pixels += noise.normal(0, grain / 2, pixels.shape)
    jpeg = BytesIO()
    image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    image.save(jpeg, "JPEG", quality=rng.randint(50, 90))
    return jpeg.getvalue()


def _posed(rng: Random, drawing: Drawing, noise: np.random.Generator) -> tuple[Image.Image, float]:
    """The page as the camera sees it, and how much larger that is than the clean picture."""
    page, has_table = drawing.master, rng.random() < 0.35
    inset = drawing.bleed * drawing.scale
    if has_table:
        border = 0 if inset else round(drawing.cell * drawing.scale * rng.uniform(0.4, 1.5))
        page, inset = ImageOps.expand(page, border, drawing.ground), 0
    half = np.array(page.size) / 2 - inset
    box = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * half

    angle = radians(rng.uniform(-8, 8))
    tilt = np.array([rng.uniform(-0.07, 0.07), rng.uniform(-0.12, 0.12)]) / half.max()
    turn = np.array([(cos(angle), sin(angle)), (-sin(angle), cos(angle))])
    seen = (box / (1 + box @ tilt)[:, None]) @ turn / drawing.scale
    span = np.ptp(seen, axis=0)
    low, high = (0.0, 0.18) if has_table else (0.01, 0.06)
    before, after = (span * [rng.uniform(low, high), rng.uniform(low, high)] for _ in range(2))
    frame = span + before + after
    least = max(20 / drawing.cell, 0.9 / drawing.thinnest)
    zoom = float(
        min(max(least, 300 * (1600 / 300) ** rng.random() / frame.max()), 1600 / frame.max())
    )
    seen = (seen - seen.min(axis=0) + before) * zoom
    size = round(frame[0] * zoom), round(frame[1] * zoom)

    # Pillow's warp does not average, so the page is first brought near to its final size.
    shrink = min(1, 1.2 * zoom / drawing.scale)
    small = page.resize(
        (round(page.width * shrink), round(page.height * shrink)), Image.Resampling.LANCZOS
    )
    source = (box / page.size + 0.5) * small.size
    warped = small.convert("RGBA").transform(
        size, Image.Transform.PERSPECTIVE, _homography(seen, source), Image.Resampling.BICUBIC
    )
    image = _table(rng, size, noise) if has_table else Image.new("RGB", size, drawing.ground)
    image.paste(warped, mask=warped)
    return image, zoom


def _homography(start: Array, end: Array) -> list[float]:
    rows = []
    for (x, y), (u, v) in zip(start, end, strict=True):
        rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    return [float(term) for term in np.linalg.solve(np.array(rows), end.ravel())]


def _table(rng: Random, size: tuple[int, int], noise: np.random.Generator) -> Image.Image:
    grain = noise.normal(1, rng.uniform(0.01, 0.08), (90, 5, 1)) * rng.choice(TABLES)
    return Image.fromarray(grain.clip(0, 255).astype(np.uint8)).resize(
        size, Image.Resampling.BICUBIC
    )


def _light(rng: Random, width: int, height: int) -> Array:
    """A slope of light, a vignette, and sometimes the soft edge of a shadow."""
    x, y = np.linspace(-1, 1, width)[None, :], np.linspace(-1, 1, height)[:, None]

    def along() -> Array:
        angle = radians(rng.uniform(0, 360))
        return x * cos(angle) + y * sin(angle)

    light: Array = 1 + along() * rng.uniform(0.02, 0.16)
    light *= 1 - (x * x + y * y) * rng.uniform(0.02, 0.13)
    if rng.random() < 0.3:
        edge = np.tanh((along() - rng.uniform(-0.2, 0.6)) / rng.uniform(0.06, 0.25))
        light *= 1 - rng.uniform(0.15, 0.38) * (1 + edge) / 2
    light /= light.max()
    return light
