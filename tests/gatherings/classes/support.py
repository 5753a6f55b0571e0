"""A class in the test's own process, used through its routes."""

from tests.gatherings.tournaments.support import Program


def teacher(name="Hill"):
    program = Program(name)
    program.player.is_guest = False
    program.player.save()
    return program
