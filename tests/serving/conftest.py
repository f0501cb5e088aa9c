import base64
import io
from contextlib import contextmanager
from threading import Thread

import httpx
import pytest
from PIL import Image

from askwell import GuessWhatPipeline, VisualQuestionGenerationPipeline
from tests.tiny_checkpoints import save_game, save_natural


@pytest.fixture(scope="package")
def folders(tmp_path_factory):
    home = tmp_path_factory.mktemp("served")
    return {"game": save_game(home), "ask": save_natural(home, views=["tags"])}


@pytest.fixture(scope="package")
def pipelines(folders):
    classes = {"game": GuessWhatPipeline, "ask": VisualQuestionGenerationPipeline}
    return {name: classes[name].load(folder, device="cpu") for name, folder in folders.items()}


@pytest.fixture(scope="package")
def start():
    """Runs the real server on loopback, and gives a client of it."""
    server = pytest.importorskip("askwell.serving.server")
    http = pytest.importorskip("askwell.serving.http")

    @contextmanager
    def running(pipelines, queue_size=32, max_body_bytes=2**22, **options):
        with http.listen("127.0.0.1", 0) as listener:
            runner = http.server_for(server.build_app(pipelines, queue_size, max_body_bytes, **options))
            port = listener.getsockname()[1]
            (thread := Thread(target=runner.run, args=([listener],))).start()
            try:
                with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120) as client:
                    client.server = runner
                    yield client
            finally:
                runner.should_exit = True
                thread.join()

    return running


@pytest.fixture(scope="package")
def client(start, pipelines):
    with start(pipelines) as client:
        yield client


@pytest.fixture(scope="package")
def photo():
    Image.effect_mandelbrot((64, 48), (-2, -1, 1, 1), 50).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


@pytest.fixture(scope="package")
def encoded(photo):
    return base64.b64encode(photo).decode()
