from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms.fields import NameField
from games import lists
from games.decks.fields import DeckField
from games.forms import whatever_is_wrong
from gatherings.classes.models import SchoolClass
from gatherings.tournaments.entering import PICK_A_NAME
from gatherings.tournaments.forms import minutes_field


def _lines(rows: int) -> forms.Textarea:
    # A browser may send what it spellchecks to its maker.
    private = {"autocomplete": "off", "spellcheck": "false"}
    return forms.Textarea({"rows": rows, "dir": "auto", **private})


class ClassNameField(NameField):
    limit = SchoolClass.MAX_NAME_LENGTH
    default_validators = []

    def __init__(self) -> None:
        super().__init__(label=_("Name of the class"), autocomplete="off")


class PupilNameField(NameField):
    default_validators = []

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(autocomplete="off", **kwargs)


class ListForm(forms.Form):
    pasted = forms.CharField(
        label=_("Paste your list of pupils"), required=False, strip=False, widget=_lines(8)
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        allow_empty_file=True,
        help_text=_("A spreadsheet from your school will do: .xlsx or .csv."),
    )

    def contents(self) -> bytes:
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        return bytes(file.read(lists.MAX_BYTES + 1) if file else pasted.encode())


class PreviewForm(forms.Form):
    class_name = ClassNameField()
    pupils = forms.CharField(
        label=_("Pupils"),
        help_text=_("One on each line. Change what you like: only this is saved."),
        widget=_lines(12),
    )
    swapped = forms.CharField(required=False, widget=forms.HiddenInput)

    def names(self) -> list[str]:
        return [line for line in self.cleaned_data["pupils"].splitlines() if line.strip()]


class PlayForm(forms.Form):
    deck = DeckField()
    minutes = minutes_field(required=True)

    def __init__(self, school_class: SchoolClass, data: Any = None, deck: str = "") -> None:
        chosen = deck or school_class.deck_code
        super().__init__(data, initial={"deck": chosen, "minutes": school_class.minutes})
        cast(DeckField, self.fields["deck"]).offer(school_class.teacher, chosen)


class PickForm(forms.Form):
    pupils = forms.Field(
        widget=forms.MultipleHiddenInput, error_messages=whatever_is_wrong(PICK_A_NAME)
    )

    def clean_pupils(self) -> list[int]:
        number = forms.IntegerField(error_messages=whatever_is_wrong(PICK_A_NAME))
        return [number.clean(each) for each in self.cleaned_data["pupils"]]


class RenameClassForm(forms.Form):
    name = ClassNameField()


class AddPupilForm(forms.Form):
    name = PupilNameField(label=_("Add a pupil"))


class RenamePupilForm(forms.Form):
    name = PupilNameField()
