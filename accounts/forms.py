"""Account forms. Each one's `cleaned_data` is the keyword arguments of its service."""

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest

from accounts.models import User


def new_password_field(label: str) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="At least 8 characters. A few unrelated words make a good one.",
    )


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That username and password do not match an active account."
    }


class ProfileForm(forms.Form):
    display_name = forms.CharField(
        label="Your name",
        max_length=60,
        required=False,
        help_text="How other coaches see you. Leave it empty to use your username.",
        widget=forms.TextInput({"autocomplete": "name"}),
    )
    email = forms.EmailField(
        label="Email (optional)", max_length=254, required=False, help_text="Coaches never see it."
    )


class SignUpForm(ProfileForm):
    """For any page that has checked an invitation: `sign_up(**form.cleaned_data)`."""

    username = UsernameField(
        max_length=40,
        validators=[User._meta.get_field("username").validators[0]],
        help_text="What you sign in with: letters, digits and @ . + - _",
    )
    password = new_password_field("Password")

    field_order = ["display_name", "username", "password", "email"]

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=username).exists():
            raise forms.ValidationError("That username is taken.")
        return username

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return password


class NewPasswordForm(forms.Form):
    password = new_password_field("New password")


class CurrentPasswordForm(forms.Form):
    current_password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST or None)
        self.request = request

    def clean_current_password(self) -> str:
        password: str = self.cleaned_data["current_password"]
        # As a sign-in, so that guesses from a borrowed phone count against the same limit.
        username = self.request.user.get_username()
        if not authenticate(self.request, username=username, password=password):
            raise forms.ValidationError("That is not your current password.")
        return password


class ChangePasswordForm(CurrentPasswordForm, NewPasswordForm):
    field_order = ["current_password", "password"]


class InvitationForm(forms.Form):
    invitee = forms.CharField(label="Their name", max_length=60)
    may_start_leagues = forms.BooleanField(label="May start leagues", required=False, initial=True)
