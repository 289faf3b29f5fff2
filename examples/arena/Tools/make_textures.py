#!/usr/bin/env python3
"""Writes the arena's textures and icons to ../Textures. Each is a function from a place to a colour."""

import math
import random
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from gltf import encode_png

Pixel = tuple[float, float, float, float]
Painter = Callable[[float, float], Pixel]  # across and down, from 0 to 1
Point = tuple[float, float]


def paint(color: int, shade: float = 1, alpha: float = 1) -> Pixel:
    return (color >> 16) * shade, (color >> 8 & 255) * shade, (color & 255) * shade, 255 * alpha


@cache
def chance(*seed: int) -> float:
    return random.Random(str(seed)).random()


def noise(x: float, y: float, across: int, down: int) -> float:
    """From -0.5 to 0.5. It wraps around."""
    (column, u), (row, v) = divmod(x * across, 1), divmod(y * down, 1)
    a, b, c, d = (chance((int(column) + i) % across, (int(row) + j) % down, across) for j in (0, 1) for i in (0, 1))
    return (a + (b - a) * u) * (1 - v) + (c + (d - c) * u) * v - 0.5


def masonry(colors: Sequence[int], mortar: int, across: int, down: int) -> Painter:
    def painter(x: float, y: float) -> Pixel:
        row, v = divmod(y * down + 0.07 * noise(x, y, 12, 12) + down, 1)
        course = int(row) % down
        column, u = divmod(x * across + course * 0.5 + 0.3 * chance(course) + 0.06 * noise(y, x, 14, 14), 1)
        stone = chance(int(column) % across, course)
        edge = 0.03 - math.hypot(max(0.03 - min(u, 1 - u) / across, 0), max(0.03 - min(v, 1 - v) / down, 0))
        if edge < 0.004:
            return paint(mortar)
        bevel = (0.08 if v < 0.5 else -0.14) * max(1 - edge / 0.018, 0)
        return paint(colors[int(stone * 97) % len(colors)], 0.9 + 0.14 * stone + bevel + 0.08 * noise(x, y, 20, 20))

    return painter


def planks(x: float, y: float) -> Pixel:
    plank, u = divmod(x * 5, 1)
    return paint(0xB9814A, 0.55 if u < 0.08 else 0.9 + 0.16 * chance(int(plank)) + 0.16 * noise(x, y, 40, 4))


def crate(x: float, y: float) -> Pixel:
    frame = min(x, y, 1 - x, 1 - y, abs(x - y) * 0.7 + 0.06)
    if frame < 0.13:
        return paint(0xDDAA66, 1 + 0.12 * noise(x, y, 8, 30))
    return paint(0x5E3C20) if frame < 0.155 else planks(x, y)


def leaves(x: float, y: float) -> Pixel:
    return paint(0x62A346, 0.95 + 0.2 * noise(x, y, 5, 5) + 0.1 * round(3 * noise(x, y, 22, 22)))


def banner(x: float, y: float) -> Pixel:
    side = abs(x - 0.5)
    hem = min(0.5 - side, (0.8 + side * 0.4 - y) * 2)
    is_gold = 0.05 < hem < 0.1 or 0.13 < side + abs(y - 0.38) * 1.5 < 0.25
    return paint(0xF2C14E if is_gold else 0xB82E36, 0.93 + 0.07 * math.cos(x * 19), alpha=hem >= 0)


def radial(alpha: Callable[[float, float], float]) -> Painter:
    """White, with an alpha by the distance from the middle and the angle from the top."""
    return lambda x, y: paint(0xFFFFFF, alpha=alpha(2 * math.hypot(x - 0.5, y - 0.5), math.atan2(x - 0.5, 0.5 - y)))


def band(radius: float, inner: float) -> float:
    """Rises from nothing at the inner radius to a sharp rim."""
    return max(min((radius - inner) / (0.97 - inner), (1 - radius) / 0.03), 0) ** 2


def inside(outline: Sequence[Point], x: float, y: float) -> bool:
    edges = zip(outline, [*outline[1:], outline[0]])
    crossed = ((ay > y) != (by > y) and x < ax + (y - ay) / (by - ay) * (bx - ax) for (ax, ay), (bx, by) in edges)
    return sum(crossed) % 2 == 1


def icon(color: int, *outlines: Sequence[Point]) -> Painter:
    """The outlines are on a grid of 16 by 16."""

    def painter(x: float, y: float) -> Pixel:
        samples = [(16 * x + i / 16, 16 * y + j / 16) for i in (-1, 0, 1) for j in (-1, 0, 1)]
        covered = sum(any(inside(outline, u, v) for outline in outlines) for u, v in samples)
        return paint(color, 1.1 - 0.3 * y, covered / len(samples))

    return painter


def around(point: Callable[[float], Point], corners: int = 40) -> list[Point]:
    return [point(math.tau * corner / corners) for corner in range(corners)]


def heart(a: float) -> Point:
    down = sum(size * math.cos(n * a) for n, size in enumerate((7, -5.7, 2.2, 0.9, 0.4)))
    return 8 + 7 * math.sin(a) ** 3, down


def star(a: float) -> Point:
    return 8 + math.sin(a) * (5.2 + 2.4 * math.cos(8 * a)), 8 + math.cos(a) * (5.2 + 2.4 * math.cos(8 * a))


SWORD: list[Point] = [(15, 1), (14.4, 4), (7, 11), (9, 13), (8, 14), (5.7, 11.7), (2.4, 15), (1, 13.6), (4.3, 10.3),
                      (2, 8), (3, 7), (5, 9), (12, 1.6)]
ARROWS: list[list[Point]] = [[(x, 3), (x + 3, 3), (x + 7.5, 8), (x + 3, 13), (x, 13), (x + 4.5, 8)] for x in (1.5, 7)]
TEXTURES: dict[str, tuple[int, Painter]] = {
    "Flagstones": (256, masonry([0xD9C7A3, 0xD2BD9A, 0xCFC2A8, 0xDCC49C], 0x94866C, 4, 5)),
    "Bricks": (192, masonry([0xC4BDB4, 0xB9B4B0, 0xCBBFAE], 0x77706C, 3, 6)),
    "Planks": (64, planks),
    "Crate": (96, crate),
    "Leaves": (96, leaves),
    "Banner": (96, banner),
    "Shade": (64, lambda _, y: paint(0xFFFFFF, alpha=(1 + math.cos(math.pi * y)) / 2)),
    "Glow": (64, radial(lambda radius, _: math.pow(max(1 - radius, 0), 1.5))),
    "Target": (128, radial(lambda radius, _: max(band(radius, 0.6), 0.3 * (radius < 0.98)))),
    "Ripple": (192, radial(lambda radius, _: band(radius, 0.8))),
    "Slash": (128, radial(lambda radius, angle: band(radius, 0.4) * max(1 - (angle / 1.5) ** 2, 0))),
    "Burst": (96, icon(0xFFB04A, around(star, 16))),
    "Sword": (96, icon(0xDCEBFF, SWORD)),
    "Blade": (96, icon(0x8FE0FF, SWORD, [(3, 3), (7, 0.6), (12, 0.3), (7.5, 2)],
                       [(13, 13), (15.4, 9), (15.7, 4), (14, 8.5)])),
    "Heart": (96, icon(0xFF5A6A, around(heart))),
    "Drop": (96, icon(0xD0304E, around(lambda a: (8 + 6 * math.sin(a) * math.sin(a / 2), 8 - 7 * math.cos(a))))),
    "Lightning": (96, icon(0x8FE0FF, [(10.5, 0.5), (3, 9), (7.3, 9), (5.5, 15.5), (13, 6.5), (8.7, 6.5)])),
    "Axe": (96, icon(0xFF8A5A, [(7.3, 1), (8.7, 1), (8.7, 15.5), (7.3, 15.5)],
                     [(3, 1), (8, 4), (13, 1), (15, 5.5), (13, 10), (8, 7), (3, 10), (1, 5.5)])),
    "Arrows": (96, icon(0x8CF0A0, *ARROWS)),
    "Hourglass": (96, icon(0xFFD75E, [(3, 1), (13, 1), (12, 4), (9, 8), (12, 12), (13, 15), (3, 15),
                                      (4, 12), (7, 8), (4, 4)])),
}


def main() -> None:
    for name, (size, painter) in TEXTURES.items():
        places = [(step + 0.5) / size for step in range(size)]
        rows = [[[min(3 * round(part / 3), 255) for part in painter(x, y)] for x in places] for y in places]
        (Path(__file__).resolve().parent.parent / "Textures" / f"{name}.png").write_bytes(encode_png(rows))


if __name__ == "__main__":
    main()
