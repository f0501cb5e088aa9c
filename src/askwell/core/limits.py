"""The largest input that askwell takes. Each limit is far above real use, and input past it is refused."""

MAX_IMAGE_PIXELS = 80_000_000
MAX_JPEG_PIXELS = 260_000_000
"""A JPEG with more than `MAX_IMAGE_PIXELS` is decoded at a reduced size."""
MAX_DOWNLOAD_BYTES = 128 * 2**20
"""Of a photo that is given by URL or as base64."""
MAX_DOCUMENT_BYTES = 2**30
"""Of a JSON or Parquet file, after decompression. COCO's own largest is 0.45 GiB."""
MAX_XML_BYTES = 2**24
MAX_LINE_CHARACTERS = 8 * 2**20
MAX_OBJECTS = 1_000
"""In one scene."""
MAX_LABELS = 1_000
"""Among which objects are named."""
MAX_APPEARANCE_SIZE = 8_192
"""The numbers in an object's appearance."""
MAX_COORDINATE = 1_000_000
"""Of an image's side and of a box's numbers, in pixels."""
MIN_SIDE = 0.001
"""Of an image. It may be measured in fractions of itself, but the models compute in single precision."""
MAX_FEATURE = 1_000_000
"""Of the size of a number among an image's features."""
MAX_NAME_CHARACTERS = 1_000
"""Of a label, an id or a file name."""
MAX_QUESTION_CHARACTERS = 1_000
MAX_TURNS = 100
"""In one game or history."""
MAX_REQUEST_INPUTS = 64
"""In one request to the server."""
MAX_REQUEST_COST = 5_000
"""Of one request to the server, unless it is started with another. `serving/cost.py` has the prices."""
MAX_JSON_VALUES = 300_000
"""In one request to the server. 64 scenes with 4,096 features each fit."""
