from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from accounts import people, views
from accounts.forms import SignInForm

sign_in = LoginView.as_view(template_name="accounts/sign_in.html", authentication_form=SignInForm)

urlpatterns = [
    path("sign-in/", sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("welcome/<slug:token>/", views.welcome, name="welcome"),
    path("account/", views.profile, name="profile"),
    path("account/password/", views.change_password, name="change-password"),
    path("account/delete/", views.delete_account, name="delete-account"),
    path("people/", people.people, name="people"),
    path("people/<int:pk>/", people.manage_person, name="manage-person"),
    path("people/links/<int:pk>/withdraw/", people.withdraw_link, name="withdraw-link"),
]
