"""People, and the one-time links that let them in."""

from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones put a capital on the first letter.
        return self.get(username__iexact=username)

    def create_user(self, username: str, password: str | None = None, **fields: object) -> "User":
        user = self.model(username=self.model.normalize_username(username), **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(
        self, username: str, password: str | None = None, **fields: object
    ) -> "User":
        return self.create_user(
            username, password, is_superuser=True, may_start_leagues=True, **fields
        )


class User(AbstractBaseUser, PermissionsMixin):
    """A person with an account. The site's owner is the superuser."""

    username = models.CharField(
        max_length=40,
        unique=True,
        validators=[UnicodeUsernameValidator()],
        help_text="What you sign in with: letters, digits and @ . + - _",
        error_messages={"unique": "That username is taken."},
    )
    display_name = models.CharField(
        "name", max_length=60, blank=True, help_text="How other coaches see you."
    )
    email = models.EmailField(blank=True, help_text="Other coaches never see it.")
    may_start_leagues = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    joined_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_in_any_case",
                violation_error_message="That username is taken.",
            )
        ]

    def __str__(self) -> str:
        return self.display_name or self.username

    @property
    def is_staff(self) -> bool:
        """Django's admin asks this, and is for the owner only."""
        return self.is_superuser


class Link(models.Model):
    """A secret address that works once. Only its digest is kept, so no backup can leak it."""

    class Purpose(models.TextChoices):
        OWNER = "owner"
        INVITATION = "invitation"
        RESET = "reset"

    digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=10, choices=Purpose)
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="links")
    invitee = models.CharField(max_length=60, blank=True)
    may_start_leagues = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.get_purpose_display()} link"
