import torch

from askwell.natural.sameness import sameness


class Words:
    """Texts are as close as the words that they share."""

    def meanings(self, texts):
        known = ["whose", "old", "owns", "big", "guinea", "pig", "mug", "is"]
        counts = torch.tensor([[float(word in text.lower().rstrip("?").split()) for word in known] for text in texts])
        return torch.nn.functional.normalize(counts, dim=-1)


def same(first, second, meanings=()):
    return bool(sameness(Words(), [first, second], ["guinea pig", "mugs"], 0.7, meanings)[0, 1])


def test_a_long_name_does_not_make_two_questions_one():
    assert not same("How old is the guinea pig?", "How big is this guinea pig?")
    assert same("How old is the guinea pig?", "Is that guinea pig old?")


def test_one_question_about_two_things_is_two_but_not_if_one_goes_unnamed():
    assert not same("How old is the guinea pig?", "How old is this mug?")
    assert same("How old is the guinea pig?", "How old is it?")


def test_examples_join_what_the_encoder_keeps_apart():
    pair = ("Whose mug is this?", "Who owns these mugs?")
    assert (same(*pair), same(*pair, ["How big is? / How old is?", "Whose is this? / Who owns?"])) == (False, True)
