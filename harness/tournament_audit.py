"""Works out a tournament's standings again from its tables, without the product's scoring."""

from collections import Counter
from fractions import Fraction
from math import isclose

FINALISTS = 5


def faults_in(result, heats, points, absent=(), latecomers=()):
    """What is wrong with `result`, the last news of a tournament.

    `heats` has each heat's `tables` by its number, and `points` each table's, in seat order, by
    its code. `absent` holds pairs of a heat and an entrant who gains nothing from it.
    """
    if sorted(heats) != list(range(1, result["heat"] + 1)):
        yield f"heats {sorted(heats)} were seen, of {result['heat']}"
    scores = Counter(dict.fromkeys(latecomers, Fraction(1, 2)))
    totals, in_final = Counter(), {}
    for heat, tables in heats.items():
        seated = Counter(entrant for table in tables for entrant in table["entrants"])
        if twice := [entrant for entrant, seats in seated.items() if seats > 1]:
            yield f"{twice} were seated twice in heat {heat}"
        for table in tables:
            made = points[table["code"]]
            for entrant, own in zip(table["entrants"], made, strict=True):
                is_absent = (heat, entrant) in absent
                if heat > result["heats"]:
                    in_final[entrant] = (1, 0) if is_absent else (0, -own)
                elif not is_absent:
                    above = sum(own > other for other in made) + Fraction(made.count(own) - 1, 2)
                    scores[entrant] += above / (len(made) - 1)
                    totals[entrant] += own
    if len(in_final) > FINALISTS:
        yield f"{len(in_final)} played the final"

    lines = result["standings"]
    for line in lines:
        score, total = scores[line["id"]], totals[line["id"]]
        if not isclose(line["score"], score) or line["points"] != total:
            yield f"{line} should have a score of {score} and {total} points"
    ranks = [(in_final.get(e["id"], (2, 0)), -scores[e["id"]], -totals[e["id"]]) for e in lines]
    if ranks != sorted(ranks) or [e["place"] for e in lines] != list(range(1, len(lines) + 1)):
        yield f"the standings are out of order: {lines}"
