#!/usr/bin/env python3
"""Writes the arena's knights to ../Models. They share a rig and the hero's clips, and differ in colours and hats."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from clips import MOTIONS, bake
from gltf import Color, Joint, Mesh, Vector, Vertex, encode_model, encode_png

SIDES = 12
SWATCH_WIDTH, SWATCH_HEIGHT = 16, 8
ARMS_AND_LEGS = (("R", 1), ("L", -1))


class Paint(IntEnum):
    """A swatch of the texture."""

    METAL = 0
    CLOTH = 1
    TRIM = 2
    LEATHER = 3
    DARK = 4
    EYES = 5


@dataclass(frozen=True)
class Ring:
    """A level slice of a body part. `tail` is how much it follows the part's second joint."""

    y: float
    half_width: float
    half_depth: float
    x: float = 0
    z: float = 0
    tail: float = 0


def make_rig() -> list[Joint]:
    joints = [
        Joint("Root", None, (0, 0, 0)),
        Joint("Hips", "Root", (0, 0.58, 0)),
        Joint("Chest", "Hips", (0, 0.72, 0)),
        Joint("Head", "Chest", (0, 1.1, 0)),
        Joint("Cape", "Chest", (0, 1.06, -0.19)),
    ]
    for side, sign in ARMS_AND_LEGS:
        joints += [
            Joint("Arm" + side, "Chest", (0.33 * sign, 1.02, 0)),
            Joint("Forearm" + side, "Arm" + side, (0.33 * sign, 0.8, 0)),
            Joint("Hand" + side, "Forearm" + side, (0.33 * sign, 0.58, 0)),
            Joint("Leg" + side, "Hips", (0.13 * sign, 0.54, 0)),
            Joint("Shin" + side, "Leg" + side, (0.13 * sign, 0.3, 0)),
        ]
    return joints


def smooth_normals(points: Sequence[Vector], triangles: Sequence[tuple[int, int, int]]) -> list[Vector]:
    sums = [[0.0, 0.0, 0.0] for _ in points]
    for triangle in triangles:
        a, b, c = (points[corner] for corner in triangle)
        u, v = [q - p for p, q in zip(a, b)], [q - p for p, q in zip(a, c)]
        for corner in triangle:
            for axis in range(3):
                sums[corner][axis] += u[axis - 2] * v[axis - 1] - u[axis - 1] * v[axis - 2]
    return [(x / length, y / length, z / length) for x, y, z in sums for length in [math.hypot(x, y, z)]]


def add_part(mesh: Mesh, paint: Paint, joint: str, rings: Sequence[Ring], tail_joint: str = "") -> None:
    """A closed, rounded solid through rings that are given from top to bottom."""

    def rounded(value: float) -> float:
        return math.copysign(abs(value) ** 0.75, value)

    outline = [(rounded(math.cos(a)), rounded(math.sin(a))) for a in (2 * math.pi * i / SIDES for i in range(SIDES))]
    points = [(r.x + x * r.half_width, r.y, r.z + z * r.half_depth) for r in rings for x, z in outline]
    bottom = len(points) - SIDES
    triangles = [(0, i + 1, i) for i in range(1, SIDES - 1)]
    triangles += [(bottom, bottom + i, bottom + i + 1) for i in range(1, SIDES - 1)]
    for here in range(bottom):
        beside = here - here % SIDES + (here + 1) % SIDES
        triangles += [(here, beside, beside + SIDES), (here, beside + SIDES, here + SIDES)]

    first = len(mesh.vertices)
    mesh.triangles += [(first + a, first + b, first + c) for a, b, c in triangles]
    for index, (point, normal) in enumerate(zip(points, smooth_normals(points, triangles))):
        ring = rings[index // SIDES]
        depth = (rings[0].y - ring.y) / (rings[0].y - rings[-1].y)
        weights = {name: weight for name, weight in ((joint, 1 - ring.tail), (tail_joint, ring.tail)) if weight > 0}
        mesh.vertices.append(Vertex(point, normal, ((paint + 0.5) / len(Paint), 0.2 + 0.6 * depth), weights))


def blob(center: Vector, half_size: Vector) -> list[Ring]:
    (x, y, z), (width, height, depth) = center, half_size
    profile = ((1, 0.3), (0.7, 0.76), (0, 1), (-0.7, 0.76), (-1, 0.3))
    return [Ring(y + level * height, width * girth, depth * girth, x, z) for level, girth in profile]


def add_body(mesh: Mesh) -> None:
    torso = [Ring(1.12, 0.14, 0.11), Ring(1.04, 0.27, 0.19), Ring(0.88, 0.27, 0.21), Ring(0.7, 0.22, 0.17, tail=0.5)]
    add_part(mesh, Paint.CLOTH, "Chest", [*torso, Ring(0.46, 0.29, 0.22, tail=1)], "Hips")
    add_part(mesh, Paint.LEATHER, "Hips", [Ring(0.73, 0.245, 0.195), Ring(0.64, 0.255, 0.205)])
    add_part(mesh, Paint.TRIM, "Hips", blob((0, 0.685, 0.2), (0.07, 0.06, 0.03)))
    cape = [Ring(1.09, 0.2, 0.04, z=-0.17), Ring(0.85, 0.28, 0.035, z=-0.25, tail=0.7)]
    add_part(mesh, Paint.CLOTH, "Chest", [*cape, Ring(0.36, 0.34, 0.025, z=-0.29, tail=1)], "Cape")
    helmet = [Ring(1.64, 0.09, 0.09), Ring(1.58, 0.21, 0.21), Ring(1.44, 0.28, 0.28), Ring(1.2, 0.28, 0.28)]
    add_part(mesh, Paint.METAL, "Head", [*helmet, Ring(1.1, 0.2, 0.21)])
    add_part(mesh, Paint.DARK, "Head", blob((0, 1.35, 0.18), (0.235, 0.085, 0.125)))
    add_part(mesh, Paint.TRIM, "ForearmL", blob((-0.45, 0.66, 0), (0.04, 0.29, 0.26)))
    add_part(mesh, Paint.CLOTH, "ForearmL", blob((-0.475, 0.66, 0), (0.05, 0.22, 0.19)))


def add_side(mesh: Mesh, side: str, sign: int) -> None:
    arm, leg = 0.33 * sign, 0.13 * sign
    add_part(mesh, Paint.EYES, "Head", blob((0.085 * sign, 1.355, 0.29), (0.035, 0.04, 0.022)))
    add_part(mesh, Paint.METAL, "Arm" + side, blob((arm, 1.03, 0), (0.145, 0.11, 0.15)))
    sleeve = [Ring(1.0, 0.08, 0.08, arm), Ring(0.8, 0.075, 0.075, arm, tail=0.5), Ring(0.64, 0.07, 0.07, arm, tail=1)]
    add_part(mesh, Paint.DARK, "Arm" + side, sleeve, "Forearm" + side)
    add_part(mesh, Paint.METAL, "Hand" + side, blob((arm, 0.59, 0), (0.095, 0.105, 0.1)))
    hose = [Ring(0.56, 0.1, 0.1, leg), Ring(0.3, 0.09, 0.09, leg, tail=0.5), Ring(0.1, 0.085, 0.085, leg, tail=1)]
    add_part(mesh, Paint.DARK, "Leg" + side, hose, "Shin" + side)
    boot = [Ring(0.24, 0.105, 0.105, leg), Ring(0.13, 0.1, 0.12, leg, 0.02), Ring(0.08, 0.11, 0.17, leg, 0.06)]
    add_part(mesh, Paint.LEATHER, "Shin" + side, [*boot, Ring(0, 0.11, 0.17, leg, 0.06)])


def add_plume(mesh: Mesh) -> None:
    add_part(mesh, Paint.TRIM, "Head", blob((0, 1.68, -0.05), (0.06, 0.15, 0.26)))
    add_part(mesh, Paint.TRIM, "Head", blob((0, 1.5, -0.31), (0.055, 0.2, 0.1)))


def add_brim(mesh: Mesh) -> None:
    add_part(mesh, Paint.CLOTH, "Head", [Ring(1.52, 0.25, 0.25), Ring(1.46, 0.36, 0.36), Ring(1.44, 0.35, 0.35)])
    add_part(mesh, Paint.TRIM, "Head", [Ring(1.84, 0.005, 0.005), Ring(1.62, 0.06, 0.06)])


def add_hood(mesh: Mesh) -> None:
    peak = [Ring(1.9, 0.01, 0.01, z=-0.26), Ring(1.7, 0.16, 0.18, z=-0.08), Ring(1.47, 0.31, 0.32)]
    add_part(mesh, Paint.CLOTH, "Head", peak)


def add_horns(mesh: Mesh) -> None:
    for _, sign in ARMS_AND_LEGS:
        tip = [Ring(1.98, 0.005, 0.005, 0.36 * sign), Ring(1.76, 0.055, 0.055, 0.43 * sign)]
        root = [Ring(1.58, 0.1, 0.08, 0.36 * sign), Ring(1.46, 0.1, 0.08, 0.2 * sign)]
        add_part(mesh, Paint.TRIM, "Head", tip + root)


def make_texture(colors: Sequence[int]) -> bytes:
    """A swatch for each paint, darker towards the bottom."""

    def shaded(color: int, row: int) -> Color:
        red, green, blue = (round(part * (1 - 0.3 * row / SWATCH_HEIGHT)) for part in color.to_bytes(3, "big"))
        return red, green, blue

    return encode_png([[shaded(c, row) for c in colors for _ in range(SWATCH_WIDTH)] for row in range(SWATCH_HEIGHT)])


def make_knight(colors: Sequence[int], add_headgear: Callable[[Mesh], None], with_clips: bool = False) -> bytes:
    """`colors` are 0xRRGGBB, in the order of Paint."""
    mesh = Mesh()
    add_body(mesh)
    for side, sign in ARMS_AND_LEGS:
        add_side(mesh, side, sign)
    add_headgear(mesh)
    return encode_model(make_rig(), mesh, make_texture(colors), [bake(motion) for motion in MOTIONS if with_clips])


def main() -> None:
    knights = {
        "Hero": make_knight([0xC8DCF5, 0x2F86F0, 0xFFC93C, 0x8A5A34, 0x2A3045, 0x9FF0FF], add_plume, with_clips=True),
        "Guard": make_knight([0xA7AEBB, 0xDE4338, 0xE8DCC0, 0x5C4030, 0x2B2528, 0xFFD75E], add_brim),
        "Scout": make_knight([0x8A7358, 0xF5A623, 0xFFF1D0, 0x5C4030, 0x2B2528, 0xFFFFFF], add_plume),
        "Archer": make_knight([0x9AA59A, 0x2FA85A, 0xE8DCC0, 0x5C4030, 0x1F2A22, 0xE6FF7A], add_hood),
        "Brute": make_knight([0x565B66, 0x9E2B25, 0xC9B99A, 0x3A2A20, 0x1E1A1C, 0xFFA03C], add_horns),
        "Warlord": make_knight([0x6C6880, 0x9040D0, 0xF4E9CF, 0x3D2C3A, 0x1A1620, 0xFF5A3C], add_horns),
    }
    for name, data in knights.items():
        (Path(__file__).resolve().parent.parent / "Models" / f"{name}.glb").write_bytes(data)


if __name__ == "__main__":
    main()
