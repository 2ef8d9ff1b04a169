"""Builds the game's two fonts from pixel drawings: the renderer's own for ASCII, and those below. Needs fontTools."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

from paths import CHECKOUT, RESOURCES

DOT = 100
ASCENT, DESCENT = 7, 2

# Russian capitals, row by row. The others look like Latin ones.
CYRILLIC = {
    "Б": "##### #.... #.... ####. #...# #...# ####.", "Г": "##### #.... #.... #.... #.... #.... #....",
    "Д": "..##. .#.#. .#.#. .#.#. .#.#. .#.#. ##### #...#", "Ё": ".#.#. ..... ##### #.... ####. #.... #####",
    "Ж": "#.#.# #.#.# #.#.# .###. #.#.# #.#.# #.#.#", "З": ".###. #...# ....# ..##. ....# #...# .###.",
    "И": "#...# #...# #..## #.#.# ##..# #...# #...#", "Й": ".###. ..... #...# #..## #.#.# ##..# #...#",
    "Л": "..### .#..# .#..# .#..# .#..# .#..# #...#", "П": "##### #...# #...# #...# #...# #...# #...#",
    "У": "#...# #...# #...# .#### ....# #...# .###.", "Ф": "..#.. .###. #.#.# #.#.# #.#.# .###. ..#..",
    "Ц": "#..#. #..#. #..#. #..#. #..#. #..#. ##### ....#", "Ч": "#...# #...# #...# .#### ....# ....# ....#",
    "Ш": "#.#.# #.#.# #.#.# #.#.# #.#.# #.#.# #####", "Щ": "#.#.#. #.#.#. #.#.#. #.#.#. #.#.#. #.#.#. ###### .....#",
    "Ъ": "##... .#... .#... .###. .#..# .#..# .###.", "Ы": "#....# #....# #....# ###..# #..#.# #..#.# ###..#",
    "Ь": "#.... #.... #.... ####. #...# #...# ####.", "Э": ".###. #...# ....# ..### ....# #...# .###.",
    "Ю": "#..##. #.#..# #.#..# ###..# #.#..# #.#..# #..##.", "Я": ".#### #...# #...# .#### ..#.# .#..# #...#",
}
LOOK_ALIKES = dict(zip("АВЕКМНОРСТХ", "ABEKMHOPCTX"))


def ascii_drawings():
    rows = (CHECKOUT / "plugins/render/src/main/resources/khora/plugins/render/font.txt").read_text().splitlines()
    return {chr(32 + i): [row[i % 16 * 6:][:5] for row in rows[i // 16 * 9:][:9]] for i in range(95)}


def dots_of(drawing):
    """Returns a drawing's dots from its first inked column, and its width with a gap."""
    dots = [(x, y) for y, row in enumerate(drawing) for x, mark in enumerate(row) if mark == "#"]
    left = min((x for x, _ in dots), default=0)
    return [(x - left, y) for x, y in dots], max((x - left + 2 for x, _ in dots), default=4)


def trace(dots, pen):
    for x, y in dots:
        left, top = x * DOT, (ASCENT - y) * DOT
        pen.moveTo((left, top))
        for corner in ((left + DOT, top), (left + DOT, top - DOT), (left, top - DOT)):
            pen.lineTo(corner)
        pen.closePath()
    return pen


def build(file, family, drawings):
    shapes = {".notdef": dots_of(["####"] + ["#..#"] * 5 + ["####"])}
    shapes |= {f"uni{ord(letter):04X}": dots_of(drawing) for letter, drawing in drawings.items()}
    font = FontBuilder((ASCENT + DESCENT) * DOT, isTTF=file.endswith(".ttf"))
    font.setupGlyphOrder(list(shapes))
    font.setupCharacterMap({ord(letter): f"uni{ord(letter):04X}" for letter in drawings})
    if font.isTTF:
        font.setupGlyf({name: trace(dots, TTGlyphPen(None)).glyph() for name, (dots, _) in shapes.items()})
    else:
        outlines = {name: trace(dots, T2CharStringPen(width * DOT, None)).getCharString() for name, (dots, width) in shapes.items()}
        font.setupCFF(family.replace(" ", ""), {"FullName": family}, outlines, {})
    font.setupHorizontalMetrics({name: (width * DOT, 0) for name, (_, width) in shapes.items()})
    font.setupHorizontalHeader(ascent=ASCENT * DOT, descent=-DESCENT * DOT, lineGap=2 * DOT)
    font.setupNameTable({"familyName": family, "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(RESOURCES / "text" / file)


latin = ascii_drawings()
build("lantern.ttf", "Lantern", latin)
build(
    "lantern-cyrillic.otf",
    "Lantern Cyrillic",
    {letter: rows.split() for letter, rows in CYRILLIC.items()} | {letter: latin[twin] for letter, twin in LOOK_ALIKES.items()},
)
