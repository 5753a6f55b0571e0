from accounts.forms.fields import NameField

__all__ = ["NameField"]
