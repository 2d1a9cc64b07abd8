"""The API reference says what the code does."""

from tests.api_page import PAGE, page


def test_it_is_as_the_signatures_and_docstrings_are_now():
    assert PAGE.read_text(encoding="utf-8") == page(), "Run: uv run python -m tests.api_page"
