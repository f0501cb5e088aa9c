"""Decode a photo as a viewer shows it. All that askwell asks of Pillow's readers is here."""

import io
import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image, JpegImagePlugin, PngImagePlugin, UnidentifiedImageError

from askwell.core.errors import InputError
from askwell.core.limits import MAX_IMAGE_PIXELS, MAX_JPEG_PIXELS
from askwell.data.report import logger

Source = Path | bytes | Image.Image

_DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError, struct.error)
_JPEG_START, _JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"
_PNG_START = b"\x89PNG\r\n\x1a\n"
_HEIF_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif", b"ftypmsf")
_PNG_CHUNK_BYTES = 2**25
_REDUCTION = 4
_SIZES = "askwell_sizes"
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def decode(name: str, source: Source) -> tuple[Image.Image, int]:
    """A new upright RGB image without metadata, and the EXIF orientation (1 to 8) that was undone."""
    with _opened(name, source) as image:
        orientation = _orientation(image)
        size = _upright_size(image, orientation)
        loaded = _load(image, name, source)
        turn = _TURNS.get(_orientation(loaded))  # Asked again, because Pillow turns a TIFF as it loads it.
        upright = _rgb(loaded.copy() if turn is None else loaded.transpose(turn))
    upright.info = {} if upright.size == size else {_SIZES: (upright.size, size)}
    return upright, orientation


def measure(name: str, source: Source) -> tuple[int, int, int]:
    """The upright width and height, and the EXIF orientation."""
    with _opened(name, source) as image:
        orientation = _orientation(image)
        return *_upright_size(image, orientation), orientation


def full_size(image: Image.Image) -> tuple[int, int]:
    """The size that boxes on a loaded photo refer to: its own, unless it is a huge JPEG that was decoded smaller."""
    reduced, full = image.info.get(_SIZES, (None, None))
    return full if reduced == image.size else image.size


@cache
def _set_up_pillow() -> None:
    """Add the HEIC reader, and let a PNG hold a printer's colour profile or a long editing history."""
    from pillow_heif import register_heif_opener

    register_heif_opener()
    PngImagePlugin.MAX_TEXT_CHUNK = max(PngImagePlugin.MAX_TEXT_CHUNK, _PNG_CHUNK_BYTES)


@contextmanager
def _opened(name: str, source: Source) -> Iterator[Image.Image]:
    """Open a photo within the size limit. Whatever goes wrong while it is decoded becomes an `InputError`."""
    _set_up_pillow()
    try:
        if isinstance(source, Image.Image):
            yield _acceptable(source, name)
        else:
            with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
                yield _acceptable(_identify(file), name)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"{name}: larger than the limit of {MAX_IMAGE_PIXELS:,} pixels; scale it down") from None
    except UnidentifiedImageError:
        raise InputError(f"{name}: not a photo in a format that askwell reads, such as JPEG, PNG or WebP") from None
    except _DECODING_ERRORS as error:
        raise InputError(f"{name}: the photo can't be read: {error}") from None


def _identify(file: BinaryIO) -> Image.Image:
    start = file.read(16)
    file.seek(0)
    if start.startswith(_JPEG_START):  # `Image.open` would refuse 200 megapixels before they can be reduced.
        return JpegImagePlugin.JpegImageFile(file)
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            return Image.open(file)
    except UnidentifiedImageError:
        if start[4:].startswith(_HEIF_BRANDS):
            raise OSError("its HEIC data is damaged or cut short") from None
        if not start.startswith(_PNG_START):
            raise
    file.seek(0)
    return Image.open(io.BytesIO(_without_metadata(file.read())))


def _without_metadata(png: bytes) -> bytes:
    """A viewer passes over a damaged note or colour profile, where Pillow gives up on the whole PNG."""
    kept, place = [_PNG_START], len(_PNG_START)
    while (kind := png[place + 4 : place + 8]).isalpha() and kind != b"IDAT":
        end = place + 12 + int.from_bytes(png[place : place + 4])
        if kind in (b"IHDR", b"PLTE", b"tRNS") or (kind == b"eXIf" and _is_intact(png[place + 4 : end])):
            kept.append(png[place:end])
        place = end
    return b"".join([*kept, png[place:]])


def _is_intact(chunk: bytes) -> bool:
    return zlib.crc32(chunk[:-4]).to_bytes(4) == chunk[-4:]


def _acceptable(image: Image.Image, name: str) -> Image.Image:
    if image.format == "EPS":  # Pillow would run it as a program, in Ghostscript.
        raise UnidentifiedImageError
    is_reducible = isinstance(image, JpegImagePlugin.JpegImageFile) and image.tile
    if image.width * image.height > (limit := MAX_JPEG_PIXELS if is_reducible else MAX_IMAGE_PIXELS):
        raise InputError(f"{name}: larger than the limit of {limit:,} pixels; scale it down")
    if not image.width * image.height:
        raise ValueError("it has no pixels")
    return image


def _load(image: Image.Image, name: str, source: Source) -> Image.Image:
    try:
        return _within_limit(image)
    except OSError:
        if isinstance(source, Image.Image):
            source = Path(getattr(source, "filename", ""))
        if image.format != "JPEG" or (isinstance(source, Path) and not source.is_file()):
            raise
        # Some cameras leave the end marker off. Pillow's LOAD_TRUNCATED_IMAGES would also pass half a photo, so tell
        # the two apart: bytes put before the marker become pixels only if pixels were missing.
        content = source.read_bytes() if isinstance(source, Path) else source
        ended, padded = (
            _within_limit(_identify(io.BytesIO(content + filler + _JPEG_END)))
            for filler in (b"", bytes(range(255)) * 8)
        )
        if content.endswith(_JPEG_END) or ended.tobytes() != padded.tobytes():
            raise
        logger.warning("%s: the JPEG has no end marker; read as it is", name)
        return ended


def _within_limit(image: Image.Image) -> Image.Image:
    if image.width * image.height > MAX_IMAGE_PIXELS:
        image.draft(None, (image.width // _REDUCTION, image.height // _REDUCTION))
    image.load()
    return image


def _orientation(image: Image.Image) -> int:
    if image.format == "PNG":
        image.load()  # Its EXIF may follow its pixels, and broken pixels must not pass for broken EXIF.
    try:
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    except _DECODING_ERRORS:
        return 1
    return int(orientation) if orientation in _TURNS else 1


def _upright_size(image: Image.Image, orientation: int) -> tuple[int, int]:
    width, height = full_size(image)
    turned = orientation > 4 and image.format != "TIFF"  # Pillow gives a TIFF's upright size already.
    return (height, width) if turned else (width, height)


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
