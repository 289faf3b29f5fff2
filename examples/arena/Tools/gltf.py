"""Writes a skinned, animated model as binary glTF.

Everything here is given in the engine's space: left-handed, +Y up and +Z forward. glTF is right-handed, so Z is
mirrored on the way out, and mirrored back by the importer.
"""

import json
import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

Vector = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]
Color = tuple[int, int, int]


@dataclass(frozen=True)
class Joint:
    name: str
    parent: str | None
    position: Vector  # in the model, at rest


@dataclass(frozen=True)
class Vertex:
    position: Vector
    normal: Vector
    uv: tuple[float, float]
    weights: dict[str, float]  # by joint, at most four


@dataclass
class Mesh:
    vertices: list[Vertex] = field(default_factory=list)
    triangles: list[tuple[int, int, int]] = field(default_factory=list)  # clockwise from the front


@dataclass(frozen=True)
class Clip:
    name: str
    times: list[float]
    rotations: dict[str, list[Quaternion]]  # by joint, one for each time
    shifts: dict[str, list[Vector]]  # from the joint's place at rest


def encode_png(rows: Sequence[Sequence[Sequence[int]]]) -> bytes:
    """A pixel has three parts, or four with its alpha."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 2 if len(rows[0][0]) == 3 else 6, 0, 0, 0)
    pixels = b"".join(b"\0" + bytes(part for color in row for part in color) for row in rows)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b"")


def _mirrored(vector: Sequence[float]) -> Vector:
    return vector[0], vector[1], -vector[2]


def _padded(data: bytes, filler: bytes) -> bytes:
    return data + filler * (-len(data) % 4)


class _Buffer:
    """The binary chunk, with the views and accessors that describe it."""

    _COMPONENTS = {"B": 5121, "H": 5123, "f": 5126}
    _SHAPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

    def __init__(self) -> None:
        self.data = b""
        self.views: list[dict[str, int]] = []
        self.accessors: list[dict[str, Any]] = []

    def add_view(self, data: bytes) -> int:
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)})
        self.data += _padded(data, b"\0")
        return len(self.views) - 1

    def add(self, rows: Sequence[Sequence[float]], code: str = "f", bounded: bool = False) -> int:
        layout = struct.Struct(f"<{len(rows[0])}{code}")
        data = b"".join(layout.pack(*row) for row in rows)
        accessor: dict[str, Any] = {
            "bufferView": self.add_view(data),
            "componentType": self._COMPONENTS[code],
            "count": len(rows),
            "type": self._SHAPES[len(rows[0])],
        }
        if bounded:
            columns = list(zip(*layout.iter_unpack(data)))
            accessor.update(min=[min(column) for column in columns], max=[max(column) for column in columns])
        self.accessors.append(accessor)
        return len(self.accessors) - 1


class _Skeleton:
    def __init__(self, joints: Sequence[Joint]) -> None:
        self.joints = joints
        self.index = {joint.name: index for index, joint in enumerate(joints)}

    def translation(self, name: str, shift: Vector = (0, 0, 0)) -> Vector:
        joint = self.joints[self.index[name]]
        base = self.joints[self.index[joint.parent]].position if joint.parent else (0, 0, 0)
        return _mirrored([round(at - parent + by, 5) for at, parent, by in zip(joint.position, base, shift)])

    def nodes(self) -> list[dict[str, Any]]:
        nodes: list[dict[str, Any]] = []
        for joint in self.joints:
            nodes.append({"name": joint.name, "translation": self.translation(joint.name)})
            if joint.parent:
                nodes[self.index[joint.parent]].setdefault("children", []).append(self.index[joint.name])
        return nodes

    def skin(self, buffer: _Buffer) -> dict[str, Any]:
        unturned = (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0)
        binds = [(*unturned, *(-part for part in _mirrored(joint.position)), 1) for joint in self.joints]
        return {"joints": list(range(len(self.joints))), "inverseBindMatrices": buffer.add(binds)}


def _primitive(mesh: Mesh, skeleton: _Skeleton, buffer: _Buffer) -> dict[str, Any]:
    def four(values: Sequence[float]) -> list[float]:
        return [*values, 0, 0, 0][:4]

    attributes = {
        "POSITION": buffer.add([_mirrored(vertex.position) for vertex in mesh.vertices], bounded=True),
        "NORMAL": buffer.add([_mirrored(vertex.normal) for vertex in mesh.vertices]),
        "TEXCOORD_0": buffer.add([vertex.uv for vertex in mesh.vertices]),
        "JOINTS_0": buffer.add([four([skeleton.index[name] for name in v.weights]) for v in mesh.vertices], "B"),
        "WEIGHTS_0": buffer.add([four(list(vertex.weights.values())) for vertex in mesh.vertices]),
    }
    indices = buffer.add([(index,) for triangle in mesh.triangles for index in reversed(triangle)], "H")
    return {"attributes": attributes, "indices": indices, "material": 0}


def _animation(clip: Clip, skeleton: _Skeleton, buffer: _Buffer) -> dict[str, Any]:
    tracks: list[tuple[str, str, Sequence[Sequence[float]]]] = []
    for name, rotations in clip.rotations.items():
        tracks.append((name, "rotation", [(-x, -y, z, w) for x, y, z, w in rotations]))
    for name, shifts in clip.shifts.items():
        tracks.append((name, "translation", [skeleton.translation(name, shift) for shift in shifts]))
    times = buffer.add([(time,) for time in clip.times], bounded=True)
    return {
        "name": clip.name,
        "samplers": [{"input": times, "output": buffer.add(values)} for _, _, values in tracks],
        "channels": [
            {"sampler": sampler, "target": {"node": skeleton.index[name], "path": path}}
            for sampler, (name, path, _) in enumerate(tracks)
        ],
    }


def encode_model(joints: Sequence[Joint], mesh: Mesh, png: bytes, clips: Sequence[Clip]) -> bytes:
    """The bytes of a .glb file. The first joint is the root, and parents come before their children."""
    buffer = _Buffer()
    skeleton = _Skeleton(joints)
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0, len(joints)]}],
        "nodes": [*skeleton.nodes(), {"name": "Body", "mesh": 0, "skin": 0}],
        "skins": [skeleton.skin(buffer)],
        "meshes": [{"name": "Body", "primitives": [_primitive(mesh, skeleton, buffer)]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}],
        "textures": [{"source": 0}],
        "images": [{"bufferView": buffer.add_view(png), "mimeType": "image/png"}],
        "animations": [_animation(clip, skeleton, buffer) for clip in clips],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }
    if not clips:
        del document["animations"]
    text = _padded(json.dumps(document, separators=(",", ":")).encode(), b" ")
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(buffer.data), b"BIN") + buffer.data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
