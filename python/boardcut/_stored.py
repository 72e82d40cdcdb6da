"""Questions as earlier versions pickled them: a name, and all the keywords in one dict."""

from typing import Any

from ._asking import Inputs, Limits, Question

UNSET = {
    "turning": "flip",
    "allow_empty": False,
    "most": False,
    "corner_diagonals": False,
    "piece_set": [],
}
"""These values then left a rule to the header, as None does now."""


def stored_question(name: str, keywords: dict[str, Any]) -> Question:
    request = {key: it for key, it in keywords.items() if key not in UNSET or it != UNSET[key]}
    inputs: Inputs = {"board": request.pop("board", None), "so_far": request.pop("so_far", None)}
    limits: Any = {key: request.pop(key) for key in Limits.__optional_keys__ if key in request}
    if text := request.pop("text", None):
        inputs["drawings"] = {"name": request.pop("name"), "text": text, "grid": request["grid"]}
    if "number" in request:
        request["hints"] = request.pop("number")
    if name in ("hint", "explain", "next_step"):
        del request["convention"]
    return Question(name, request, inputs, limits)
