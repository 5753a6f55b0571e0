"""Only the pages of allauth's that we use are routed, under the names that it expects."""

from allauth.account import views as allauth_views
from django.urls import path, re_path
from django.views.generic import RedirectView

from accounts.passwords import KEY_PLACEHOLDER
from accounts.views import account, companions, entrance, keys, passwords

urlpatterns = [
    path("signup/", entrance.SignupView.as_view(), name="account_signup"),
    path("login/", entrance.LoginView.as_view(), name="account_login"),
    path("logout/", entrance.LogoutView.as_view(), name="account_logout"),
    path("not-you/", entrance.not_you, name="not_you"),
    path("key/", keys.use_key, name="use_key"),
    path("account/key/", keys.show_key, name="show_key"),
    path("account/", account.account, name="account"),
    path("account/name/", account.rename, name="account_rename"),
    path("account/face/", account.choose_face, name="account_face"),
    path("account/players/<int:pk>/", companions.change, name="change_companion"),
    path("account/players/<int:pk>/remove/", companions.remove, name="remove_companion"),
    path("account/email/", account.change_email, name="account_change_email"),
    path("account/tokens/", account.make_token, name="account_make_token"),
    path(
        "account/tokens/<int:token_id>/revoke/", account.revoke_token, name="account_revoke_token"
    ),
    path("account/data/", account.download, name="account_download"),
    path("account/delete/", account.delete, name="account_delete"),
    path(
        "account/password/", passwords.ChangePasswordView.as_view(), name="account_change_password"
    ),
    # An account that was made without a password has none to change.
    path(
        "account/password/first/",
        RedirectView.as_view(pattern_name="account_reset_password"),
        name="account_set_password",
    ),
    path("reset/", passwords.ForgottenPasswordView.as_view(), name="account_reset_password"),
    path("reset/sent/", allauth_views.password_reset_done, name="account_reset_password_done"),
    re_path(
        rf"^reset/(?P<uidb36>[0-9a-z]+)/(?P<key>{KEY_PLACEHOLDER})/$",
        passwords.NewPasswordView.as_view(),
        name="account_reset_password_from_key",
    ),
]
