"""One look for every form on the site, allauth's included."""

from typing import Any

from django.forms.renderers import DjangoTemplates
from django.template import loader


class SiteFormRenderer(DjangoTemplates):
    """Forms and fields are drawn by templates/forms/, and widgets by Django's own templates."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"

    def get_template(self, template_name: str) -> Any:
        if template_name.startswith("forms/"):
            return loader.get_template(template_name)
        return super().get_template(template_name)
