import pytest

from tests.support.process import Program


@pytest.fixture
def program(tmp_path):
    program = Program(tmp_path)
    program.out("new", "ford", "--name", "The Ford")
    return program
