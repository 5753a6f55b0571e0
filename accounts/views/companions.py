"""Changing and removing a companion, from the account page."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts import companions, players
from accounts.forms.companions import CompanionForm
from accounts.views.access import PlayerRequest, player_required, posted


@player_required
def change(request: PlayerRequest, pk: int) -> HttpResponse:
    companion = get_object_or_404(request.user.companions, pk=pk)
    form = CompanionForm(posted(request), initial={"name": companion.name, "face": companion.face})
    if form.is_valid():
        try:
            companions.rename(companion, form.cleaned_data["name"])
        except ValidationError as refusal:
            form.add_error("name", refusal)
        else:
            if face := form.cleaned_data["face"]:
                players.choose_face(companion, face)
            return redirect("account")
    return render(request, "accounts/companion.html", {"form": form, "companion": companion})


@player_required
def remove(request: PlayerRequest, pk: int) -> HttpResponse:
    companion = request.user.companions.filter(pk=pk).first()
    if companion is None:  # A second press, or Back.
        return redirect("account")
    if request.method != "POST":
        return render(request, "accounts/remove_companion.html", {"companion": companion})
    players.delete(companion)
    messages.success(request, _("The player has been removed."))
    return redirect("account")
