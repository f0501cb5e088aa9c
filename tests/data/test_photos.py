import base64
import io
import struct
import threading
import zlib
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pillow_heif
import pytest
import torch
from PIL import Image

from askwell.data import InputError, find_photos, load_photo
from askwell.data.photo_sources import photo_bytes
from askwell.data.photos import measure_photo
from askwell.data.pixels import full_size
from askwell.data.scene_dicts import scene_from_dict

PIXELS = np.random.default_rng(3).integers(0, 256, (40, 56, 3), dtype=np.uint8)


def encoded(kind, **options):
    Image.fromarray(PIXELS).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def transparent_palette():
    image = Image.new("P", (4, 4), 0)
    image.info["transparency"] = 0
    return image


@pytest.mark.parametrize(
    ("name", "image", "colour"),
    [
        ("grey.png", Image.new("L", (4, 4), 90), (90, 90, 90)),
        ("bits.png", Image.new("1", (4, 4), 1), (255, 255, 255)),
        ("palette.gif", Image.new("RGB", (4, 4), (255, 0, 0)).quantize(), (255, 0, 0)),
        ("clear.png", transparent_palette(), (255, 255, 255)),
        ("half.png", Image.new("RGBA", (4, 4), (0, 0, 0, 128)), (127, 127, 127)),
        ("print.jpg", Image.new("CMYK", (4, 4), (0, 255, 255, 0)), (255, 0, 0)),
        ("deep.png", Image.new("I;16", (4, 4), 100 * 257), (100, 100, 100)),
        ("deep.tif", Image.new("I;16B", (4, 4), 100 * 257), (100, 100, 100)),
        ("float.tif", Image.new("F", (4, 4), 0.2), (51, 51, 51)),
        ("DOT.WEBP", Image.new("RGB", (1, 1), (0, 0, 255)), (0, 0, 255)),
    ],
)
def test_every_kind_of_photo_becomes_the_rgb_that_it_shows(photo, name, image, colour):
    loaded = load_photo(photo(name, image))
    assert loaded.mode == "RGB"
    assert loaded.getpixel((0, 0)) == pytest.approx(colour, abs=2)


@pytest.mark.parametrize("name", ["turned.jpg", "turned.png", "turned.tif", "turned.webp"])
def test_a_photo_is_turned_upright_once(photo, name):
    stored = Image.new("RGB", (32, 16))
    stored.paste("white", (0, 0, 16, 16))
    path = photo(name, stored, orientation=6)
    upright = load_photo(load_photo(path))
    assert measure_photo(path) == (16, 32, 6)
    assert (np.array(upright)[[4, 28], 8, 0] > 128).tolist() == [True, False]


def test_the_callers_image_is_left_as_it_was(photo):
    with Image.open(photo("turned.jpg", (32, 16), orientation=6)) as image:
        assert (load_photo(image).size, image.size, image.getexif()[0x0112]) == ((16, 32), (32, 16), 6)


@pytest.mark.parametrize("side", [9_000, 12_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(photo, write, side):
    content = photo("small.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + content[24:29]
    path = write("huge.png", content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:])
    with pytest.raises(InputError, match=r"huge\.png: larger than the limit of 80,000,000 pixels"):
        load_photo(path)


def test_a_bad_photo_is_named(photo, write):
    whole = photo("whole.jpg", Image.effect_noise((64, 64), 50)).read_bytes()
    for given, message in [
        (write("cut.jpg", whole[: len(whole) // 2]), "cut.jpg: the photo can't be read"),
        (write("text.jpg", "hello"), "text.jpg: not a photo"),
        ("absent.jpg", "absent.jpg: no such file"),
        (7, "a path, a URL or a PIL image"),
    ]:
        with pytest.raises(InputError, match=message):
            load_photo(given)


def test_every_form_of_a_photo_gives_its_pixels(write):
    content = encoded("PNG")
    text, path = base64.b64encode(content).decode(), write("noise.png", content)
    forms = [content, bytearray(content), io.BytesIO(content), text, f"data:image/png;base64,{text}"]
    forms += [
        text.encode(),
        base64.encodebytes(content).decode(),
        base64.urlsafe_b64encode(content).decode().rstrip("="),
    ]
    forms += [{"bytes": content, "path": "gone.png"}, {"bytes": None, "path": str(path)}, {"bytes": text}]
    forms += [PIXELS, PIXELS / 255, PIXELS.astype(float), PIXELS.astype(int), PIXELS.astype(np.uint16) * 257]
    forms += [PIXELS.transpose(2, 0, 1), torch.tensor(PIXELS), (torch.tensor(PIXELS) / 255).requires_grad_()]
    for index, form in enumerate(forms):
        assert np.array_equal(load_photo(form), PIXELS), index
    assert np.array_equal(np.array(load_photo(PIXELS[..., :1]))[..., 2], PIXELS[..., 0])


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (PIXELS / 128 - 1, "before it is normalised"),
        (np.full((4, 4), np.nan), "levels run from 0 to 255"),
        (PIXELS[None], r"shape \(1, 40, 56, 3\) is not one photo"),
        (b"", "the photo's bytes: not a photo"),
        ("data:image/png;base64,%%", "is not valid base64"),
        ("QUJD" * 5000, r"^.{103} \(no such file, so read as base64\): not a photo"),
        ({"bytes": None, "path": None}, "a path, a URL or a PIL image"),
        (b"\0\0\0\x18ftypheix" + bytes(40), "HEIC data is damaged"),
    ],
    ids=range(8),
)
def test_what_is_no_photo_is_refused(given, message):
    with pytest.raises(InputError, match=message):
        load_photo(given)


def test_base64_is_never_taken_for_a_path(photo):
    with pytest.raises(InputError, match="not valid base64"):
        photo_bytes(str(photo("private.png")))


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_a_jpeg_may_lack_its_end_marker_but_no_pixels(options):
    whole = encoded("JPEG", **options)
    assert np.array_equal(load_photo(whole[:-2]), Image.open(io.BytesIO(whole)))
    for share in (0.5, 0.7, 0.95):
        with pytest.raises(InputError, match="can't be read"):
            load_photo(whole[: int(len(whole) * share)])


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "JPEG"])
@pytest.mark.parametrize("exif", [b"Exif\0\0garbage!", b"Exif\0\0II*\0", b"Exif\0\0II*\0\xff\xff\0\0"])
@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
def test_broken_exif_is_passed_over(kind, exif):
    assert np.array_equal(load_photo(encoded(kind, exif=exif)), load_photo(encoded(kind)))


def test_a_photo_is_turned_although_another_tag_has_the_wrong_type():
    tags = struct.pack("<HHII", 0x0112, 3, 1, 6) + struct.pack("<HHI4s", 0x011A, 2, 3, b"72")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)
    assert np.array_equal(load_photo(encoded("PNG", exif=exif)), np.rot90(PIXELS, -1))


def test_a_png_with_a_large_colour_profile_opens():
    assert np.array_equal(load_photo(encoded("PNG", icc_profile=bytes(3 * 2**20))), PIXELS)


def test_heic_opens_upright(tmp_path):
    stored, exif = Image.new("RGB", (64, 32)), Image.Exif()
    stored.paste("white", (0, 0, 32, 32))
    exif[0x0112] = 6
    pillow_heif.from_bytes("RGB", stored.size, stored.tobytes()).save(tmp_path / "IMG_1.HEIC", exif=exif.tobytes())
    upright = load_photo(find_photos(tmp_path)["IMG_1"])
    assert upright.size == measure_photo(tmp_path / "IMG_1.HEIC")[:2] == (32, 64)
    assert (np.array(upright)[[8, 56], 16, 0] > 128).tolist() == [True, False]


def test_a_200_megapixel_jpeg_is_reduced_and_boxes_keep_the_full_size(photo):
    path = photo("phone.jpg", Image.new("L", (16_320, 12_240), 90), orientation=6)
    box = {"xmin": 9_000, "ymin": 15_000, "xmax": 12_000, "ymax": 16_000}
    scene = scene_from_dict({"image": path, "objects": [{"label": "kite", "box": box}]})
    assert (scene.image.size, scene.image.getpixel((0, 0))) == ((3_060, 4_080), (90, 90, 90))
    assert (scene.width, scene.height) == full_size(load_photo(scene.image)) == (12_240, 16_320)
    assert scene.objects[0].box == (9_000, 15_000, 3_000, 1_000)
    assert full_size(scene.image.resize((30, 40))) == (30, 40)


def test_a_url_is_downloaded_within_the_limit(photo, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    photo("dog.png", (7, 5))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        try:
            assert load_photo(f"{url}/dog.png").size == (7, 5)
            with pytest.raises(InputError, match=r"cat\.png: .*404"):
                load_photo(f"{url}/cat.png")
            monkeypatch.setattr("askwell.data.photo_sources.MAX_DOWNLOAD_BYTES", 10)
            with pytest.raises(InputError, match="larger than the limit of 10 bytes"):
                load_photo(f"{url}/dog.png")
        finally:
            server.shutdown()


def test_photos_are_found_by_id_and_none_hides_another(write, tmp_path):
    coco = ["000000000009.jpg", "COCO_val2014_000000000042.jpg"]
    for name in [*coco, "007.JPEG", "a/twin.png", "b/twin.png", "notes.txt", "._007.JPEG", ".trash/old.jpg"]:
        write(f"photos/{name}", "")
    (tmp_path / "photos/linked").symlink_to(write("elsewhere/far.webp", "").parent)
    (tmp_path / "photos/a/loop").symlink_to(tmp_path / "photos")
    assert list(find_photos(tmp_path / "photos")) == ["9", "007", "42", "a/twin.png", "b/twin.png", "far"]


def test_a_folder_without_photos_is_an_error(tmp_path):
    with pytest.raises(InputError, match="holds no photos"):
        find_photos(tmp_path)


@pytest.mark.parametrize("kind", [b"eXIf", b"iCCP", b"tEXt"])
def test_a_png_with_a_wrong_checksum_on_its_metadata_opens(kind):
    whole = encoded("PNG")
    assert np.array_equal(load_photo(whole[:33] + b"\0\0\0\4" + kind + b"a\0\0b" + bytes(4) + whole[33:]), PIXELS)


def test_an_opened_jpeg_may_lack_its_end_marker_too(write):
    with Image.open(write("camera.jpg", encoded("JPEG")[:-2])) as opened:
        assert np.array_equal(load_photo(opened), load_photo(encoded("JPEG")))


def deep_colour_png(levels):
    def chunk(kind, content):
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    header = struct.pack(">IIBBBBB", levels.shape[1], levels.shape[0], 16, 2, 0, 0, 0)
    rows = zlib.compress(b"".join(b"\0" + row.astype(">u2").tobytes() for row in levels))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def deep_colour_tiff(levels, compression):
    strip = levels.astype("<u2").tobytes()
    strip = zlib.compress(strip) if compression == 8 else strip
    tags = {256: levels.shape[1], 257: levels.shape[0], 258: 16, 259: compression, 262: 2, 273: 122, 277: 3}
    tags |= {278: levels.shape[0], 279: len(strip)}
    entries = b"".join(struct.pack("<HHII", tag, 3, 1, value) for tag, value in tags.items())
    return b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4) + strip


@pytest.mark.parametrize("bits", [10, 12, 14, 16])
def test_levels_of_fewer_bits_in_sixteen_fill_the_range(photo, bits, caplog):
    levels = (PIXELS / 255 * (2**bits - 1)).round().astype(np.uint16)
    for colour in (levels, deep_colour_png(levels), deep_colour_tiff(levels, 1), deep_colour_tiff(levels, 8)):
        assert np.array_equal(load_photo(colour), PIXELS)
    for name in ("grey.png", "grey.tif"):
        grey = load_photo(photo(name, Image.fromarray(levels[..., 0])))
        assert np.array_equal(np.array(grey)[..., 1], PIXELS[..., 0])
    assert (f"one of {bits} bits" in caplog.text) == (bits < 16)


def test_a_huge_png_is_reduced_without_ever_being_whole_in_rgb(photo, monkeypatch):
    monkeypatch.setattr("askwell.data.pixels._MAX_WHOLE_PIXELS", 1000)
    monkeypatch.setattr("askwell.data.pixels._STRIP_ROWS", 12)
    palette = Image.fromarray(PIXELS[:39]).quantize()
    expected, path = palette.convert("RGB").reduce(4), photo("huge.png", palette)
    heights, convert = [], Image.Image.convert
    monkeypatch.setattr(Image.Image, "convert", lambda image, *to: heights.append(image.height) or convert(image, *to))
    loaded = load_photo(path)
    assert np.array_equal(loaded, expected)
    assert (full_size(loaded), max(heights)) == ((56, 39), 12)
