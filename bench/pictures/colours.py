"""Random colours that a person can tell apart."""

from colorsys import hls_to_rgb
from random import Random

Colour = tuple[int, int, int]

WHITE = (255, 255, 255)
BLACK = (0, 0, 0)


def hls(hue: float, lightness: float, saturation: float) -> Colour:
    r, g, b = (round(255 * part) for part in hls_to_rgb(hue % 1, lightness, saturation))
    return r, g, b


def mix(first: Colour, second: Colour, share: float) -> Colour:
    r, g, b = (round(x + (y - x) * share) for x, y in zip(first, second, strict=True))
    return r, g, b


def paper(rng: Random) -> Colour:
    return WHITE if rng.random() < 0.65 else hls(rng.uniform(0.08, 0.16), 0.96, rng.random() * 0.7)


def night(rng: Random) -> Colour:
    return hls(rng.random(), rng.uniform(0.05, 0.18), rng.uniform(0, 0.5))


def ink(rng: Random) -> Colour:
    return BLACK if rng.random() < 0.45 else hls(rng.random(), rng.uniform(0.12, 0.3), rng.random())


def tint(rng: Random) -> Colour:
    """A fill that stands out from paper, and on which ink still shows."""
    saturation = 0 if rng.random() < 0.2 else rng.uniform(0.35, 0.9)
    return hls(rng.random(), rng.uniform(0.58, 0.8), saturation)


def strong(rng: Random) -> Colour:
    return hls(rng.random(), rng.uniform(0.35, 0.55), rng.uniform(0.45, 0.9))


def ruling(rng: Random) -> Colour:
    """The faint lines of squared paper."""
    return hls(rng.choice([0.58, 0.58, 0.4, 0.07]), rng.uniform(0.68, 0.8), rng.uniform(0, 0.6))


def palette(rng: Random, count: int) -> list[Colour]:
    start, lightness, saturation = rng.random(), rng.uniform(0.52, 0.74), rng.uniform(0.55, 0.9)
    return [hls(start + i / count, lightness, saturation) for i in range(count)]
