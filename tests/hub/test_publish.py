"""The real client against a stand-in. It runs in a process of its own, whose only Hub is the stand-in."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from unittest.mock import patch

import pytest
import torch
import yaml
from huggingface_hub import ModelCard
from transformers import AutoModel, AutoProcessor, pipeline
from typer.testing import CliRunner

import askwell
from askwell import InputError
from askwell.cli import command
from askwell.metrics.results import write_result
from tests.hub.stand_in import EMPTY, TOKEN, Repo, enter, environment, serving
from tests.manual import run_examples
from tests.tiny import tiny_checkpoint
from tests.tiny_checkpoints import SCENE, save_game, save_natural

pytestmark = pytest.mark.slow

HISTORY = [{"question": "is it a dog?", "answer": "yes"}]
MODEL_FILES = {"config.json", "model.safetensors", "askwell_shim.py"}
ROOT_FILES = MODEL_FILES | {"processor_config.json", "tokenizer.json", "tokenizer_config.json", "README.md"}
COMPANION_FILES = {f"{role}/{name}" for role in ("oracle", "guesser") for name in MODEL_FILES}
GAME_FILES = {"generation_config.json", "handler.py", *ROOT_FILES, *COMPANION_FILES}


@pytest.fixture(scope="module")
def hub():
    with serving() as server:
        yield server


@pytest.fixture(scope="module")
def client(hub, tmp_path_factory):
    """Calls a function of this module in the client's process."""
    variables = environment(hub, tmp_path_factory.mktemp("home"))
    with ProcessPoolExecutor(1, get_context("spawn"), enter, (variables,)) as pool:
        assert pool.submit(endpoint).result() == hub.url
        yield lambda function, *args, **kwargs: pool.submit(function, *args, **kwargs).result()


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return save_game(tmp_path_factory.mktemp("game"))


def endpoint():
    from huggingface_hub import constants

    return constants.ENDPOINT


def cli(*arguments, token=TOKEN):
    with patch.dict(os.environ, HF_TOKEN=token, HUGGING_FACE_HUB_TOKEN=""):
        return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False).stdout


def move_of(model, **options):
    with patch.dict(os.environ, HF_TOKEN="" if "token" in options else TOKEN):
        return pipeline("guess-what", model=model, **options)(SCENE, history=HISTORY)


def push_pipeline(model, repo_id, retrained=False, **options):
    game = pipeline("guess-what", model=model)
    if retrained:
        with torch.no_grad():
            for weight in game.player.recurrent.guesser.parameters():
                weight.add_(torch.randn_like(weight))
    game.push_to_hub(repo_id, **options)
    return game(SCENE, history=HISTORY)


def push_model(model, repo_id, subfolder=""):
    AutoModel.from_pretrained(model, subfolder=subfolder).push_to_hub(repo_id, tags=["mine"])
    return type(AutoModel.from_pretrained(repo_id)).__name__, AutoProcessor.from_pretrained(repo_id).categories


def push_fresh_model(repo_id, with_processor):
    tiny = tiny_checkpoint()
    tiny.models["oracle"].push_to_hub(repo_id, processor=tiny.processor if with_processor else None)


def save_and_push(model, folder, whole, **options):
    game = pipeline("guess-what", model=model)
    (game if whole else game.model).save_pretrained(folder, push_to_hub=True, **options)


def files_of(hub, name, revision="main"):
    return {path: content for path, content in hub.repos[name].at(revision)[1].items() if path not in EMPTY}


def test_push_sends_the_checkpoint_alone_in_one_commit_and_it_plays_from_there(hub, client, game, tmp_path):
    folder = Path(shutil.copytree(game, tmp_path / "run"))
    (folder / "training").mkdir()
    for name in ("training/dialogues.jsonl", "notes.txt", "oracle/old.bin"):
        (folder / name).write_text("not for others")
    printed = client(cli, "push", folder, "player")
    [sha] = hub.repos["tester/player"].commits
    assert printed == f"Published: {hub.url}/tester/player/commit/{sha}\n"
    assert set(files_of(hub, "tester/player")) == GAME_FILES
    assert b'checkpoint = "tester/player"' in files_of(hub, "tester/player")["README.md"]
    assert client(move_of, "tester/player") == client(move_of, game)


def test_a_revision_pins_the_companions_too(hub, client, game):
    before = client(push_pipeline, game, "tester/versions")
    after = client(push_pipeline, "tester/versions", "tester/versions", retrained=True)
    first, _ = hub.repos["tester/versions"].commits
    assert before["belief"] != after["belief"]
    assert client(move_of, "tester/versions", revision=first) == before
    assert client(move_of, "tester/versions") == after


def test_a_private_repository_loads_with_the_callers_token(hub, client, game):
    client(cli, "push", game, "tester/secret", "--private")
    assert hub.repos["tester/secret"].private
    assert client(move_of, "tester/secret", token=TOKEN) == client(move_of, game)


def test_a_new_repository_is_private_unless_a_public_one_is_asked_for(hub, client, game):
    client(cli, "push", game, "tester/by-default")
    client(push_pipeline, game, "tester/from-python")
    client(push_pipeline, game, "tester/on-request", private=False)
    private = [hub.repos[f"tester/{name}"].private for name in ("by-default", "from-python", "on-request")]
    assert private == [True, True, False]


@pytest.mark.parametrize("has_card", [False, True])
def test_no_path_of_this_machine_is_sent(hub, client, game, tmp_path, has_card):
    folder, home = shutil.copytree(game, tmp_path / "model"), tmp_path / "ann_smith" / "Our Family Album"
    stage = {"train": [str(home / "scenes.json")], "valid": "C:\\Users\\ann_smith\\valid.json", "init": "~ann_smith/a"}
    (folder / "recipe.yaml").write_text(yaml.safe_dump({"output": str(folder), "stages": {"one": stage}}))
    (folder / "training.json").write_text(json.dumps({"stages": {"one": {"file": str(home / "games.jsonl")}}}))
    if has_card:
        escaped = str(home / "test.json").replace("_", "\\_")
        (folder / "README.md").write_text(f"On {escaped} and /home/ann_smith/x.csv, see https://example.org/tmp/a")
    client(cli, "push", folder, name := f"tester/paths-{has_card}")
    sent = files_of(hub, name)
    for secret in (b"smith", b"Family", tmp_path.name.encode()):
        assert [file for file, content in sent.items() if secret in content] == []
    assert yaml.safe_load(sent["recipe.yaml"])["stages"]["one"]["train"] == ["scenes.json"]
    assert not has_card or b"On test.json and x.csv, see https://example.org/tmp/a" in sent["README.md"]
    assert str(folder) in (folder / "recipe.yaml").read_text()


def test_a_private_push_never_lands_in_a_public_repository(hub, client, game):
    client(cli, "push", game, "tester/open", "--public")
    with pytest.raises(InputError, match="exists and is public"):
        client(push_pipeline, game, "tester/open", private=True)
    assert len(hub.repos["tester/open"].commits) == 1


def test_a_model_goes_with_its_processor_and_card(hub, client, game):
    categories = ["person", "dog", "cat", "car"]
    assert client(push_model, game, "tester/root") == ("QuestionerModel", categories)
    assert client(push_model, "tester/root", "tester/oracle", "oracle") == ("OracleModel", categories)
    assert set(files_of(hub, "tester/root")) == GAME_FILES
    assert set(files_of(hub, "tester/oracle")) == ROOT_FILES
    assert ModelCard(files_of(hub, "tester/oracle")["README.md"].decode()).data.tags == ["askwell", "mine"]


def test_a_model_built_in_memory_needs_its_processor(hub, client):
    with pytest.raises(InputError, match="pass `processor=`"):
        client(push_fresh_model, "tester/fresh", False)
    client(push_fresh_model, "tester/fresh", True)
    assert [set(files) for files in hub.repos["tester/fresh"].commits.values()] == [{*EMPTY, *ROOT_FILES}]


def test_a_card_follows_only_the_weights_that_it_describes(hub, client, game, tmp_path):
    folder = shutil.copytree(game, tmp_path / "run")
    client(cli, "card", folder, "--limit", "Only for parks.")
    for name, retrained in [("tester/same", False), ("tester/changed", True)]:
        client(push_pipeline, str(folder), name, retrained)
        assert (b"Only for parks." in files_of(hub, name)["README.md"]) != retrained


def test_a_dry_run_needs_no_token_and_sends_nothing(hub, client, game):
    hub.requests.clear()
    listed = json.loads(client(cli, "push", game, "tester/dry", "--dry-run", "--json", token=""))["files"]
    assert set(listed) == GAME_FILES
    assert listed["model.safetensors"] == Path(game, "model.safetensors").stat().st_size
    assert not hub.requests


@pytest.mark.parametrize(
    ("repo_id", "token", "full", "cause"),
    [
        ("tester/refused", "", False, "hf auth login"),
        ("tester/refused", "wrong", False, "401.*token is valid"),
        ("tester/refused", TOKEN, True, "403: Storage limit reached"),
        ("not a name", TOKEN, False, "not a name for a Hub repository"),
    ],
)
def test_a_failed_push_says_why_and_loses_nothing(hub, client, game, monkeypatch, repo_id, token, full, cause):
    monkeypatch.setattr(hub, "is_full", full)
    before = {path: path.read_bytes() for path in Path(game).rglob("*") if path.is_file()}
    with pytest.raises(InputError, match=cause):
        client(cli, "push", game, repo_id, token=token)
    assert {path: path.read_bytes() for path in Path(game).rglob("*") if path.is_file()} == before
    assert repo_id not in hub.repos


def test_a_refused_push_never_deletes_a_repository_that_was_there(hub, client, game, monkeypatch):
    monkeypatch.setattr(hub, "is_full", True)
    hub.repos["tester/reserved"] = Repo(private=False)
    with pytest.raises(InputError, match="Storage limit"):
        client(cli, "push", game, "tester/reserved")
    assert "tester/reserved" in hub.repos


def test_a_push_over_another_checkpoint_deletes_its_files_and_no_others_in_one_commit(hub, client, game, tmp_path):
    client(cli, "push", save_natural(tmp_path), "tester/reused")
    own = {"notes.txt": b"mine", "v1/askwell_shim.py": b"", "v1/config.json": b"{}", "v1/processor_config.json": b"{}"}
    hub.repos["tester/reused"].at()[1].update(own | {"recipe.yaml": b"of the old weights"})
    client(cli, "push", game, "tester/reused")
    assert len(hub.repos["tester/reused"].commits) == 2
    assert set(hub.repos["tester/reused"].at()[1]) == {*GAME_FILES, *own, *EMPTY}
    assert client(move_of, "tester/reused") == client(move_of, game)


def test_a_branch_or_a_pull_request_leaves_main_as_it_is(hub, client, game, tmp_path):
    client(cli, "push", save_natural(tmp_path), "tester/branches")
    main = files_of(hub, "tester/branches")
    for revision, options in [("trial/1", {"revision": "trial/1"}), ("refs/pr/3", {"create_pr": True})]:
        move = client(push_pipeline, game, "tester/branches", retrained=True, **options)
        assert set(files_of(hub, "tester/branches", revision)) == GAME_FILES
        assert client(move_of, "tester/branches", revision=revision) == move
    assert files_of(hub, "tester/branches") == main


@pytest.mark.parametrize("whole", [True, False], ids=["pipeline", "model"])
def test_save_pretrained_pushes_when_told_to(hub, client, game, tmp_path, whole):
    client(save_and_push, game, tmp_path / f"saved-{whole}", whole, private=True, tags=["mine"])
    assert (tmp_path / f"saved-{whole}" / "model.safetensors").exists()
    assert hub.repos[f"tester/saved-{whole}"].private and set(files_of(hub, f"tester/saved-{whole}")) == GAME_FILES


def test_a_pipeline_from_a_subfolder_of_a_repository_has_its_companions_and_fetches_nothing_else(hub, client, game):
    files = {f"runs/best/{path.relative_to(game)}": path.read_bytes() for path in Path(game).rglob("*.*")}
    hub.repos["tester/several"] = Repo(False, {"1" * 40: files | {"runs/other/big.bin": b"0"}}, {"main": "1" * 40})
    assert client(move_of, "tester/several", model_kwargs={"subfolder": "runs/best"}) == client(move_of, game)
    assert not [path for path in hub.requests if "big.bin" in path]


def test_a_recipe_asks_for_a_token_before_it_trains_and_pushes_after(hub, client, game, tmp_path):
    coco = {"images": [{"id": 1, "width": 9, "height": 9}], "categories": [{"id": 1, "name": "dog"}]}
    boxes = [{"id": n, "image_id": 1, "category_id": 1, "bbox": [n, 0, 3, 3]} for n in range(3)]
    (scenes := tmp_path / "scenes.json").write_text(json.dumps(coco | {"annotations": boxes}))
    stage = {"kind": "hold_out", "scenes": str(scenes), "file": "${output}/held.json"}
    recipe = {"output": str(tmp_path / "out"), "init": game, "stages": {"hold": stage}, "push_to_hub": True}
    (path := tmp_path / "recipe.yaml").write_text(json.dumps(recipe | {"hub_model_id": "tester/trained"}))
    with pytest.raises(InputError, match="without a Hub token"):
        client(cli, "train", path, token="")
    assert not (tmp_path / "out").exists()
    client(askwell.train, path)
    assert set(files_of(hub, "tester/trained")) == GAME_FILES | {"recipe.yaml", "training.json"}


def run_manual(game, natural, folder):
    shutil.copytree(game, folder / "runs" / "my-player")
    write_result(folder / "result.json", "game", {"scenes": "test.json"}, {"games": 4, "success": 0.75})
    run_examples("publishing.md", folder, game, natural)


def test_the_manuals_examples_run(hub, client, game, tmp_path):
    client(run_manual, game, save_natural(tmp_path), tmp_path)
    assert hub.repos["tester/my-player"].private
    assert b"| Success | 75.0 |" in next(iter(hub.repos["tester/my-player"].commits.values()))["README.md"]


WITHOUT_IMPORT = """
import json, sys
from transformers import AutoModel, pipeline

assert "askwell" not in sys.modules
remote = {"trust_remote_code": True}
places = [("g", "oracle"), ("g", "guesser"), ("g", ""), ("n", "dynamic_discriminator"), ("n", "static_discriminator")]
names = [type(AutoModel.from_pretrained(f"tester/{a}", subfolder=b, **remote)).__name__ for a, b in places]
game = pipeline("guess-what", model="tester/g", **remote)
game.save_pretrained(sys.argv[1])
heavy = [name for name in ("evaluate", "datasets", "fastapi", "matplotlib") if name in sys.modules]
print(json.dumps([names, game(json.loads(sys.argv[2]), json.loads(sys.argv[3])), heavy]))
"""


def test_all_five_models_and_a_pipeline_load_without_importing_askwell(hub, client, game, tmp_path):
    client(cli, "push", game, "tester/g")
    client(cli, "push", save_natural(tmp_path), "tester/n")
    arguments = [sys.executable, "-c", WITHOUT_IMPORT, tmp_path / "again", json.dumps(SCENE), json.dumps(HISTORY)]
    done = subprocess.run(arguments, env=os.environ | environment(hub, tmp_path), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    names, move, heavy = json.loads(done.stdout)
    roles = ["Oracle", "Guesser", "Questioner", "DynamicDiscriminator", "StaticDiscriminator"]
    assert names == [f"{role}Model" for role in roles]
    assert move == client(move_of, game)
    assert {path.name for path in (tmp_path / "again").rglob("*.py")} == {"askwell_shim.py"}
    assert not heavy
