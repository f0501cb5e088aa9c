"""Makes a request, already parsed, for any object of an annotated scene: large or small, and of any kind."""

from collections import Counter
from dataclasses import replace
from random import Random

from askwell.core.records import Scene
from askwell.game.requests.colours import SHADES
from askwell.game.requests.parsing import Description, Request
from askwell.game.requests.training.knowledge import bare_use, kind_named, thing_kinds
from askwell.vision.boxes import corners_of

_STYLES = {"plain": 16, "purpose": 12, "place": 27, "relation": 25, "negation": 20}
_CLEAR_GAP = 0.03
"""A person calls a box leftmost only if the next one is this share of the photo behind it."""
_NEAR = 0.06


def relabelled(scene: Scene, random: Random) -> Scene:
    """The same boxes with other kinds, labelled as users label: by any name, or with a colour in front."""
    kinds = {label: random.choice(thing_kinds()) for label in sorted({item.label for item in scene.objects})}
    names = {label: random.choice(kind.names) for label, kind in kinds.items()} | {"person": "person"}
    colours = random.sample(sorted(SHADES), 2) if random.random() < 0.25 else [""]
    labels = [f"{random.choice(colours)} {names[item.label]}".strip() for item in scene.objects]
    return replace(scene, objects=tuple(replace(i, label=x) for i, x in zip(scene.objects, labels, strict=True)))


class Requester:
    """Describes the objects of one scene. With `exact_names` it never calls a dog a poodle, which pixels could deny."""

    def __init__(self, scene: Scene, random: Random, exact_names: bool = False) -> None:
        self.labels, self.random, self.exact_names = [item.label for item in scene.objects], random, exact_names
        self.corners: list[list[float]] = corners_of(scene).tolist()

    def request(self, target: int) -> Request:
        """A request in any style. It may fit other objects too, as people's do."""
        [style] = self.random.choices(list(_STYLES), list(_STYLES.values()))
        plain, peers = self._named(target), self._peers(target)
        if style == "purpose" and (uses := kind_named(self._name_and_colour(target)[0]).uses):
            return Request(Description(use=bare_use(self.random.choice(uses))))
        if style == "negation":
            return self._negated(target, plain, peers)
        if style in ("place", "relation") and self.random.random() < 0.15:
            plain, peers = Description(), list(range(len(self.labels)))
        specific = {"place": self._placed, "relation": self._related}.get(style)
        return Request((specific and specific(plain, target, peers)) or self._named(target))

    def later(self, target: int) -> Request:
        """A description without a name, which tells the object from those of its label."""
        peers = self._peers(target)
        if self.random.random() < 0.2 and len(peers) > 1:
            other = self.random.choice([peer for peer in peers if peer != target])
            return Request(excluded=self._placed(Description(), other, peers) or Description())
        specific = self._placed if self.random.random() < 0.7 else self._related
        return Request(specific(Description(), target, peers) or Description())

    def _name_and_colour(self, index: int) -> tuple[str, str]:
        colour, _, name = self.labels[index].partition(" ")
        return (name, colour) if name and colour in SHADES else (self.labels[index], "")

    def _peers(self, target: int) -> list[int]:
        return [index for index, label in enumerate(self.labels) if label == self.labels[target]]

    def _named(self, index: int) -> Description:
        label, colour = self._name_and_colour(index)
        kind, draw = kind_named(label), self.random.random()
        loose = () if self.exact_names else kind.loose_names
        name = label if draw < 0.4 else self.random.choice(loose if loose and draw < 0.8 else kind.names)
        return Description(name, look=colour, phrase=f"{colour} {name}".strip())

    def _negated(self, target: int, plain: Description, peers: list[int]) -> Request:
        rivals = [peer for peer in peers if peer != target]
        if self.random.random() < 0.3 and (shared := self._shared_by(rivals, target, plain)):
            return Request(plain, shared)
        if rivals and self.random.random() < 0.8:
            specific = self._placed if self.random.random() < 0.65 else self._related
            denied = specific(plain, self.random.choice(rivals), peers) or Description()
            return Request(plain if self.random.random() < 0.85 or not denied else Description(), denied)
        if not (others := [index for index in range(len(self.labels)) if index not in peers]):
            return Request(plain)
        denied = self._named(self.random.choice(others))
        own = kind_named(self._name_and_colour(target)[0])
        if denied.name in (*own.names, *own.loose_names):
            return Request(plain)
        return Request(plain if self.random.random() < 0.35 else Description(), denied)

    def _shared_by(self, rivals: list[int], target: int, plain: Description) -> Description | None:
        """What is true of most rivals and not of the target, as in "not the ones on the couch"."""
        others = [index for index, label in enumerate(self.labels) if label != self.labels[target]]

        def facts(index: int) -> set[tuple[str, int]]:
            related = {(relation, other) for other in others for relation in self._relations(index, other)}
            return related | {(way, -1) for way, extent in _extents(*self.corners[index]).items() if extent > 0.1}

        own = facts(target)
        counts = Counter(fact for rival in rivals for fact in sorted(facts(rival) - own))
        if not counts or 2 * (most := max(counts.values())) <= len(rivals):
            return None
        word, other = self.random.choice([fact for fact, count in counts.items() if count == most])
        if other < 0:
            return replace(plain, directions=(word,))
        return replace(plain, relation=word, landmark=self._named(other))

    def _placed(self, plain: Description, target: int, peers: list[int]) -> Description | None:
        """By its rank among its peers, or by where it is in the photo."""
        extents = {index: _extents(*self.corners[index]) for index in peers}
        own, found = extents[target], list[tuple[tuple[str, ...], int]]()
        for direction, extent in own.items():
            gaps = [extents[peer][direction] - extent for peer in peers if peer != target]
            ahead, weight = sum(gap > 0 for gap in gaps), 3 if direction in ("left", "right") else 1
            if gaps and min(map(abs, gaps)) > _CLEAR_GAP and ahead == 0 and (direction != "edge" or extent > 0.1):
                found += [((direction,), 0)] * 4 * weight * (direction != "middle" or len(gaps) > 1)
            elif gaps and weight > 1 and 0 < ahead < min(len(gaps), 3) and min(map(abs, gaps)) > _CLEAR_GAP / 2:
                found += [((direction,), ahead)] * 4
            if extent > 0.17 and plain:
                found += [((direction,), 0)] * weight
        for up, side in ((up, side) for up in ("top", "bottom", "front", "back") for side in ("left", "right")):
            if min(own[up], own[side]) > 0.1 and max(peers, key=lambda p: extents[p][up] + extents[p][side]) == target:
                found += [((up, side), 0)] * (4 if up in ("top", "bottom") else 1)
        if not found:
            return None
        directions, ordinal = self.random.choice(found)
        return replace(plain, directions=directions, ordinal=ordinal)

    def _related(self, plain: Description, target: int, peers: list[int]) -> Description | None:
        others = [index for index, label in enumerate(self.labels) if label != self.labels[target]]
        found = [(other, relation) for other in others for relation in self._relations(target, other)]
        rivals = [peer for peer in peers if peer != target]
        telling = [
            (o, r) for o, r in found if not any(r in self._relations(rival, o) for rival in rivals if rival != o)
        ]
        if not (found := telling if telling and self.random.random() < 0.9 else found if plain else []):
            return None
        other, relation = self.random.choice(found)
        landmark = self._named(other)
        if len(alike := self._peers(other)) > 1 and self.random.random() < 0.3:
            landmark = self._placed(landmark, other, alike) or landmark
        return replace(plain, relation=relation, landmark=landmark)

    def _relations(self, own: int, other: int) -> list[str]:
        """What a person might say of two boxes. A relation is listed twice where it is the natural one."""
        (x0, y0, x1, y1), (u0, v0, u1, v1) = self.corners[own], self.corners[other]
        across, down = min(x1, u1) - max(x0, u0), min(y1, v1) - max(y0, v0)
        area, their_area = (x1 - x0) * (y1 - y0), (u1 - u0) * (v1 - v0)
        shared, is_person = max(across, 0) * max(down, 0), [self.labels[each] == "person" for each in (own, other)]
        in_line, level = across > 0.5 * min(x1 - x0, u1 - u0), down > 0.3 * min(y1 - y0, v1 - v0)
        touch, inside, holds = min(across, down) > -0.005, shared > 0.8 * area, shared > 0.8 * their_area
        higher, rightward = y0 + y1 < v0 + v1, x0 + x1 > u0 + u1
        truths = {
            "near": 2 * (min(across, down) > -_NEAR and not inside and not holds),
            "left_of": level and -0.15 < across < 0.2 * (x1 - x0) and not rightward,
            "right_of": level and -0.15 < across < 0.2 * (x1 - x0) and rightward,
            "on": 3 * (touch and in_line and y1 < v1 + 0.01 and not is_person[1] and (higher or inside) and not holds),
            "above": in_line and -0.2 < down < 0.3 * (y1 - y0) and higher,
            "under": 2 * (in_line and down > -_NEAR and not higher and y1 > v1 - 0.01 and not inside),
            "behind": 2 * (across > 0 and down > -0.02 and y1 < v1 - 0.05 and not (inside and not is_person[0])),
            "before": across > 0 and down > -0.02 and y1 > v1 + 0.05 and not holds,
            "inside": 2 * (inside and not is_person[1]),
            "has": 4 * (touch and their_area < 0.6 * area and (is_person[0] or holds) and not is_person[1]),
            "held": 6 * (touch and area < 0.6 * their_area and is_person[1] and y1 < v1 + 0.03),
        }
        return [relation for relation, count in truths.items() for _ in range(count)]


def _extents(left: float, top: float, right: float, bottom: float) -> dict[str, float]:
    """How far a box lies in each direction. Above 0.17, anyone would say so of the box alone."""
    x, y, size = (left + right) / 2 - 0.5, (top + bottom) / 2 - 0.5, ((right - left) * (bottom - top)) ** 0.5
    near = (bottom + size - 1) / 2
    across = {"left": -x, "right": x, "middle": 0.25 - abs(x) - abs(y) / 3, "edge": abs(x) + abs(y) / 2 - 0.35}
    return across | {"top": -y, "bottom": y, "front": near, "back": -near, "big": size - 0.3, "small": 0.2 - size}
