from tests.web.conftest import runtime as runtime
