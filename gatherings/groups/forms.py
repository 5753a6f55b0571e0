from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.decency import require_fit
from accounts.forms.fields import NameField
from games.forms import VisitorForm
from gatherings.models.groups import Group


class GroupNameField(NameField):
    limit = Group.MAX_NAME_LENGTH
    default_validators = [require_fit]

    def __init__(self) -> None:
        super().__init__(label=_("Name of the group"), autocomplete="off")


class NewGroupForm(VisitorForm):
    field_order = ["group_name"]

    group_name = GroupNameField()


class RenameForm(forms.Form):
    group_name = GroupNameField()
