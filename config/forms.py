from django.forms.renderers import DjangoTemplates


class SiteFormRenderer(DjangoTemplates):
    pass
