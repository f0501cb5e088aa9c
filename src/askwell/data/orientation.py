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
    return turned_scene(scene, orientation)


def turned_scene(stored: Scene, orientation: int) -> Scene:
    """A scene that was drawn on the stored pixels, after their turn.

    Orientations 5 to 8 swap the axes. Then 2, 3, 6 and 7 mirror left and right, and 3, 4, 7 and 8 top and bottom.
    """
    width, height = (stored.height, stored.width) if orientation > 4 else (stored.width, stored.height)

    def turn(box: Box) -> Box:
        x, y, across, down = (box.y, box.x, box.height, box.width) if orientation > 4 else box
        x = width - x - across if orientation in (2, 3, 6, 7) else x
        return Box(x, height - y - down if orientation in (3, 4, 7, 8) else y, across, down)

    objects = tuple(replace(item, box=turn(item.box)) for item in stored.objects)
    return replace(stored, width=width, height=height, objects=objects)
