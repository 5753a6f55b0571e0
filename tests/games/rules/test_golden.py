"""Stored rounds are replayed from their seeds, so the values here may never change."""

from itertools import cycle

from games.rules.passing.turns import Turns
from games.rules.round import ring_of, split_cards

SEED = "00112233445566778899aabbccddeeff"
SHUFFLE = (
    "4S KS 9S KD 2S 2D 5D 6C 9H 3C 7H QS 5H TC 7C AC 9D 7D KC 3D TS TH KH 2H 9C 6H "
    "5C 8S AH JC 3S JD 6D 4C 5S JH QC 4H 6S 8D JS 2C 3H QD AS 4D TD QH 8C AD 7S 8H"
)
GIVEN = (
    "5H7DKHKDKD9H7C3D7D7D2S7H9C7C7C4S5DKD5C5CTS9S7D5DAH9D2H7C9S9STC5H5C2H2H3C6HAH5H5H2D2SJC"
    "6H6HKS4S2HJDJDTHTS5H4S4CKC9D6HTSTSACTCJD9D9DQS3S4CTCTC6C2D5S3S3SKHKS9DQCQC3DTHTCKS6S9C"
    "KC3STHTH8SACQCKCKC7DJH6SACAC7C6C8DJHJH5CKHKC2C2CAH3DACKHQDJC9CJH3D3D6D8S2C9C9C5HJSQD8S"
    "8S6H7CASJSJSJD5C9CTDTD4CAH8S5C8C5SJCJSAHAH4H6DTDJCJCTC4D8C6D6D3S6HAD4D4DQCJDJC8H8H"
)


def test_a_seed_gives_the_same_deal_for_ever():
    deck = tuple(SHUFFLE.split())
    cards = Turns().deal(1, 1, 2, SEED)
    assert cards.hands == ((*deck[:4], deck[8]), deck[4:8])
    assert cards.stock == deck[9:]


def test_a_stored_round_replays_through_its_reshuffle_for_ever():
    moves = zip(cycle(ring_of(2, 6)), split_cards(GIVEN))
    *earlier, last = Turns().replay(Turns().deal(1, 2, 6, SEED), moves)
    assert (len(earlier), last.passes, last.turn) == (170, 170, 5)
    assert [" ".join(hand) for hand in last.hands] == [
        "2C 4C TD 4D",
        "JH JS 6D QC",
        "AC 8S 3S JD",
        "3H QH 7S 2H",
        "8D AS 4H AD",
        "6S QD 5S 8C 8H",
    ]
    assert " ".join(last.stock) == (
        "9H 9S 7D JC 5C TS 7H KS 6H 7C 4S QS 3C 5D KH KC TC 2D AH 9C TH 2S KD 9D 3D 5H 6C"
    )
