#!/usr/bin/env python3
"""Writes the arena's music and effects to ../Sounds. It needs oggenc, from vorbis-tools."""

import struct
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from synth import RATE, Samples, bell, crash, flute, hiss, horn, lute, mix, shaped, thud, tone

Instrument = Callable[[int, float], Samples]
Part = tuple[float, float, Samples]

NOTES = "C C# D Eb E F F# G G# A Bb B".split()
DRUMS = {"x": (0.8, thud(48, 0.22)), "s": (0.45, crash(5000, 2500, 0.14)), "h": (0.16, crash(9000, 9000, 0.05))}


def pitch_of(note: str) -> int:
    return NOTES.index(note[:-1]) + 12 * (int(note[-1]) + 1)


def melody(instrument: Instrument, gain: float, step: float, score: str) -> Iterator[Part]:
    """A word of the score is one step: a note such as Bb4, "-" to hold it, or "." to rest. Bar lines are skipped."""
    words = score.replace("|", " ").split()
    for index, word in enumerate(words):
        if word not in "-.":
            steps = next(n for n, later in enumerate([*words[index + 1 :], "."], 1) if later != "-")
            yield index * step, gain, instrument(pitch_of(word), steps * step)


def song(step: float, lead: Instrument, tune: str, chords: str, picking: list[int], drums: str) -> Samples:
    """A loop with eight steps to a bar. Each bar has a chord, such as D3m, whose notes the lute picks."""
    parts = list(melody(lead, 0.42, step, tune))
    parts += [(start + 3 * step, gain / 4, samples) for start, gain, samples in parts]  # an echo
    for bar, chord in enumerate(chords.split()):
        root = pitch_of(chord.rstrip("m"))
        notes = [root, root + (3 if chord.endswith("m") else 4), root + 7, root + 12]
        for beat in range(8):
            start = (bar * 8 + beat) * step
            parts.append((start, 0.36, lute(notes[picking[beat]], step)))
            if beat % 4 == 0:
                parts.append((start, 0.3, horn(root - 12, step * 3.5)))
            if drums[beat] in DRUMS:
                parts.append((start, *DRUMS[drums[beat]]))
    return mix(parts, loop=len(chords.split()) * 8 * step)


def music() -> dict[str, Samples]:
    title = """D5 - - - A4 - D5 E5 | F5 - - - E5 - D5 - | C5 - - - A4 - C5 - | G4 - - - - - . . |
               D5 - - - A4 - D5 E5 | F5 - - - G5 - F5 - | E5 - - - C#5 - E5 - | D5 - - - - - . ."""
    battle = """D5 - A4 D5 F5 - E5 D5 | E5 - C5 E5 G5 - F5 E5 | F5 - D5 F5 Bb5 - A5 G5 | A5 - - - E5 - . . |
                D5 - A4 D5 F5 - E5 D5 | E5 - C5 E5 G5 - A5 G5 | F5 - D5 - E5 - C#5 - | D5 - - - - - . . |
                A5 - - G5 F5 - C5 - | G5 - - F5 E5 - C5 - | D5 - G5 - Bb5 - A5 G5 | A5 - - - F5 - D5 - |
                F5 - - G5 F5 - D5 - | E5 - - F5 G5 - E5 - | A5 - E5 - C#5 - E5 - | A4 - - - - - . ."""
    battle_chords = "D3m C3 Bb2 A2 D3m C3 Bb2 D3m F3 C3 G3m D3m Bb2 C3 A2 A2"
    boss = """D4 - - D4 F4 - D4 - | Eb4 - - Eb4 G4 - Eb4 - | D4 - F4 - A4 - G#4 A4 | Bb4 - - - G4 - Eb4 - |
              D5 - - D5 Bb4 - G4 - | D5 - - D5 Bb4 - F4 - | E4 - A4 - C#5 - E5 - | C#5 - A4 - E4 - C#4 -"""
    return {
        "Title": song(0.32, flute, title, "D3m Bb2 F3 C3 D3m Bb2 A2 D3m", [0, 2, 3, 2, 1, 2, 3, 2], "........"),
        "Battle": song(0.2, flute, battle, battle_chords, [0, 2, 3, 0, 2, 3, 1, 2], "xhshxxsh"),
        "Boss": song(0.17, horn, boss, "D3m Eb3 D3m Eb3 G3m Bb2 A2 A2", [0, 0, 3, 0, 0, 3, 2, 1], "xxsxhxss"),
        "Victory": mix([*melody(horn, 1, 0.14, "D4 F#4 A4 D5 - A4 D5 - E5 - F#5 - - - - - - -"),
                        *melody(horn, 0.7, 0.14, "D3 - - - - - A3 - - - D4 - - - - - - -")]),
        "Defeat": mix([*melody(horn, 1, 0.3, "A4 - F4 - E4 - D4 - - - -"),
                       *melody(horn, 0.7, 0.3, "D3 - - - A2 - D2 - - - -")]),
    }


def effects() -> dict[str, tuple[float, Samples]]:
    """Each with its loudest level."""
    return {
        "Swing": (0.4, shaped(hiss(900, 5000, 0.16), 0.05, 10)),
        "Roll": (0.3, shaped(hiss(1500, 300, 0.3), 0.08, 5)),
        "Jump": (0.25, shaped(tone(57, 74, 0.14, (1, 0.3)), 0.01, 10)),
        "Hit": (0.7, mix([(0, 1, thud(58, 0.12)), (0, 0.8, crash(6000, 1500, 0.1)), (0, 0.2, bell(93, 0.2))])),
        "Ouch": (0.8, mix([(0, 1, shaped(tone(55, 43, 0.25, (1, 0.6, 0.5, 0.3)), 0.005, 9)),
                           (0, 1, crash(3000, 500, 0.2))])),
        "Fall": (0.5, mix([(0, 1, shaped(tone(60, 41, 0.35, (1, 0.5, 0.3)), 0.01, 6)), (0.3, 1, thud(46, 0.2))])),
        "Shoot": (0.45, mix([(0, 1, lute(50, 0)), (0, 0.5, crash(7000, 2000, 0.15))])),
        "Knock": (0.55, mix([(0, 1, thud(62, 0.09)), (0, 0.5, crash(2000, 800, 0.06))])),
        "Splinter": (0.6, mix((0.04 * n, 1 - 0.15 * n, crash(4500 - 600 * n, 900, 0.09)) for n in range(5))),
        "Fuse": (0.25, shaped(hiss(6000, 9000, 1), 0.02, 0)),
        "Boom": (0.95, mix([(0, 1, thud(43, 0.7)), (0, 1.4, crash(2500, 90, 1.1))])),
        "Quake": (0.85, mix([(0, 1, thud(46, 0.45)), (0, 0.8, crash(1200, 120, 0.5))])),
        "Gate": (0.6, mix([(0, 1, shaped(hiss(160, 260, 1.5), 0.2, 0)), (1.45, 1.5, thud(45, 0.4))])),
        "Coin": (0.22, mix([(0, 1, bell(86, 0.1)), (0.06, 1, bell(93, 0.3))])),
        "Boon": (0.45, mix((0.07 * n, 1, bell(pitch, 0.6)) for n, pitch in enumerate((74, 78, 81, 86)))),
        "Horn": (0.55, mix(melody(horn, 1, 0.16, "D3 - A3 - - - - -"))),
        "Tick": (0.3, bell(81, 0.06)),
        "Confirm": (0.5, mix([(0, 1, bell(74, 0.1)), (0.06, 1, bell(81, 0.2))])),
    }


def write(name: str, level: float, samples: Samples) -> None:
    gain = 32767 * level / max(abs(sample) for sample in samples)
    path = Path(__file__).resolve().parent.parent / "Sounds" / f"{name}.ogg"
    command = ["oggenc", "--quiet", "--raw", "--raw-chan=1", f"--raw-rate={RATE}", "--quality=1", "--serial=1"]
    raw = struct.pack(f"<{len(samples)}h", *(round(sample * gain) for sample in samples))
    subprocess.run([*command, "-o", str(path), "-"], input=raw, check=True)


def main() -> None:
    for name, samples in music().items():
        write(name, 0.75, samples)
    for name, (level, samples) in effects().items():
        write(name, level, samples)


if __name__ == "__main__":
    main()
