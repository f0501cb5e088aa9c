import gzip
import json

import pytest
from PIL import Image


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", folder)
    return folder


@pytest.fixture
def write(tmp_path):
    """Write bytes, text, a JSON document or a list of JSON lines to a file, gzipped if its name says so."""

    def write(name, content):
        if isinstance(content, dict):
            content = json.dumps(content)
        elif isinstance(content, list):
            content = "".join(json.dumps(line) + "\n" for line in content)
        content = content.encode() if isinstance(content, str) else content
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
        return path

    return write


@pytest.fixture
def photo(tmp_path):
    """Save an image, or a grey one of some size, with an EXIF orientation if one is given."""

    def photo(name, image=(40, 20), orientation=None):
        image = Image.new("RGB", image, "grey") if isinstance(image, tuple) else image
        exif = Image.Exif()
        exif[0x0112] = orientation
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path, **({"exif": exif} if orientation else {}))
        return path

    return photo


@pytest.fixture
def official_game():
    return {
        "id": 1,
        "status": "success",
        "image": {"id": 9, "width": 100, "height": 80, "file_name": "park.jpg"},
        "object_id": 12,
        "qas": [{"question": "is it a dog?", "answer": "No"}, {"question": "is it red?", "answer": "N/A"}],
        "objects": [
            {"id": 11, "category": "dog", "category_id": 18, "bbox": [0, 5, 20, 30], "segment": [[1, 2, 3, 4]]},
            {"id": 12, "category": "kite", "category_id": 38, "bbox": [50.5, 10, 10, 10]},
        ],
    }


@pytest.fixture
def instances():
    return {
        "images": [{"id": 9, "width": 100, "height": 80, "file_name": "park.jpg"}],
        "annotations": [
            {"id": 11, "image_id": 9, "category_id": 1, "bbox": [0, 5, 20, 30], "segmentation": [[1, 2]], "iscrowd": 0},
            {"id": 12, "image_id": 9, "category_id": 2, "bbox": [50.5, 10, 10, 10]},
        ],
        "categories": [{"id": 1, "name": "dog", "supercategory": "animal"}, {"id": 2, "name": "kite"}],
    }
