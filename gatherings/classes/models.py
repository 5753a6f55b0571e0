"""Neither model's `str` has a name in it, since that reaches logs and the site's staff."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts import names


class SchoolClass(models.Model):
    CODE_LENGTH = 10
    MAX_NAME_LENGTH = 40
    MAX_PUPILS = 120
    MAX_PER_TEACHER = 30

    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="classes")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return f"Class {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("class", args=[self.code])


class Pupil(models.Model):
    """Remove one only with `roster.remove_pupil`."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="pupils")
    name = models.CharField(max_length=names.MAX_LENGTH)

    class Meta:
        ordering = ["pk"]  # As in the teacher's list.

    def __str__(self) -> str:
        return f"Pupil {self.pk}"
