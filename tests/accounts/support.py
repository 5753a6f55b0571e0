"""What a person does at the site's door, through Django's test client."""

from django.contrib.auth import get_user

PASSWORD = "a quiet pillow"
NEW_PASSWORD = "another duvet"


def sign_up(client, name, password=PASSWORD, **fields):
    data = {"username": name, "password1": password, "password2": password}
    return client.post("/signup/", data | fields)


def log_in(client, name, password=PASSWORD, address="127.0.0.1", **extra):
    data = {"login": name, "password": password}
    return client.post("/login/", data, REMOTE_ADDR=address, **extra)


def log_in_with_guest(client, name):
    """Answer Yes when asked whether the browser's guest is oneself."""
    return client.post("/login/", {"login": name, "password": PASSWORD, "guest": who(client).pk})


def who(client):
    """The player that this client is logged in as, or None."""
    user = get_user(client)
    return user if user.is_authenticated else None


def errors(response):
    """All that the page's form complains of, as one text."""
    return " ".join(text for field in response.context["form"].errors.values() for text in field)
