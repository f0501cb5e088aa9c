"""What English questions mean, judged by their words: whether two ask the same thing, and what one assumes."""

from askwell.models.processor import words_of

_FILLERS = (
    "a an the this that these those is are was were be been being do does did has have had will would can could "
    "'s 're 've 'll 'd 'm 't , it its there they them their he him his she her you what which of to in on at for with "
    "by from and so just here all body picture photo photograph image taken located"
)
COLORS = "red yellow green blue purple pink brown black white gray grey"
"""Without orange, which is also a fruit."""
_ALIKE = (
    f"color {COLORS}",
    "kind type sort breed species brand model variety flavor style design",
    "whose your yours own owns owner belong belongs",
    "person people man men woman women guy guys lady someone",
    "child children kid kids boy boys girl girls baby little young",
    "where location place city town country state beach mountain park airport zoo restaurant",
    "making cooking preparing",
    "used purpose use",
    "going headed heading destination flying traveling",
    "name named called names",
    "win won winning",
    "plane airplane jet",
    "bike bicycle motorcycle motorbike",
    "fridge refrigerator",
    "dog puppy",
    "cat kitten",
    "insect bug",
    "road street",
    "water ocean sea lake river",
    "plant plants crops",
    "carrying hauling",
    "food dish meal",
    "good tasty delicious taste",
    "like enjoy enjoying",
)
_PEOPLE = "person people man men woman women guy guys lady child children kid kids boy boys girl girls"
_HE, _SHE = frozenset({"he", "him", "his"}), frozenset({"she", "her"})
_IGNORED = frozenset(_FILLERS.split())
_STANDS_FOR = {word: group.split()[0] for group in _ALIKE for word in group.split()}


def gist(question: str) -> frozenset[str]:
    """The question's words without fillers, each cut to a stem, and with near synonyms made one."""
    return frozenset(_stem(_STANDS_FOR.get(word, word)) for word in words_of(question) if word not in _IGNORED)


def same_meaning(first: str, second: str) -> bool:
    """Whether the two gists share at least half of their words."""
    one, other = gist(first), gist(second)
    return 2 * len(one & other) >= len(one | other)


def stutters(question: str) -> bool:
    """Whether it uses a word that isn't a filler twice, as in "is the dog a dog?"."""
    words = [_stem(word) for word in words_of(question) if word not in _IGNORED]
    return len(set(words)) < len(words)


def names_people(question: str) -> bool:
    """Whether it takes for granted that someone is in the picture."""
    return not set(_PEOPLE.split()).isdisjoint(words_of(question))


def pronouns_clash(first: str, second: str) -> bool:
    """Whether one says "he" and the other "she"."""
    words = {*words_of(first), *words_of(second)}
    return bool(words & _HE and words & _SHE)


def _stem(word: str) -> str:
    return word.removesuffix("s").removesuffix("ing").removesuffix("ed").removesuffix("e")
