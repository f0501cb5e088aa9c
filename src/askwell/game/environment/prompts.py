"""What the environment says to a model."""

from askwell.core.records import Scene

BOXES_ONLY = "I can tell only an object's kind, its place in the picture and its size."
NO_NUMBERS = "I don't answer questions about the objects' numbers."
GUESS_NOW = 'Now reply with "guess N", where N is the number of the object.'
NO_MOVE = 'That was neither a yes/no question nor a guess such as "guess 1".'
NO_OBJECT = "That guess doesn't name one object. Their numbers go from 1 to {count}."


def opening(scene: Scene, max_questions: int, hide_boxes: bool, notes: list[str]) -> str:
    """The rules, and the objects unless they are hidden."""
    guess = (
        'or, when you know the object, just "guess". I will then show you the objects to choose from'
        if hide_boxes
        else 'or, when you know the object, your guess as "guess N", where N is its number. You have one guess'
    )
    rules = [
        f"Find it with at most {max_questions} yes/no question{'s' * (max_questions > 1)}; fewer is better.",
        "I answer yes, no, or n/a if I can't tell.",
        *notes,
    ]
    lines = ["I am thinking of one object in the picture.", *([] if hide_boxes else [listing(scene)]), " ".join(rules)]
    return "\n\n".join([*lines, f"Reply with one question, {guess}."])


def listing(scene: Scene) -> str:
    """Each object's number, label and box."""
    lines = ["The objects, with their boxes in percent of the picture, from its top left corner:"]
    for number, item in enumerate(scene.objects, 1):
        x, y, width, height = item.box
        across = f"x {100 * x / scene.width:.0f}-{100 * (x + width) / scene.width:.0f}"
        down = f"y {100 * y / scene.height:.0f}-{100 * (y + height) / scene.height:.0f}"
        lines.append(f"{number}. {' '.join(item.label.split()) or 'object'} ({across}, {down})")
    return "\n".join(lines)
