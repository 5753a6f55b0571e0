from django.urls import path

from games.daily import api, views
from games.web.endpoints import by_method

urlpatterns = [
    path("daily/", views.daily, name="daily"),
    path("daily/practice/", views.practise, name="daily_practice"),
    path("api/v1/daily", by_method(api.daily, api.begin_daily)),
]
