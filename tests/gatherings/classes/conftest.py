from tests.games.conftest import runtime as runtime
