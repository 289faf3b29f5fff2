"""The knights' clips, as a few key poses each.

A pose gives joints a pitch, yaw and roll in degrees. Pitch leans the body forward and swings a hanging limb back, yaw
turns to the right, and roll lifts the right arm outwards. "Shift" moves the hips, in metres.
"""

import math
from dataclasses import dataclass

from gltf import Clip, Quaternion, Vector

Pose = dict[str, Vector]

SAMPLES_PER_SECOND = 30
ZERO: Vector = (0, 0, 0)


@dataclass(frozen=True)
class Motion:
    name: str
    seconds: float
    keys: dict[float, Pose]  # by fraction of the clip, from 0 to 1
    eased: bool = True


# fmt: off
READY: Pose = {
    "Chest": (3, 0, 0), "Cape": (6, 0, 0),
    "ArmR": (-8, 10, 14), "ForearmR": (-48, 0, 0), "HandR": (14, 0, 0),
    "ArmL": (-8, 0, -14), "ForearmL": (-55, 20, 0),
    "LegR": (-4, 0, 5), "ShinR": (8, 0, 0), "LegL": (-4, 0, -5), "ShinL": (8, 0, 0),
}
BREATH = READY | {"Shift": (0, -0.025, 0), "Chest": (6, 0, 0), "Head": (-3, 0, 0), "Cape": (10, 0, 0),
                  "ForearmR": (-54, 0, 0), "LegR": (-12, 0, 5), "ShinR": (24, 0, 0), "LegL": (-12, 0, -5),
                  "ShinL": (24, 0, 0)}
WIND_UP = READY | {"Shift": (0, -0.04, -0.06), "Hips": (0, 20, 0), "Chest": (-8, 40, 0), "Head": (4, -50, 0),
                   "ArmR": (-115, 75, 0), "ForearmR": (-30, 0, 0), "HandR": (55, 0, 0),
                   "LegR": (16, 0, 8), "LegL": (-24, 0, -6), "ShinL": (24, 0, 0)}
SLASH = READY | {"Shift": (0, -0.09, 0.22), "Hips": (4, -22, 0), "Chest": (14, -36, 0), "Head": (-10, 46, 0),
                 "ArmR": (-86, -28, 0), "ForearmR": (-4, 0, 0), "HandR": (80, 0, 0), "ArmL": (30, 0, -30),
                 "LegR": (-48, 0, 6), "ShinR": (44, 0, 0), "LegL": (30, 0, -8), "Cape": (38, 0, -14)}
REEL = READY | {"Shift": (0, -0.03, -0.12), "Hips": (-10, 0, 0), "Chest": (-20, 8, 0), "Head": (-18, 0, 6),
                "ArmR": (-30, 10, 48), "ArmL": (-30, 0, -48), "LegR": (-22, 0, 5), "Cape": (34, 0, 0)}
FALLEN: Pose = {"Shift": (0, -0.36, -0.5), "Hips": (-86, 0, 0), "Head": (14, 30, 0), "ArmR": (0, 0, 76),
                "HandR": (84, 0, 0), "ArmL": (0, 0, -70), "LegR": (0, 0, 16), "LegL": (-14, 0, -12),
                "ShinL": (24, 0, 0)}
TUCKED = READY | {"Chest": (42, 0, 0), "Head": (24, 0, 0), "ArmR": (-50, 0, 30), "ArmL": (-50, 0, -20),
                  "LegR": (-105, 0, 5), "ShinR": (115, 0, 0), "LegL": (-105, 0, -5), "ShinL": (115, 0, 0)}
SALUTE = BREATH | {"Chest": (-6, 0, 0), "Head": (-14, 0, 0), "ArmR": (-150, 30, 0), "ForearmR": (-15, 0, 0),
                   "HandR": (75, 0, 0), "ArmL": (0, 0, -40)}
LEAP = SALUTE | {"Shift": (0, 0.3, 0), "ArmR": (-168, 30, 0), "ArmL": (0, 0, -75), "ShinR": (50, 0, 0),
                 "ShinL": (40, 0, 0), "Cape": (30, 0, 0)}
SOAR = READY | {"Chest": (8, 0, 0), "ArmR": (-20, 10, 55), "ArmL": (-10, 0, -60), "LegR": (-55, 0, 5),
                "ShinR": (70, 0, 0), "LegL": (12, 0, -5), "ShinL": (45, 0, 0), "Cape": (55, 0, 0)}
RAISED = SALUTE | {"Shift": (0, 0.1, -0.05), "Chest": (-18, 0, 0), "ArmR": (-175, 0, 0), "ArmL": (-165, 0, 0)}
SMASH = SLASH | {"Shift": (0, -0.22, 0.15), "Hips": (14, 0, 0), "Chest": (34, 0, 0), "Head": (-26, 0, 0),
                 "ArmR": (-84, -14, 0), "LegR": (-80, 0, 6), "ShinR": (80, 0, 0), "ShinL": (50, 0, 0)}
AIM = READY | {"Chest": (0, -14, 0), "Head": (0, 14, 0), "ArmR": (-80, 6, 0), "ForearmR": (-8, 0, 0),
               "HandR": (88, 0, 0), "ArmL": (-60, 40, 0)}
# fmt: on


def gait(name: str, seconds: float, effort: float) -> Motion:
    """Two steps. An effort of 1 is a run."""

    def pose(fraction: float) -> Pose:
        angle = 2 * math.pi * fraction
        swing, lift = math.sin(angle) * effort, math.cos(angle) * effort
        return READY | {
            "Shift": (0, 0.07 * effort * abs(swing) - 0.03 * effort, 0),
            "Hips": (6 * effort, -9 * swing, 0),
            "Chest": (9 * effort, 20 * swing, 0),
            "Head": (-10 * effort, -11 * swing, 0),
            "Cape": (6 + 34 * effort + 7 * effort * math.sin(2 * angle), 0, 6 * swing),
            "ArmR": (-8 + 32 * swing, 10, 16),
            "ArmL": (-8 - 32 * swing, 0, -16),
            "LegR": (-10 * effort - 50 * swing, 0, 2),
            "LegL": (-10 * effort + 50 * swing, 0, -2),
            "ShinR": (12 + 70 * max(lift, 0), 0, 0),
            "ShinL": (12 + 70 * max(-lift, 0), 0, 0),
        }

    return Motion(name, seconds, {step / 16: pose(step / 16) for step in range(17)}, eased=False)


def tumbled(degrees: float, height: float) -> Pose:
    return TUCKED | {"Hips": (degrees, 0, 0), "Shift": (0, height, 0)}


SOMERSAULT = {0.15: tumbled(50, 0), 0.45: tumbled(180, 0.2), 0.8: tumbled(335, -0.1)}
MOTIONS = [
    Motion("Idle", 1.8, {0: READY, 0.5: BREATH, 1: READY}),
    gait("Walk", 0.8, 0.5),
    gait("Run", 0.53, 1),
    Motion("Attack", 0.5, {0: READY, 0.33: WIND_UP, 0.53: SLASH, 0.7: SLASH, 1: READY}),
    Motion("Hurt", 0.33, {0: READY, 0.3: REEL, 1: READY}),
    Motion("Roll", 0.47, {0: READY, **SOMERSAULT, 1: READY | {"Hips": (360, 0, 0)}}, eased=False),
    Motion("Die", 0.8, {0: READY, 0.25: REEL, 0.65: FALLEN, 0.8: FALLEN | {"Shift": (0, -0.3, -0.54)}, 1: FALLEN}),
    Motion("Air", 0.4, {0: SOAR, 0.5: SOAR | {"Cape": (70, 0, 0)}, 1: SOAR}),
    Motion("Slam", 0.6, {0: READY, 0.2: RAISED, 0.33: RAISED, 0.45: SMASH, 0.75: SMASH, 1: READY}),
    Motion("Shoot", 0.5, {0: READY, 0.2: AIM, 0.65: AIM, 0.75: AIM | {"ArmR": (-105, 6, 0)}, 1: READY}),
    Motion("Cheer", 0.8, {0: SALUTE, 0.5: LEAP, 1: SALUTE}),
]


def sample(motion: Motion, joint: str, fraction: float) -> Vector:
    before = max(key for key in motion.keys if key <= fraction)
    after = min(key for key in motion.keys if key >= fraction)
    share = (fraction - before) / (after - before) if after > before else 0
    if motion.eased:
        share = share * share * (3 - 2 * share)
    x, y, z = (a + (b - a) * share for a, b in zip(*(motion.keys[key].get(joint, ZERO) for key in (before, after))))
    return x, y, z


def to_quaternion(degrees: Vector) -> Quaternion:
    """Roll, then pitch, then yaw."""
    (sx, cx), (sy, cy), (sz, cz) = ((math.sin(math.radians(d) / 2), math.cos(math.radians(d) / 2)) for d in degrees)
    return (
        cy * sx * cz + sy * cx * sz,
        sy * cx * cz - cy * sx * sz,
        cy * cx * sz - sy * sx * cz,
        cy * cx * cz + sy * sx * sz,
    )


def bake(motion: Motion) -> Clip:
    count = min(round(motion.seconds * SAMPLES_PER_SECOND), 24)
    fractions = [step / count for step in range(count + 1)]
    joints = sorted({joint for pose in motion.keys.values() for joint in pose} - {"Shift"})
    return Clip(
        motion.name,
        [fraction * motion.seconds for fraction in fractions],
        {joint: [to_quaternion(sample(motion, joint, fraction)) for fraction in fractions] for joint in joints},
        {"Hips": [sample(motion, "Shift", fraction) for fraction in fractions]},
    )
