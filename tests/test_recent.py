import pytest

from askwell.core.recent import Recent


def computed_by(recent, *calls):
    """The keys that had to be computed in each call."""
    computed = []

    def compute(new):
        computed[-1] = "".join(new)
        return {key: key.upper() for key in new}

    for keys in calls:
        computed.append("")
        assert "".join(recent.values(keys, compute)) == keys.upper()
    return computed


def test_it_computes_a_key_once_and_forgets_the_one_longest_unused():
    assert computed_by(Recent(2), "aba", "a", "c", "ab") == ["ab", "", "c", "b"]


@pytest.mark.parametrize(("grows", "again"), [(False, "ab"), (True, "")])
def test_a_call_larger_than_its_room_is_answered_whole(grows, again):
    assert computed_by(Recent(2, grows), "abcd", "abcd") == ["abcd", again]
