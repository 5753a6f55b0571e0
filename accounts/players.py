"""The turns in a player's life that other apps must hear of."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext

from accounts import signals
from accounts.models import NAME_TAKEN, GuestKey, NameReport, Player


def sign_up(guest: Player | None, name: str, password: str, email: str) -> Player:
    """Make an account. A guest becomes it, and so keeps their matches."""
    # A copy, so that the request's own player is unchanged if this is refused.
    player = Player.objects.get(pk=guest.pk) if guest else Player()
    player.check_may_be_called(name)
    player.is_guest = False
    player.email = email
    player.set_password(password)
    _save_as(player, name)
    if guest:
        GuestKey.objects.filter(player=player).delete()
        announce_name(player)
    return player


def rename(player: Player, name: str) -> None:
    """A player's own choice. Raises ValidationError."""
    player.check_may_be_called(name)
    if name != player.name:
        player.former_username = ""
    impose_name(player, name)


def impose_name(player: Player, name: str) -> None:
    _save_as(player, name, update_fields=["name", "former_username"])
    announce_name(player)


def choose_face(player: Player, face: int) -> None:
    player.face = face
    player.save(update_fields=["face"])
    signals.face_chosen.send(Player, player=player)


def merge(guest: Player, account: Player) -> None:
    """Hand all that a guest has to an account, and delete the guest."""
    if guest.face and not account.face:
        account.face = guest.face
        account.save(update_fields=["face"])
    guest.reports.update(player=account)
    guest.reports_made.update(reporter=account)
    signals.player_succeeded.send(Player, predecessor=guest, successor=account)
    for companion in guest.companions.all():
        if namesake := account.companion_called(companion.name):
            merge(companion, namesake)
    # Even past the limit on companions: logging in must lose nobody's matches.
    guest.companions.update(owner=account)
    _remove(guest)


def delete(player: Player) -> None:
    for companion in player.companions.all():
        delete(companion)
    keep_reports_of_given_names([player.pk])
    signals.before_player_leaves.send(Player, player=player)
    signals.player_leaving.send(Player, player=player)
    _remove(player)


def keep_reports_of_given_names(leaving: list[int]) -> None:
    """A name that somebody gave stays when they are deleted, so its report must too."""
    given = [NameReport.Kind.GIVEN, NameReport.Kind.GROUP]
    NameReport.objects.filter(player__in=leaving, kind__in=given).update(player=None)


def belongings(player: Player) -> list[str]:
    """What a player has on the site, as phrases for a list."""
    answers = signals.belongings_requested.send(Player, player=player)
    found = [phrase for _receiver, phrases in answers for phrase in phrases or ()]
    for name in player.companions.order_by("pk").values_list("name", flat=True):
        found.append(gettext("%(name)s, who plays on your screen") % {"name": name})
    return found


def export(player: Player) -> dict[str, Any]:
    """All that the site knows about a player, secrets apart."""
    data: dict[str, Any] = {
        "account": {
            "name": player.name,
            "face": player.face or None,
            "email": player.email,
            "guest": player.is_guest,
            "joined": player.date_joined,
            "last_login": player.last_login,
        },
        "tokens": list(player.tokens.values("label", "created_at")),
    }
    if not player.public_page:
        data["account"]["public_page"] = False
    if player.name_locked or player.former_username:
        data["account"] |= {"name_locked": player.name_locked, "login": player.former_username}
    for key, reports in (("reports_about", player.reports), ("reports_made", player.reports_made)):
        if found := list(reports.values("name", "created_at")):
            data[key] = found
    for _receiver, part in signals.data_requested.send(Player, player=player):
        if isinstance(part, dict):
            data.update(part)
    if player.companions.exists():
        data["companions"] = map(export, player.companions.order_by("pk"))
    return data


def announce_name(player: Player) -> None:
    signals.player_succeeded.send(Player, predecessor=player, successor=player)


def announce_credentials(player_id: int) -> None:
    signals.credentials_changed.send(Player, player_id=player_id)


def _save_as(player: Player, name: str, update_fields: list[str] | None = None) -> None:
    """Raises ValidationError if somebody has taken the name since it was checked."""
    former_name, player.name = player.name, name
    try:
        with transaction.atomic():
            player.save(update_fields=update_fields)
    except IntegrityError:
        player.name = former_name
        raise ValidationError(NAME_TAKEN, code="taken") from None


def _remove(player: Player) -> None:
    Player.objects.filter(pk=player.pk).delete()
    announce_credentials(player.pk)
