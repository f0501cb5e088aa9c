import shutil

import pytest

from askwell.metrics.tokens import count_ngrams, tokenize

CASES = {
    "Isn't that the dog's ball?": "is n't that the dog 's ball",
    "Why can't they, or won't they?": "why ca n't they or wo n't they",
    "Is the well-known 3.5 inch T-shirt $1,000?": "is the well-known 3.5 inch t-shirt $ 1,000",
    'Does it say "STOP" (twice)?': "does it say stop -lrb- twice -rrb-",
    "Is Mr. O'Brien in the U.S. at 10:30?": "is mr. o'brien in the u.s. at 10:30",
    "What\u2019s the boys' caf\u00e9 gonna serve...": "what 's the boys caf\u00e9 gon na serve",
    "You cannot be serious?!": "you can not be serious ?!",
    "Is he/she up -- or down?": "is he/she up or down",
}


@pytest.mark.parametrize(("text", "expected"), CASES.items())
def test_text_becomes_treebank_words(text, expected):
    assert tokenize(text) == expected.split()


@pytest.mark.skipif(shutil.which("java") is None, reason="needs Java")
def test_the_java_tokenizer_gives_the_same_words():
    java = pytest.importorskip("pycocoevalcap.tokenizer.ptbtokenizer").PTBTokenizer()
    assert java.tokenize({0: [{"caption": text} for text in CASES]})[0] == [" ".join(tokenize(text)) for text in CASES]


def test_the_question_mark_can_be_kept():
    assert tokenize("Well, is it?", keep_question_mark=True) == ["well", "is", "it", "?"]


def test_ngrams_are_counted_up_to_the_length_of_the_sentence():
    assert count_ngrams([7, 7, 8]) == [{(7,): 2, (8,): 1}, {(7, 7): 1, (7, 8): 1}, {(7, 7, 8): 1}, {}]
