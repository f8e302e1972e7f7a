import ninefold
import pytest


@pytest.fixture(scope="session")
def made():
    return ninefold.generate(3000, seed=1)
