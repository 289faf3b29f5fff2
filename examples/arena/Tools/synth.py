"""A few instruments, as lists of samples. A pitch is a MIDI number: 69 is the A of 440 Hz."""

import math
import random
from collections.abc import Iterable, Sequence
from functools import cache

RATE = 22050
Samples = Sequence[float]


def hertz(pitch: float) -> float:
    return 440 * math.pow(2, (pitch - 69) / 12)


def shaped(samples: Samples, attack: float, decay: float) -> Samples:
    """Rises in `attack` seconds, dies away at the rate `decay`, and ends without a click."""
    seconds = len(samples) / RATE
    times = (index / RATE for index in range(len(samples)))
    return [s * min(t / attack, 1, (seconds - t) / 0.03) * math.exp(-decay * t) for t, s in zip(times, samples)]


def tone(start: float, end: float, seconds: float, harmonics: Sequence[float] = (1,), vibrato: float = 0) -> Samples:
    """Slides from one pitch to another."""
    samples, phase = [], 0.0
    for index in range(int(seconds * RATE)):
        t = index / RATE
        pitch = start + (end - start) * t / seconds + vibrato * min(t * 3, 1) * math.sin(t * 34)
        phase += math.tau * hertz(pitch) / RATE
        samples.append(sum(level * math.sin(phase * number) for number, level in enumerate(harmonics, 1)))
    return samples


def hiss(start: float, end: float, seconds: float) -> Samples:
    """Noise through a filter that slides from one cut-off to another, in Hz."""
    chance, count = random.Random(1), int(seconds * RATE)
    samples, first, second = [], 0.0, 0.0
    for index in range(count):
        share = 1 - math.exp(-math.tau * start * math.pow(end / start, index / count) / RATE)
        first += share * (chance.uniform(-1, 1) - first)
        second += share * (first - second)
        samples.append(second / math.sqrt(share))
    return samples


def mix(parts: Iterable[tuple[float, float, Samples]], loop: float = 0) -> Samples:
    """Each part has its start in seconds, and its gain. In a loop, what rings past the end wraps to the start."""
    placed = [(round(start * RATE), gain, samples) for start, gain, samples in parts]
    total = [0.0] * (round(loop * RATE) or max(start + len(samples) for start, _, samples in placed))
    for start, gain, samples in placed:
        for index, sample in enumerate(samples, start):
            total[index % len(total)] += gain * sample
    return total


@cache
def lute(pitch: int, seconds: float) -> Samples:
    """The higher a harmonic, the sooner it dies."""
    partials = ((n, tone(pitch + 12 * math.log2(n), pitch + 12 * math.log2(n), seconds + 0.4)) for n in range(1, 7))
    return mix((0, 0.7 / n, shaped(samples, 0.003, 2 + 2.2 * n)) for n, samples in partials)


@cache
def flute(pitch: int, seconds: float) -> Samples:
    return shaped(tone(pitch, pitch, seconds, (1, 0.25, 0.12), vibrato=0.15), 0.04, 0.6)


@cache
def horn(pitch: int, seconds: float) -> Samples:
    return shaped(tone(pitch, pitch, seconds, (0.6, 0.45, 0.3, 0.2, 0.12, 0.06), vibrato=0.08), 0.035, 0.9)


@cache
def bell(pitch: int, seconds: float) -> Samples:
    return shaped(tone(pitch, pitch, seconds, (1, 0.3, 0, 0.15)), 0.002, 5 / seconds)


def thud(pitch: float, seconds: float) -> Samples:
    return shaped(tone(pitch, pitch - 18, seconds, (1, 0.3)), 0.002, 4 / seconds)


def crash(start: float, end: float, seconds: float) -> Samples:
    return shaped(hiss(start, end, seconds), 0.002, 4 / seconds)
