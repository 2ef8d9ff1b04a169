"""Draws the game's PNG files. Needs Pillow."""

import math
import random

from PIL import Image, ImageDraw

from paths import RESOURCES

PALETTE = {
    "o": "#241a33", "r": "#d9484b", "R": "#9c2f45", "s": "#ffd9b0", "y": "#ffe98a", "Y": "#f0a63c",
    "b": "#6b4636", "v": "#7fd0d8", "V": "#3f7fa6", "w": "#f4f0ff", "g": "#e2ff8a", "G": "#9cd14e",
}
GRASS, GRASS_LIGHT, GRASS_DARK = "#4f9a55", "#8fcf62", "#2f6a4c"
SOIL, SOIL_LIGHT, SOIL_DARK = "#54384a", "#6e4a52", "#3a2840"
WOOD, WOOD_LIGHT, WOOD_DARK = "#96613f", "#c48c52", "#5a3a34"

BODY = """
......oooo......
.....orrrro.....
....orrrrrro....
...orrrsssso....
...orrssosso....
...oRrssssso....
....oRrrrro.....
....orrrrrrosb..
...orrrrrRRo.b..
...orrRrrrooyYo.
..oRRRRrrRooyyo.
...oooooooo.oo..
"""
LEGS = {"stand": (5, 8), "wide": (3, 10), "half": (4, 9), "shut": (6, 7)}
BEETLE = """
.....ooooo......
...oovvvvVoo....
..ovvwvvvVVVo.o.
..ovvvvvVVVVoo..
.oVvvvVVVVVoowo.
.oVVVVVVVVVoooo.
..oooooooooooo..
"""
FIREFLY = ["...w.w...\n....o....\n...gGg...\n...ggg...\n....g....", ".........\n..wwoww..\n...gGg...\n...ggg...\n....g...."]
KEY = """
..ooo.......
.oyyYoooooo.
.oyoyyyyyyYo
.oYYYoooYoYo
..ooo...o.o.
"""


def canvas(width, height):
    image = Image.new("RGBA", (width, height))
    return image, ImageDraw.Draw(image)


def stamp(pen, picture, left, top):
    for y, row in enumerate(picture.strip().splitlines()):
        for x, letter in enumerate(row):
            if letter in PALETTE:
                pen.point((left + x, top + y), PALETTE[letter])


def sprites():
    """One row of 16 by 16 cells, in the order that Art.java cuts them."""
    image, pen = canvas(256, 16)
    poses = [("stand", 1), ("stand", 2), ("wide", 2), ("half", 1), ("shut", 0), ("half", 1), ("half", 0), ("wide", 1)]
    for cell, (legs, top) in enumerate(poses):
        for x in LEGS[legs]:
            pen.rectangle((cell * 16 + x, 12, cell * 16 + x + 1, 14 if cell == 6 else 15), PALETTE["o"])
        stamp(pen, BODY, cell * 16, top)
    for cell in (8, 9):
        stamp(pen, BEETLE, cell * 16, 7)
        for x in (3, 7, 11):
            pen.line((cell * 16 + x, 14, cell * 16 + x + (1 if cell == 8 else -1), 15), PALETTE["o"])
    pen.ellipse((161, 12, 174, 15), PALETTE["V"], PALETTE["o"])
    for x, y in ((2, 11), (7, 8), (12, 11), (5, 14), (10, 14)):
        pen.rectangle((176 + x, y, 177 + x, y + 1), PALETTE["v"])
    stamp(pen, FIREFLY[0], 196, 6)
    stamp(pen, FIREFLY[1], 212, 6)
    stamp(pen, KEY, 226, 6)
    return image


def props():
    image, pen = canvas(128, 32)
    for left, glass in ((0, "#4a4468"), (16, PALETTE["y"])):
        pen.rectangle((left + 7, 10, left + 8, 31), PALETTE["o"])
        pen.rectangle((left + 5, 29, left + 10, 31), PALETTE["o"])
        pen.rectangle((left + 4, 3, left + 11, 11), glass, PALETTE["o"])
        pen.polygon(((left + 3, 3), (left + 7, 0), (left + 8, 0), (left + 12, 3)), PALETTE["o"])
    for left, leaf in ((32, "#ffd27a"), (64, WOOD_DARK)):
        pen.rounded_rectangle((left + 2, 1, left + 29, 45), 13, "#77739a", PALETTE["o"])
        for x, y in ((5, 12), (4, 22), (24, 9), (25, 19), (14, 3), (24, 27)):
            pen.rectangle((left + x, y, left + x + 2, y + 1), "#9d9abd")
        pen.rounded_rectangle((left + 8, 8, left + 23, 45), 7, leaf, PALETTE["o"])
    for x in (76, 80, 84):
        pen.line((x, 11, x, 31), WOOD)
    pen.rectangle((77, 19, 82, 24), PALETTE["Y"], PALETTE["o"])
    pen.rounded_rectangle((96, 0, 127, 5), 2, WOOD, WOOD_DARK)
    pen.line((98, 1, 125, 1), WOOD_LIGHT)
    for x in (102, 121):
        pen.line((x, 0, x, 5), "#e8d8a8")
    return image


def ground(open_top, open_left, open_right, dice):
    image, pen = canvas(16, 16)
    pen.rectangle((0, 0, 15, 15), SOIL)
    for _ in range(5):
        x, y = dice.randrange(1, 13), dice.randrange(1, 14)
        pen.rectangle((x, y, x + dice.randrange(1, 3), y + dice.randrange(2)), dice.choice((SOIL_LIGHT, SOIL_DARK, SOIL_DARK)))
    for is_open, x in ((open_left, 0), (open_right, 15)):
        if is_open:
            pen.line((x, 0, x, 15), PALETTE["o"])
    for x in range(16 if open_top else 0):
        depth = 3 + (x * 7 % 5 > 2) + (x % 6 == 2)
        pen.line((x, 0, x, depth + 1), SOIL_DARK)
        pen.line((x, 0, x, depth), GRASS_DARK)
        pen.line((x, 0, x, depth - 1), GRASS)
        pen.line((x, 0, x, x % 5 == 1), GRASS_LIGHT)
    return image


def tiles():
    """Eight columns. The first row is ground, by its open sides; levels/tiles.tsx says what the others are."""
    image, pen = canvas(128, 48)
    dice = random.Random(4)
    for sides in range(8):
        image.paste(ground(sides & 1, sides & 2, sides & 4, dice), (16 * sides, 0))
    for frame in range(4):
        for x in range(16):
            crest = 20 + round(1.2 * math.sin((x + 4 * frame) * math.pi / 8))
            pen.line((16 * frame + x, crest, 16 * frame + x, 31), "#2f5f9ee0")
            pen.point((16 * frame + x, crest), "#b8e4f4")
    pen.rectangle((64, 16, 79, 31), "#2f5f9ee0")
    pen.rectangle((80, 16, 95, 20), WOOD)
    pen.line((80, 16, 95, 16), WOOD_LIGHT)
    pen.line((80, 20, 95, 20), WOOD_DARK)
    pen.line((95, 16, 95, 20), WOOD_DARK)
    for x in (96, 101, 106):
        pen.polygon(((x, 31), (x + 3, 21), (x + 5, 31)), "#a85a9c", PALETTE["o"])
    image.paste(ground(0, 0, 0, dice), (112, 16))
    for cell, petals in enumerate((None, "#ffb0c8", "#fff0a8")):
        for x in (2, 5, 9, 13):
            top = 47 - dice.randrange(3, 8)
            pen.line((16 * cell + x, 47, 16 * cell + x + dice.randrange(-1, 2), top), dice.choice((GRASS, GRASS_LIGHT)))
            if petals and x in (5, 13):
                pen.ellipse((16 * cell + x - 1, top - 2, 16 * cell + x + 1, top), petals)
    pen.rectangle((55, 43, 57, 47), "#eadfd0")
    pen.pieslice((51, 38, 61, 48), 180, 360, "#e0654f")
    pen.point(((54, 40), (58, 41)), PALETTE["w"])
    return image


def sky():
    image, pen = canvas(384, 240)
    stops = ((24, 20, 58), (58, 42, 104), (140, 74, 122), (240, 140, 110), (255, 196, 130))
    for y in range(240):
        place = min(y // 4 * 4 / 190, 0.999) * (len(stops) - 1)
        low, share = int(place), place % 1
        pen.line((0, y, 383, y), tuple(round(a + (b - a) * share) for a, b in zip(stops[low], stops[low + 1])))
    dice = random.Random(1)
    for _ in range(70):
        pen.point((dice.randrange(384), int(dice.random() ** 1.6 * 100)), dice.choice(("#f4f0ff", "#a9a0d8", "#8078b8")))
    pen.ellipse((308, 26, 332, 50), "#fff2d0")
    for crater in ((313, 32, 318, 37), (322, 40, 326, 44), (323, 31, 325, 33)):
        pen.ellipse(crater, "#ecd9b8")
    return image


def ridge(base, waves, colour, trees):
    """A skyline whose two ends meet, so that it can repeat."""
    image, pen = canvas(384, 260)
    dice = random.Random(base)

    def height(x):
        return base + sum(size * math.sin(2 * math.pi * count * x / 384 + count) for count, size in waves)

    for x in range(384):
        pen.line((x, height(x), x, 259), colour)
    for _ in range(trees):
        x, tall = dice.randrange(384), dice.randrange(22, 46)
        for middle in (x - 384, x, x + 384):
            for tier in range(4):
                top = height(x) - tall + tier * tall // 5
                pen.polygon(((middle, top), (middle - 4 - 2 * tier, top + tall // 2.5), (middle + 4 + 2 * tier, top + tall // 2.5)), colour)
    return image


def glow():
    image = Image.new("RGBA", (32, 32))
    image.putdata([(255, 255, 255, round(255 * max(0, 1 - math.hypot(i % 32 - 15.5, i // 32 - 15.5) / 15.5) ** 2)) for i in range(1024)])
    return image


for name, picture in {
    "sprites": sprites(),
    "props": props(),
    "glow": glow(),
    "levels/tiles": tiles(),
    "levels/sky": sky(),
    "levels/mountains": ridge(135, ((2, 16), (5, 8), (13, 2)), "#8a5580", 0),
    "levels/hills": ridge(166, ((1, 8), (3, 6)), "#5a3f72", 16),
    "levels/woods": ridge(196, ((2, 5), (5, 2)), "#342a58", 26),
}.items():
    picture.save(RESOURCES / f"{name}.png", optimize=True)
