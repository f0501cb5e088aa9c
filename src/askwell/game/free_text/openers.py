"""Reword the many ways to open a question about the target as "is it ...", "does it ..." or "can ..."."""

import re

from askwell.game.free_text.sentences import AUXILIARY

_IN_MIND = (
    r"(?:thinking (?:of|about)|(?:have |got )?in mind|looking for|searching for|referring to|trying to \w+|after"
    r"|chosen|chose|picked|selected|meant|mean|seek|want|need to \w+)"
)
_WHO = r"(?:you|i|we)(?: are| am| have| had)?"
_SECRET = r"(?:target|secret|hidden|mystery|chosen|selected|correct|unknown|intended)"
_PICTURE = r"(?:the|this) (?:image|photo|photograph|picture|scene|frame)"
_OPENER = re.compile(rf"(?:^|[:,;] ?| - |\b(?:so|then|now|ok|okay) )(?={AUXILIARY} )")
_OPEN = re.compile(r"(?:(?:so|and|but|then|now|ok|okay),? )*(?:what|which|where|who|whose|why|when|how)\b")
_AMONG = re.compile(
    r"(?:among|of|out of|between) (?:all )?(?:the|these|those) (?:remaining )?(?:two |three |\w+ (?=\w+s$))?(.+)"
)

_SPELLINGS = [
    (r"^(is|does|can|are|would|could)(?:n't|'t) ", r"\1 "),  # "Isn't it a dog?" asks whether it is one.
    (r"n't\b", " not"),
    (r"\b(it|that|what)'s\b", r"\1 is"),
    (r"'re\b", " are"),
    (r"'ve\b", " have"),
    (r"\bi'm\b", "i am"),
    (r"#|\bno\. ?(?=\d)", " number "),
    (r"\be\.g\.,?|\bi\.e\.,?|\bfor (?:example|instance),?", " such as "),
    (r"\band/or\b|(?<=\w) ?/ ?(?=\w)", " or "),
    (r"(?<=\d) ?- ?(?=\d)", " to "),
    (r"(?<=\w)-(?=\w)|\.\.+|[?!.\u2026]+$|[\[\]{}]|\betc\b\.?", " "),
    (r"\s+", " "),
]
_SUBJECTS = [
    (rf"\bwhat {_WHO} {_IN_MIND}\b", "it"),
    (rf"(?<!^are)(?<!^do)(?<!^did)(?<!^have)(?<!^am) (?:(?:that |which )?{_WHO} {_IN_MIND}|in question)\b", ""),
    (rf"\b(the|your) {_SECRET} (?=(?:object|item|thing|one(?! of)|person|animal)\b)", "the "),
    (r"\b(?:your|their)\b", "the"),
    (r"\b(?:the|this) (?:object|item|target)'s\b", "its"),
    (r"\bthe (number|index|label|id|center|centre|box|position) of (?:the (?:object|item|target)|it)\b", r"its \1"),
    (r"^is the (number|index|id) (?!\d)", r"is its \1 "),
    (r"\bits (?:bounding )?(?:center|centre|box|position|location)\b", "it"),
    (r"(^| that | if | whether | say |\b(?:is|does|can|could|would|might|will) )"
     r"(?:(?:the|this|that) (?:object|item|thing|target|answer|choice|entity)|(?:this|that) one)\b(?!'s)", r"\1it"),
    (r"^(is|does|could|would) (?:this|that) ", r"\1 it "),
]  # fmt: skip
_OPENERS = [
    (r",? \(?(?:yes or no|or not|or no|please|by any chance|then)\)? ?$", ""),
    (r", (?:right|correct|is it(?: not)?|yes|no|true) ?$", ""),
    (r"^(?:so|and|but|then|now|ok|okay),? ", ""),
    (r"^is it (?:false|untrue|not true) that it is ", "is it not "),
    (r"^is (?!it )(.+) the (?:object|item|target|answer|one)$", r"is it \1"),
    (r"^(?:(?:is it|would it be) (?:true|correct|the case|safe|fair|accurate)(?: to say| to assume)?|"
     r"am i (?:right|correct)(?: in \w+ing| to \w+)?"
     r"|(?:can|could|would) (?:you|i) (?:please )?(?:confirm|tell me|say|assume|ask))"
     r"(?: that| if| whether)? (?=it |the )", ""),
    (r"^it (is|can|does) ", r"\1 it "),
    (r"^it has ", "does it have "),
    (r"^(?:could|would|might|may|will|can) it (not )?be (?!\w+(?:ed|en)\b|worn|held|found|read)", r"is it \1"),
    (r"^(?:what|how) about ", "is it "),
    (rf"^(?:are you|am i|are we) {_IN_MIND} ", "is it "),
    (r"^(?:did|do|have) you (?:pick|choose|select|mean|picked|chosen) ", "is it "),
    (r"^do you have (.+) in mind", r"is it \1"),
    (r"^would (?:you|one) (?:consider|call|describe|classify) it (?:as |to be )?", "is it "),
    (r"^(?:(?:can|would) it be (?:considered|classified|described|called)|does it (?:count|qualify))(?: as)? ",
     "is it "),
    (r"^does it (not )?(?:belong to|belong in|fall (?:into|under|in)) ", r"is it \1"),
    (r"^(?:does it (not )?(?:appear|lie|sit|fall)|can it be found) (?=(?:in|on|at|to|near|within|above|below)\b)",
     r"is it \1"),
    (r"^does it (not )?(?:have|carry|correspond to) (?=(?:the |an? )?(?:even |odd )?(?:number|label|index|box|object))",
     r"is it \1"),
    (r"^is its (?:number|index|id|label|box number|category|type) ", "is it "),
    (rf"(?<!most)(?<!half)(?<!up) (?:shown |visible |seen )?(?:in|of|within) {_PICTURE}\b", ""),
    (rf"(?<=half) (?:in|of) {_PICTURE}\b", ""),
]  # fmt: skip


def reworded(question: str) -> str | None:
    """The question in lower case with a plain opener, or None if yes and no can't answer it."""
    text = _rewritten(question.lower(), _SPELLINGS)
    if _OPEN.match(text) and not re.search(r"^(?:what|how) about ", text):
        return None
    preamble = ""
    if (opener := _OPENER.search(text)) and not re.search(r", is it(?: not)?$", text):
        preamble, text = text[: opener.start()], text[opener.end() :]
    elif re.search(r"[,:;] (?:what|which|where|who|how) ", text) and not re.search(", (?:which|who) is ", text):
        return None
    text = _rewritten(text, [*_SPELLINGS[:1], *_SUBJECTS, *_OPENERS])
    if among := _AMONG.fullmatch(preamble):
        text = re.sub(r"(?<!is it) one\b", lambda _: f" {among[1]}", text, count=1)
    elif side := re.fullmatch(
        r"(?:counting |starting |going )?from (?:the )?(left|right|top|bottom)(?: to \w+)?", preamble
    ):
        text += f" from the {side[1]}"
    return text if re.match(rf"{AUXILIARY} ", text) else f"is it {text}"


def _rewritten(text: str, rules: list[tuple[str, str]]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text).strip()
    return text
