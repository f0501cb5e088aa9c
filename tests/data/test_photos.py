import struct
import threading
import zlib
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pytest
from PIL import Image

from askwell.data import InputError, find_photos, load_photo
from askwell.data.photos import measure_photo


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
            monkeypatch.setattr("askwell.data.photos.MAX_DOWNLOAD_BYTES", 10)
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
