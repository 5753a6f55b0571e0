from django.contrib.auth.models import AbstractUser
from django.db import models


class Player(AbstractUser):
    name = models.CharField(max_length=24)
    is_guest = models.BooleanField(default=False)
