"""Find the question in a model's reply, among its reasoning, headings and markup."""

import re

AUXILIARY = r"(?:is|are|am|was|were|does|do|did|can|could|would|will|might|may|should|has|have)(?:n't)?"
_REASONING = re.compile(r"<(think|thinking|reasoning)>.*?(?:</\1>|\Z)|\A.*</think>", re.DOTALL)
_MARKUP = str.maketrans(
    dict.fromkeys('*`"\u201c\u201d') | {"\u2019": "'", "\uff1f": "?", "\u2013": "-", "\u2014": " - "}
)
_SENTENCE_END = re.compile(r"(?<=[?!])(?![?!)])|(?<!\bno)(?<!e\.g)(?<!i\.e)(?<!etc)(?<!\.)\.\s|\n", re.IGNORECASE)
_HEADING = re.compile(r"[^:]{0,80}(?:question|\bq|ask|next|action) ?#?\d*(?: is)?\s*(?::|\s-\s)", re.IGNORECASE)
_INSTRUCTION = re.compile(r"(?:please )?(?:answer |reply )?\(?yes(?: or |/)no\)?\?", re.IGNORECASE)
_MOST_CHARACTERS = 20_000


def sentences_of(text: str) -> list[str]:
    """The sentences of a reply's end, without markup and without reasoning that is marked as such."""
    text = _REASONING.sub("", text[-_MOST_CHARACTERS:]).translate(_MARKUP)
    text = re.sub(r"</?(?:question|ask|action)>", "\n", text)
    stripped = (" ".join(each.split()).strip(" >-_{}\u2022") for each in _SENTENCE_END.split(text))
    return [each for each in stripped if re.search(r"\w", each) and not _INSTRUCTION.fullmatch(each)]


def question_in(sentence: str) -> str | None:
    """The sentence without a heading such as "Question 2:", if it is a question."""
    if heading := _HEADING.match(sentence):
        sentence = sentence[heading.end() :].strip()
    is_asked = sentence.endswith("?") or re.match(rf"{AUXILIARY} (?!not\b)", sentence, re.IGNORECASE)
    return sentence if is_asked and re.search(r"\w", sentence) else None


def last_question(text: str) -> str | None:
    """The question that a reply ends on. Earlier ones are taken for reasoning."""
    return next(filter(None, map(question_in, reversed(sentences_of(text)))), None)
