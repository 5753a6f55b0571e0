"""What a tournament's page says as things change. static/tournament/state.js picks among these.

They come with that page, and not in the scripts' catalogue, which every table has to load.
"""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext


def page_words() -> dict[str, str]:
    return {
        "tournament": _("Tournament"),
        "heat": _("Heat %(heat)s of %(heats)s"),
        "afterHeat": _("After heat %(heat)s"),
        "beforeFinal": _("Next: the final"),
        "final": _("The final"),
        "leaders": _("In the lead"),
        "players": _("Players: %(count)s"),
        "table": pgettext("by number", "Table %(number)s"),
        "round": _("Round %(round)s of %(rounds)s"),
        "timedRound": _("Round %(round)s"),
        "timeLeft": _("Minutes left in all: %(minutes)s"),
        "lastRound": _("Time is up! Each table finishes its round."),
        "done": pgettext("a table", "Finished"),
        "away": pgettext("an entrant", "away"),
        "left": pgettext("an entrant", "left"),
        "byLot": _("by lot"),
        "former": _("Former player"),
        "place": _("Place %(place)s of %(count)s"),
        "figures": _("Score %(score)s, points %(points)s"),
        "reconnecting": _("Reconnecting…"),
        "gone": _("This tournament no longer exists."),
        "unsent": _("That did not reach the server. Try again."),
        "saved": _("Done."),
        # What comes next.
        "tooFew": _("It can start once there are %(fewest)s players."),
        "mayStart": _("Start when everybody is in."),
        "anybodyMayStart": _("The organiser is away, so any player can start."),
        "awaitStart": _("The organiser will start soon. Keep this page open."),
        "toTable": _("Going to your table…"),
        "othersPlay": _("Tables still in play: %(tables)s. Then comes heat %(next)s."),
        "othersPlayBeforeFinal": _("Tables still in play: %(tables)s. Then comes the final."),
        "othersPlayLast": _("Tables still in play: %(tables)s. Then comes the result."),
        "nextHeat": _("Heat %(next)s is about to start."),
        "nextFinal": _("The best players meet at one table."),
        "youInFinal": _("You are in the final! It is about to start."),
        "held": _("A break: the organiser will say when it goes on."),
        "anybodyMayGoOn": _("A break. The organiser is away, so any player can end it."),
        "awaitPlayers": _("A break, until the players are back. Wake up your phones!"),
        "finalInPlay": _("The final is being played. Its winner is the champion."),
        "youAreAway": _("You missed a heat. Say that you are back, and you will be seated again."),
        "youLeft": _("You have left. You can still come back."),
    }
