"""The eleven basic colours, and other words for each."""

SHADES = {
    "white": ("cream", "ivory"),
    "black": (),
    "grey": ("gray", "silver", "charcoal"),
    "red": ("maroon", "burgundy", "crimson", "reddish"),
    "orange": ("amber",),
    "yellow": ("gold", "golden"),
    "green": ("olive", "greenish"),
    "blue": ("navy", "teal", "turquoise", "bluish"),
    "purple": ("violet", "lilac"),
    "pink": ("magenta",),
    "brown": ("tan", "beige", "khaki", "brownish"),
}
BASIC_COLOUR = {word: colour for colour, shades in SHADES.items() for word in (colour, *shades)}
