import pytest

from tests.surface import released, surface


@pytest.mark.slow
def test_no_promise_is_broken_and_none_is_made_by_accident():
    promised, present = released(), surface()
    assert sorted(promised - present) == [], "These were released, and must keep working."
    assert sorted(present - promised) == [], "To promise these, run: python -m tests.surface"
