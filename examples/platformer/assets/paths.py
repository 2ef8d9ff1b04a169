"""Where the scripts of this folder write."""

from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]
RESOURCES = CHECKOUT / "examples/platformer/src/main/resources/khora/examples/platformer"
