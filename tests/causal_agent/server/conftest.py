import pytest

from tests.support.serving import serving


@pytest.fixture(scope="session")
def url():
    """A running server with the default settings."""
    with serving() as running:
        yield running
