"""Each form's `cleaned_data` is the keyword arguments of its service."""

from django import forms

from notices.models import Kind


class KindsForm(forms.Form):
    kinds = forms.MultipleChoiceField(
        label="Send a message for",
        choices=Kind.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


class WebhookForm(KindsForm):
    address = forms.CharField(
        label="Webhook address",
        max_length=400,
        required=False,
        widget=forms.URLInput({"autocomplete": "off"}),
        help_text="In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL.",
    )

    field_order = ["address", "kinds"]


class ForgottenPasswordForm(forms.Form):
    name = forms.CharField(
        label="Username or email",
        max_length=254,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
