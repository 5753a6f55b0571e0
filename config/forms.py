"""One look for every form on the site, allauth's included."""

from django.forms.renderers import TemplatesSetting


class SiteFormRenderer(TemplatesSetting):
    """Forms and fields are drawn by templates/forms/, and widgets by Django's own templates."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
