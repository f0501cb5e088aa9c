"""Load photos as upright RGB, and find them in folders."""

import io
import os
import re
import reprlib
import struct
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from urllib.request import Request, urlopen

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from askwell.data.errors import InputError
from askwell.data.files import AnyPath, user_path
from askwell.data.limits import MAX_DOWNLOAD_BYTES, MAX_IMAGE_PIXELS
from askwell.data.text import existing_file

Photo = AnyPath | Image.Image
"""A path, an http(s) URL or a PIL image."""

PHOTO_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".avif", ".gif", ".bmp", ".tif", ".tiff", ".ppm", ".pgm", ".heic"}
)
"""HEIC needs a Pillow plug-in. It is listed so that a folder's HEIC photos are reported, not passed over."""
_COCO_NAME = re.compile(r"(?:COCO_[a-z]+[0-9]{4}_)?([0-9]{12})")
_TIMEOUT_SECONDS = 30


def load_photo(photo: Photo) -> Image.Image:
    """The photo as 8-bit RGB, turned upright by its EXIF tag, with white behind whatever is transparent."""
    return load_with_orientation(photo)[0]


def load_with_orientation(photo: Photo) -> tuple[Image.Image, int]:
    """`load_photo`, and the EXIF orientation (1 to 8) that it undid."""
    with _opened(photo) as image:
        orientation = _orientation(image)
        return _rgb(ImageOps.exif_transpose(image)), orientation


def measure_photo(path: AnyPath) -> tuple[int, int, int]:
    """A photo's upright width and height and its EXIF orientation, from its header."""
    with _opened(path) as image:
        orientation = _orientation(image)
        turned = orientation > 4 and image.format != "TIFF"  # Pillow gives a TIFF's upright size already.
        return (image.height, image.width, orientation) if turned else (image.width, image.height, orientation)


@contextmanager
def _opened(photo: Photo) -> Iterator[Image.Image]:
    """Open a photo within the size limit. Whatever goes wrong while it is decoded becomes an `InputError`."""
    if not isinstance(photo, str | os.PathLike | Image.Image):
        raise InputError(f"a photo should be a path, a URL or a PIL image, not {reprlib.repr(photo)}")
    name = (getattr(photo, "filename", "") or "the image") if isinstance(photo, Image.Image) else photo
    try:
        if isinstance(photo, Image.Image):
            yield _acceptable(photo)
        else:
            with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
                image = Image.open(_download(str(photo)) if _is_url(photo) else existing_file(photo))
            with image:
                yield _acceptable(image)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"{name}: larger than the limit of {MAX_IMAGE_PIXELS:,} pixels; scale it down") from None
    except UnidentifiedImageError:
        raise InputError(f"{name}: not a photo in a format that askwell reads, such as JPEG, PNG or WebP") from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, HTTPException, struct.error) as error:
        raise InputError(f"{name}: the photo can't be read: {error}") from None


def _acceptable(image: Image.Image) -> Image.Image:
    if image.format == "EPS":  # Pillow would run it as a program, in Ghostscript.
        raise UnidentifiedImageError
    if image.width * image.height > MAX_IMAGE_PIXELS:
        raise Image.DecompressionBombError
    if not image.width * image.height:
        raise ValueError("it has no pixels")
    return image


def _is_url(photo: AnyPath) -> bool:
    return isinstance(photo, str) and photo.lower().startswith(("http://", "https://"))


def _download(url: str) -> io.BytesIO:
    with urlopen(Request(url, headers={"User-Agent": "askwell"}), timeout=_TIMEOUT_SECONDS) as response:
        content = response.read(MAX_DOWNLOAD_BYTES + 1)
    if len(content) > MAX_DOWNLOAD_BYTES:
        raise InputError(f"{url}: larger than the limit of {MAX_DOWNLOAD_BYTES:,} bytes")
    return io.BytesIO(content)


def _orientation(image: Image.Image) -> int:
    orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    return orientation if orientation in range(1, 9) else 1


def _rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # Pillow's own conversion clips these at 255 instead of scaling them.
        image = _eight_bit(image)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def _eight_bit(image: Image.Image) -> Image.Image:
    """16-bit greys span 0 to 65,535. The 32-bit modes state no range, so the smallest usual one that fits is taken."""
    levels = np.nan_to_num(np.array(image, dtype=np.float32), copy=False)
    peak = levels.max()
    white = 65_535 if image.mode.startswith("I;16") or peak > 255 else 255 if peak > 1 else 1
    levels *= 255 / white
    return Image.fromarray(levels.round(out=levels).clip(0, 255, out=levels).astype(np.uint8))


def image_id_of(name: str) -> str:
    """The image id in a photo's name or path: its stem, or the number in a COCO name such as 000000000009.jpg."""
    path = PurePosixPath(name.replace("\\", "/"))
    stem = path.stem if path.suffix.lower() in PHOTO_SUFFIXES else path.name
    return str(int(coco[1])) if (coco := _COCO_NAME.fullmatch(stem)) else stem


def find_photos(folder: AnyPath) -> dict[str, Path]:
    """The photos in a folder and below it by image id, in order of path. Hidden files and folders are passed over."""
    root = user_path(folder)
    if not root.is_dir():
        raise InputError(f"{folder}: {'is not a folder' if root.exists() else 'no such folder'}")
    if not (paths := list_photos(root)):
        raise InputError(f"{folder}: holds no photos")
    return name_photos(paths, root)


def list_photos(folder: Path) -> list[Path]:
    """The paths that `find_photos` finds. Links to folders are followed, each once."""
    photos, visited = [], set()
    for parent, folders, files in os.walk(folder, onerror=_refuse_folder, followlinks=True):
        if (real := Path(parent).resolve()) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        photos += [Path(parent, name) for name in files if not name.startswith(".")]
    return sorted(path for path in photos if path.suffix.lower() in PHOTO_SUFFIXES)


def _refuse_folder(error: OSError) -> None:
    raise InputError(f"{error.filename}: can't be read: {error.strerror}")


def name_photos(paths: Iterable[Path], root: Path) -> dict[str, Path]:
    """Give each photo its `image_id_of`. Photos that would share one go by their path from `root` instead."""
    ids = {path: image_id_of(path.name) for path in paths}
    uses = Counter(ids.values())
    return {(name if uses[name] == 1 else relative_name(path, root)): path for path, name in ids.items()}


def relative_name(path: Path, root: Path) -> str:
    """A photo's path from `root` with forward slashes, or all of it if the photo lies elsewhere."""
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
