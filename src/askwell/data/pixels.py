"""Decode a photo with Pillow as a viewer shows it: upright, in 8-bit RGB."""

import io
import math
import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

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
_REDUCTION, _STRIP_ROWS = 4, 256
_MAX_WHOLE_PIXELS = 52_000_000
"""A photo other than a JPEG is reduced above this, which is a little more than a 50-megapixel camera's."""
_DEPTHS = (8, 10, 12, 14, 16)
_LOW_BYTES = {"RGB;16B": "RGB;16L", "RGB;16L": "RGB;16B", "RGB;16N": "RGB;16B"}
"""Pillow keeps the high byte of each 16-bit colour. Told the opposite byte order, it gives the low one."""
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
        is_deep = not isinstance(source, Image.Image) and _raw_mode(image) in _LOW_BYTES
        orientation = _orientation(image)
        size = _upright_size(image, orientation)
        loaded = _load(image, name, source)
        turn = _TURNS.get(_orientation(loaded))  # Asked again, because Pillow turns a TIFF as it loads it.
        upright = _rgb(_with_low_bytes(loaded, name, source) if is_deep else loaded)
        if turn is not None:
            upright = upright.transpose(turn)
        elif upright is loaded:  # It may be the caller's, or be tied to its file and its EXIF tags.
            upright = upright.copy()
    upright.info = {} if upright.size == size else {_SIZES: (upright.size, size)}
    return upright, orientation


def measure(name: str, source: Source) -> tuple[int, int, int]:
    """The upright width and height, and the EXIF orientation."""
    with _opened(name, source) as image:
        orientation = _orientation(image)
        return *_upright_size(image, orientation), orientation


def count_pixels(name: str, source: Source) -> int:
    """The number of pixels that the photo's header states. None of them is decoded."""
    with _opened(name, source) as image:
        return image.width * image.height


def full_size(image: Image.Image) -> tuple[int, int]:
    """The size that boxes on a loaded photo refer to: its own, unless it is a huge one that was reduced."""
    reduced, full = image.info.get(_SIZES, (None, None))
    return full if reduced == image.size else image.size


def white_level(peak: float) -> int:
    """White for 16-bit levels up to `peak`. Cameras store 10, 12 or 14 bits in 16, and the file doesn't say which."""
    bits = next((bits for bits in _DEPTHS if peak < 2**bits), 16)
    if bits < 16 and peak:
        logger.warning("A 16-bit photo has no level above %d, so it is read as one of %d bits.", peak, bits)
    return 2**bits - 1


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
    """The PNG without its text and colour profile. Pillow refuses a whole file if one of those is damaged."""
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


def _raw_mode(image: Image.Image) -> str:
    """How the file stores its pixels, if they are yet to be loaded."""
    arguments = tiles[0].args if (tiles := getattr(image, "tile", None)) else ""
    return str(arguments[0] if isinstance(arguments, tuple) and arguments else arguments)


def _with_low_bytes(high: Image.Image, name: str, source: Source) -> Image.Image:
    """A 16-bit colour photo, decoded a second time if its high bytes alone would be nearly black."""
    if np.max(high.getextrema()) >= 2 ** (_DEPTHS[-2] - 8) or high.width * high.height > _MAX_WHOLE_PIXELS:
        return high
    with _opened(name, source) as again:
        low: Any = again
        mode = _LOW_BYTES[_raw_mode(low)]
        low.tile = [x._replace(args=mode if isinstance(x.args, str) else (mode, *x.args[1:])) for x in low.tile]
        levels = np.asarray(high, np.uint16) << 8 | np.asarray(low)
    scaled = np.arange(white := white_level(levels.max()) + 1) * 255 / (white - 1)
    return Image.fromarray(scaled.round().astype(np.uint8)[levels])


def _rgb(image: Image.Image) -> Image.Image:
    """A huge image is converted and reduced in strips, so that it is never whole in RGB."""
    white = _white_of(image)
    if image.width * image.height <= _MAX_WHOLE_PIXELS or isinstance(image, JpegImagePlugin.JpegImageFile):
        return _converted(image, white)
    reduced = Image.new("RGB", (math.ceil(image.width / _REDUCTION), math.ceil(image.height / _REDUCTION)))
    for top in range(0, image.height, _STRIP_ROWS):
        strip = image.crop((0, top, image.width, min(top + _STRIP_ROWS, image.height)))
        reduced.paste(_converted(strip, white).reduce(_REDUCTION), (0, top // _REDUCTION))
    return reduced


def _white_of(image: Image.Image) -> int | None:
    """The level of white in the grey modes of 16 and 32 bits, which Pillow's conversion would clip at 255."""
    if not image.mode.startswith(("I", "F")):
        return None
    peak = float(np.fmax.reduce(np.asarray(image), axis=None))
    return white_level(peak) if peak > 255 or image.mode.startswith("I;16") else 255 if peak > 1 else 1


def _converted(image: Image.Image, white: int | None) -> Image.Image:
    if white is not None:
        levels = np.nan_to_num(np.array(image, dtype=np.float32), copy=False)
        levels *= 255 / white
        image = Image.fromarray(levels.round(out=levels).clip(0, 255, out=levels).astype(np.uint8))
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    backdrop, image = Image.new("RGB", image.size, "white"), image if image.mode == "RGBA" else image.convert("RGBA")
    backdrop.paste(image, mask=image)
    return backdrop
