"""The account page, and what a player can do from it."""

from django.contrib import messages
from django.contrib.auth import logout
from django.core.exceptions import ValidationError
from django.db.models import BigIntegerField
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from accounts import faces, players, streaming, tokens
from accounts.forms.account import ConfirmationForm, EmailForm, FaceForm, RenameForm, TokenForm
from accounts.limits import address_of
from accounts.models import Token
from accounts.views.access import (
    PlayerRequest,
    account_required,
    next_path,
    player_required,
    posted,
)


@player_required
@require_safe
def account(request: PlayerRequest) -> HttpResponse:
    return _account_page(request, TokenForm())


@player_required
def rename(request: PlayerRequest) -> HttpResponse:
    form = RenameForm(request.user, posted(request))
    if form.is_valid():
        try:
            players.rename(request.user, form.cleaned_data["name"])
        except ValidationError as taken:
            form.add_error("name", taken)
        else:
            messages.success(request, _("Your name has been changed."))
            return redirect(_way_back(request))
    return render(request, "accounts/rename.html", {"form": form})


@player_required
def choose_face(request: PlayerRequest) -> HttpResponse:
    """Leads back to `next`, such as a waiting room."""
    back = _way_back(request)
    form = FaceForm(posted(request))
    if form.is_valid():
        players.choose_face(request.user, form.cleaned_data["face"])
        return redirect(back)
    choices = [{"face": face, "name": name} for face, name in faces.NAMES.items()]
    return render(request, "accounts/face.html", {"form": form, "choices": choices, "back": back})


@account_required
@sensitive_post_parameters("password")
def change_email(request: PlayerRequest) -> HttpResponse:
    player = request.user
    form = EmailForm(player, address_of(request), posted(request), initial={"email": player.email})
    if form.is_valid():
        player.email = form.cleaned_data["email"]
        player.save(update_fields=["email"])
        messages.success(request, _("Your e-mail has been changed."))
        return redirect("account")
    return render(request, "accounts/change_email.html", {"form": form})


@account_required
def make_token(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    form = TokenForm(request.POST)
    if form.is_valid():
        try:
            secret = tokens.issue(request.user, **form.cleaned_data)
        except tokens.AlreadyIssued:
            return render(request, "accounts/new_token.html")
        except ValidationError as too_many:
            form.add_error(None, too_many)
        else:
            # No redirect: the secret would have to wait for it in a cookie or in the session.
            return render(request, "accounts/new_token.html", {"secret": secret})
    return _account_page(request, form)


@player_required
def revoke_token(request: PlayerRequest, token_id: int) -> HttpResponse:
    if request.method != "POST":  # Where a login leads, if the session had ended.
        return redirect("account")
    token = Token.objects.filter(pk=token_id).first()
    if token_id > BigIntegerField.MAX_BIGINT or (token and token.player_id != request.user.pk):
        raise Http404
    if token:
        tokens.revoke(token)
        messages.success(request, _("The token has been revoked."))
    else:
        messages.info(request, _("That token had already been revoked."))
    return redirect("account")


@player_required
@require_safe
def download(request: PlayerRequest) -> streaming.Download:
    return streaming.as_json(players.export(request.user), "sleep-data.json")


@player_required
@sensitive_post_parameters("password")
def delete(request: PlayerRequest) -> HttpResponse:
    form = ConfirmationForm(request.user, address_of(request), posted(request))
    if form.is_valid():
        players.delete(request.user)
        logout(request)
        messages.success(request, _("Your account has been deleted."))
        return redirect("/")
    return render(request, "accounts/delete.html", {"form": form})


def _account_page(request: PlayerRequest, token_form: TokenForm) -> HttpResponse:
    context = {
        "tokens": request.user.tokens.all(),
        "token_form": token_form,
        "companions": request.user.companions.order_by("pk"),
        "face_name": faces.NAMES.get(request.user.face),
    }
    return render(request, "accounts/account.html", context)


def _way_back(request: PlayerRequest) -> str:
    return next_path(request, reverse("account"))
