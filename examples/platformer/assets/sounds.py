"""Synthesises the game's effects and music. Needs NumPy, and oggenc from vorbis-tools."""

import subprocess
import wave

import numpy as np

from paths import RESOURCES

RATE = 22_050


def tone(start, seconds, end=None, harmonics=(1,), decay=6):
    """A note that glides between two frequencies, with a short attack and release."""
    t = np.arange(int(seconds * RATE)) / RATE
    phase = 2 * np.pi * np.cumsum(np.geomspace(start, end or start, len(t))) / RATE
    body = sum(size * np.sin((i + 1) * phase) for i, size in enumerate(harmonics))
    return body * np.exp(-decay * t) * np.minimum(1, t / 0.004) * np.minimum(1, (seconds - t) / 0.02)


def note(number, seconds, harmonics=(1, 0.3, 0.1, 0.05), decay=5):
    return tone(440 * 2 ** ((number - 69) / 12), seconds, None, harmonics, decay)


def mix(seconds, parts):
    """Adds (time, samples, pan) parts. What runs past the end wraps around, so a loop has no seam."""
    out = np.zeros((int(seconds * RATE), 2))
    for time, samples, pan in parts:
        places = (int(time * RATE) + np.arange(len(samples))) % len(out)
        np.add.at(out, places, np.outer(samples, (1 - pan, 1 + pan)))
    return out


def run_of(notes, gap, seconds):
    return mix(seconds + gap * len(notes), [(i * gap, note(n, seconds), 0) for i, n in enumerate(notes)])[:, 0]


def piece(beat, chords, melody):
    """Each chord lasts four beats. The melody has a note, or 0 for a rest, on every half beat."""
    parts = []
    for bar, chord in enumerate(chords):
        start = 4 * bar * beat
        parts += [(start + half * beat, 0.7 * note(chord[0] - 12, 2 * beat, (1, 0.25), 1.5), 0) for half in (0, 2)]
        parts += [(start + i * beat / 2, 0.22 * note(chord[(0, 1, 2, 1)[i % 4]], beat, (1, 0, 0.11), 4), -0.4) for i in range(8)]
    for i, number in enumerate(melody):
        for echo, (size, pan) in enumerate(((0.5, 0.1), (0.16, 0.7), (0.06, -0.7)) if number else ()):
            parts.append(((i / 2 + 0.75 * echo) * beat, size * note(number, 2.5 * beat, decay=3), pan))
    return mix(4 * beat * len(chords), parts)


def save(name, samples, peak):
    wav = (RESOURCES / "sound" / name).with_suffix(".wav")
    with wave.open(str(wav), "wb") as file:
        file.setparams((samples.ndim, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples / np.abs(samples).max() * peak * 32767).astype("<i2").tobytes())
    if name.endswith(".ogg"):
        subprocess.run(["oggenc", "--quiet", "--quality=3", "--serial=1", str(wav)], check=True)
        wav.unlink()


A_MINOR, F_MAJOR, C_MAJOR, G_MAJOR, D_MINOR = (57, 60, 64), (53, 57, 60), (60, 64, 67), (55, 59, 62), (50, 57, 65)

save("jump.wav", tone(260, 0.16, 620, (1, 0, 0.2), 9), 0.35)
save("firefly.wav", run_of((81, 88), 0.05, 0.25), 0.35)
save("stomp.wav", tone(320, 0.14, 70, (1, 0.5, 0.3), 12), 0.55)
save("hurt.wav", tone(420, 0.32, 110, (1, 0.5, 0.33, 0.25, 0.2), 6), 0.45)
save("lamp.wav", run_of((69, 76, 81), 0.07, 0.5), 0.4)
save("blip.wav", note(76, 0.07), 0.25)
save("door.ogg", run_of((60, 64, 67, 72, 76, 79, 84), 0.1, 0.9), 0.5)
save("title.ogg", piece(0.8, (A_MINOR, F_MAJOR, C_MAJOR, G_MAJOR), (
    76, 0, 0, 0, 72, 0, 74, 76, 0, 0, 72, 0, 69, 0, 0, 0, 67, 0, 72, 0, 79, 0, 76, 0, 74, 0, 0, 0, 71, 0, 0, 0)), 0.35)
save("hill.ogg", piece(0.52, (C_MAJOR, G_MAJOR, A_MINOR, F_MAJOR, D_MINOR, A_MINOR, F_MAJOR, G_MAJOR), (
    76, 0, 79, 76, 72, 0, 74, 76, 74, 0, 71, 0, 67, 0, 71, 74, 72, 0, 76, 0, 81, 0, 79, 76, 77, 0, 0, 76, 72, 0, 0, 0,
    74, 0, 77, 0, 81, 0, 77, 74, 76, 0, 72, 0, 69, 0, 72, 76, 77, 76, 72, 0, 69, 0, 72, 0, 74, 0, 0, 71, 67, 0, 0, 0)), 0.35)
