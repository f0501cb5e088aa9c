"""Make boxes follow a photo that its EXIF tag turns upright."""

from dataclasses import replace

from askwell.core.records import Box, Scene
from askwell.data.report import Report


def upright_scene(scene: Scene, width: int, height: int, orientation: int, report: Report, place: str) -> Scene:
    """`scene` in the frame of its upright photo, which is `width` by `height` and had this EXIF `orientation`.

    Some tools draw boxes on the photo as it is shown, others on the pixels as they are stored. After a quarter turn
    (orientations 5 to 8) the scene's shape tells which. Where it can't tell, boxes count as drawn on what is shown.
    """
    agreement = (scene.width - scene.height) * (width - height)
    if orientation > 1 and (orientation < 5 or agreement == 0) and scene.objects:
        report.note("photo turned by its EXIF tag; its boxes are taken as drawn on the upright photo", place)
    if orientation < 5 or agreement >= 0:
        return scene
    objects = tuple(replace(item, box=_turn(item.box, scene, orientation)) for item in scene.objects)
    return replace(scene, width=scene.height, height=scene.width, objects=objects)


def _turn(box: Box, stored: Scene, orientation: int) -> Box:
    """Swap the axes, then mirror: 6 is a quarter turn clockwise, 8 anticlockwise, and 5 and 7 are their mirrors."""
    x = stored.height - box.y - box.height if orientation in (6, 7) else box.y
    y = stored.width - box.x - box.width if orientation in (7, 8) else box.x
    return Box(x, y, box.height, box.width)
