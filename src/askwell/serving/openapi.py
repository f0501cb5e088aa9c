"""The description of the two routes. They read their bodies themselves, so FastAPI can't derive it."""

from typing import Any

from askwell.pipelines.guess_what import GuessWhatPipeline
from askwell.serving.bodies import BODIES

PHOTO_TYPES = ("image/*", "application/octet-stream")
_PLACE = "#/components/schemas/{model}"
_SCENE = {
    "width": 640,
    "height": 480,
    "objects": [
        {"label": "dog", "box": {"xmin": 10, "ymin": 200, "xmax": 180, "ymax": 420}},
        {"label": "person", "box": {"xmin": 400, "ymin": 90, "xmax": 560, "ymax": 400}},
    ],
}
_ERRORS = {
    400: "Bad input",
    408: "The body arrived too slowly",
    413: "The body is too large",
    503: "The queue is full",
}


def describe(task: str) -> dict[str, Any]:
    """The arguments of FastAPI's route for a pipeline's task."""
    if task == GuessWhatPipeline.task_name:
        summary, result = "Make the next move of a game", "The `question`, the `belief`, the `guess` and the `scene`"
        example = {"inputs": _SCENE, "parameters": {"history": [], "max_questions": 5}}
    else:
        summary, result = "Ask natural questions", "A list of `question` and `score`, best first"
        example = {"inputs": _SCENE, "parameters": {"num_questions": 3}}
    schema = BODIES[task].json_schema(ref_template=_PLACE)
    del schema["$defs"]
    content = {"application/json": {"schema": schema, "example": example}}
    content |= {kind: {"schema": {"type": "string", "format": "binary"}} for kind in PHOTO_TYPES}
    error = {"application/json": {"schema": {"type": "object", "properties": {"error": {"type": "string"}}}}}
    return {
        "summary": summary,
        "description": "Send JSON, or a photo's own bytes with the parameters in the query string.",
        "response_description": f"{result}. A list of inputs gets a list of these.",
        "responses": {status: {"description": cause, "content": error} for status, cause in _ERRORS.items()},
        "openapi_extra": {"requestBody": {"required": True, "content": content}},
    }


def schemas() -> dict[str, Any]:
    """The schemas to which the routes' descriptions refer, by name."""
    parts = (body.json_schema(ref_template=_PLACE)["$defs"] for body in BODIES.values())
    return {name: schema for part in parts for name, schema in part.items()}
