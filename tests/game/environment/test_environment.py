import base64
import io
import json
import sys

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from PIL import Image

import askwell
from askwell import InputError
from askwell.data import read_scenes
from askwell.game import Environment
from askwell.game.environment.actions import Guess, Question, read_action

CORNERS = ("xmin", "ymin", "xmax", "ymax")
THINGS = [("person", 0, 0, 20, 90), ("person", 70, 0, 90, 90), ("dog", 20, 60, 40, 90), ("car", 50, 40, 100, 70)]
PARK = {
    "width": 100,
    "height": 100,
    "objects": [{"label": label, "box": dict(zip(CORNERS, box, strict=True))} for label, *box in THINGS],
}


def started(target=2, **settings):
    env = Environment([PARK], **settings)
    return env, env.reset(options={"target": target})[0]


def pictures(observation):
    parts = [part for each in observation["messages"] if isinstance(each["content"], list) for part in each["content"]]
    urls = [part["image_url"]["url"] for part in parts if part["type"] == "image_url"]
    return [Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))) for url in urls]


@pytest.mark.filterwarnings("error", "ignore:.*not having a spec")
@pytest.mark.parametrize("settings", [{"render_mode": "ansi"}, {"hide_boxes": True, "render_mode": "rgb_array"}])
def test_it_passes_gymnasiums_checker(settings):
    check_env(Environment(**settings))


def test_it_runs_in_a_vector_environment():
    envs = gymnasium.vector.SyncVectorEnv([Environment] * 2)
    envs.reset(seed=0)
    observations, _, terminated, _, _ = envs.step(("is it on the left?", "guess 1"))
    assert terminated.tolist() == [False, True] and len(observations["messages"][0]) == 3


def test_the_rewards_are_the_papers():
    env, _ = started()
    steps = [env.step(text) for text in ("is it a person?", "is it alive?", "is it a cat?", "is it on the right?")]
    assert [info["answer"] for *_, info in steps] == ["yes", "yes", "no", "yes"]
    assert [info["rewards"]["progressive"] for *_, info in steps] == [0, 0, 0, 0.5]
    assert [info["rewards"]["informativeness"] for *_, info in steps] == [0.1, 0.1, 0, 0.1]
    assert [info["information"] for *_, info in steps] == [1, 1, 1, 2]
    assert steps[-1][1:4] == (0.6, False, False) and not any("target" in info for *_, info in steps)
    _, reward, terminated, truncated, info = env.step("guess 2")
    assert (reward, terminated, truncated) == (1 + 0.1 * 5 / 4, True, False)
    assert (info["won"], info["guess"], info["target"]) == (True, 2, 2)
    with pytest.raises(InputError, match="reset"):
        env.step("guess 2")


def test_a_wrong_guess_earns_nothing_and_so_does_a_blind_one():
    env, _ = started()
    env.step("is it object 2?")
    assert env.step("guess 1")[1] == 0
    _, reward, _, _, info = started()[0].step("guess 2")
    assert info["won"] and reward == 0


def test_rewards_are_chosen_and_weighted():
    env, _ = started(rewards={"success": 2, "informativeness": 3}, max_questions=1)
    assert env.step("is it a dog?")[4]["rewards"] == pytest.approx({"success": 0, "informativeness": 0.3})
    assert env.step("guess 2")[1] == 2


@pytest.mark.parametrize(
    "action",
    ["", "Hello!", "guess 0", "guess 5", "guess 1 or 2", "I guess the person", pytest.param("x" * 10**6, id="long")],
)
def test_an_invalid_action_takes_a_turn_and_earns_nothing(action):
    env, _ = started(max_questions=1)
    observation, reward, terminated, truncated, info = env.step(action)
    assert (reward, terminated, truncated, info["invalid"], info["questions_left"]) == (0, False, False, True, 0)
    assert "guess N" in observation["messages"][-1]["content"]
    _, reward, terminated, truncated, info = env.step("is it object 2?")
    assert (reward, terminated, truncated, info["won"], info["answer"]) == (0, False, True, False, "n/a")


def test_asking_for_the_number_wins_nothing():
    _, reward, _, _, info = started()[0].step("Which number is it?")
    assert (reward, info["answer"], info["information"]) == (0, "n/a", 0)
    assert started(number_questions=False)[0].step("is it object 2?")[4]["answer"] == "n/a"


def test_a_guess_may_name_the_object():
    assert started(target=3)[0].step("My guess is the dog.")[4]["won"]


@pytest.mark.parametrize(
    ("text", "action"),
    [
        *[
            (text, Guess(3))
            for text in [
                "guess 3",
                "Guess: #3",
                "**GUESS 3**",
                "guess three",
                "3",
                "Object 3.",
                "Guess:\n3",
                "guess 3?",
                "I guess it's object number 3 (the dog).",
                "My final guess is 3, because 1 and 2 are people.",
                "It isn't 2, so I'll guess 3.",
                "Which one is left? It must be number 3.",
                "The object you're thinking of is #3.",
                "Final answer: \\boxed{3}",
                "<guess>3</guess>",
                '{"action": "guess", "object": 3}',
                "<think>Is it 2? No.</think>I choose object 3",
                "I'm ready to guess. 3",
                "guess 3\nThank you for playing!",
            ]
        ],
        ("I'm ready to guess.", Guess()),
        ("Is it object 3?", Question("Is it object 3?")),
        ("Before I guess 3, is it a dog?", Question("Before I guess 3, is it a dog?")),
        ("Is it a dog? If so, I will guess 3.", Question("Is it a dog?")),
        ("Is it a dog? Then I can guess.", Question("Is it a dog?")),
        ("I can't guess yet. It is 1 or 2.\n**Question 2:** is it red", Question("is it red")),
        ("The answer was no, so it's not 3. Is it a car?", Question("Is it a car?")),
        ("¿Es un perro?", Question("¿Es un perro?")),
        ("It is not 3.", None),
        ("<think>guess 3", None),
    ],
)
def test_actions_are_read_as_models_write_them(text, action):
    assert read_action(text) == action


def test_an_observation_has_the_boxes_and_the_dialogue():
    env, first = started()
    assert first["objects"][2] == {
        "number": 3,
        "label": "dog",
        "box": dict(zip(CORNERS, (154, 461, 307, 691), strict=True)),
    }
    assert "3. dog (x 20-40, y 60-90)" in first["messages"][0]["content"][1]["text"]
    assert pictures(first)[0].size == first["image"].size == (768, 768)
    assert env.step("Hm. Is it a dog?")[0]["messages"][1:] == [
        {"role": "assistant", "content": "Hm. Is it a dog?"},
        {"role": "user", "content": "no"},
    ]
    assert first == started(target=3)[1] and not pictures(started(send_image=False)[1])


@pytest.mark.parametrize("moves", [["is it a person?", "guess 1"], ["is it a person?", "is it object 2?"]])
def test_hidden_boxes_are_shown_for_the_guess(moves):
    env, first = started(hide_boxes=True, max_questions=2)
    assert not first["objects"] and len(first["image"].getcolors()) == 1 and "dog" not in str(first["messages"])[-600:]
    (hidden, *_), (shown, _, terminated, _, info) = (env.step(move) for move in moves)
    assert not hidden["objects"] and not terminated and info["answer"] != "yes" and info["questions_left"] == 0
    assert len(shown["objects"]) == 4 and len(pictures(shown)) == 2 and shown["image"] == started()[1]["image"]
    assert env.step("2")[4]["won"]


def test_any_answerer_and_guesser_may_play():
    class Spanish:
        def answer(self, scenes, questions, targets):
            return [
                "Yes, it is!" if "perro" in q and n == 2 else "nope" for q, n in zip(questions, targets, strict=True)
            ]

        def believe(self, scenes, histories):
            return [[1, 1, 1 + 2 * len(history), 1] for history in histories]

    env, _ = started(target=3, answerer=Spanish(), guesser=Spanish())
    infos = [env.step("¿Es un perro?")[4] for _ in range(2)]
    assert infos[0]["answer"] == "yes" and infos[1]["rewards"]["progressive"] == 5 / 8 - 3 / 6


def test_only_scenes_with_a_photo_and_two_objects_are_played(tmp_path):
    boxes = [{"id": n, "image_id": i, "category_id": 1, "bbox": [n, 2, 9, 9]} for n, i in enumerate([1, 1, 2, 3, 3])]
    images = [{"id": n, "file_name": f"{n}.png", "width": 40, "height": 20} for n in (1, 2, 3)]
    coco = {"images": images, "annotations": boxes, "categories": [{"id": 1, "name": "hex_bolt"}]}
    (path := tmp_path / "scenes.json").write_text(json.dumps(coco))
    for name in ("2.png", "3.png"):
        Image.new("RGB", (80, 40), "blue").save(tmp_path / name)
    assert len(Environment(path).scenes) == 2
    env = Environment(read_scenes(path), photos=tmp_path)
    observation, info = env.reset(seed=0)
    assert len(env.scenes) == 1 and info["image_id"] == "3" and observation["image"].getpixel((760, 380)) == (0, 0, 255)
    assert env.step("Is it a bolt?")[4]["answer"] == "yes"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"rewards": ["gaol"]}, "one or more of goal"),
        ({"rewards": {"goal": "x"}}, "weight"),
        ({"max_questions": 0}, "max_questions"),
        ({"answerer": len}, "answerer"),
        ({"photos": "."}, "photos go with scenes"),
        ({"scenes": []}, "two objects"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        Environment(**settings)


def test_bad_calls_are_refused():
    with pytest.raises(gymnasium.error.ResetNeeded):
        Environment().step("guess 1")
    with pytest.raises(InputError, match="from 1 to 4"):
        started(target=0)
    with pytest.raises(InputError, match="should be text"):
        started()[0].step(3)


def test_without_gymnasium_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    with pytest.raises(ImportError, match=r"\[env\]"):
        askwell.game.Environment()
