import pytest

from tests.courses import make_course


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path)
