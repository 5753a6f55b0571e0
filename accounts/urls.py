from allauth.account import views as allauth_views
from django.urls import path

from accounts.views import account, entrance

urlpatterns = [
    path("signup/", entrance.SignupView.as_view(), name="account_signup"),
    path("login/", entrance.LoginView.as_view(), name="account_login"),
    path("logout/", allauth_views.logout, name="account_logout"),
    path("account/", account.account, name="account"),
]
