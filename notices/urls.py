from django.urls import path

from notices.views import calendars, league, people

urlpatterns = [
    path("leagues/<slug:slug>/calendars/", calendars.addresses, name="league-calendars"),
    path("leagues/<slug:slug>/calendar.ics", calendars.public_feed, name="calendar"),
    path("leagues/<slug:slug>/calendars/<int:team>.ics", calendars.public_feed, name="calendar"),
    path("calendars/<slug:token>/league.ics", calendars.secret_feed, name="secret-calendar"),
    path("calendars/<slug:token>/<int:team>.ics", calendars.secret_feed, name="secret-calendar"),
    path("leagues/<slug:slug>/manage/messages/", league.messages, name="league-messages"),
    path("account/email/", people.emails, name="emails"),
    path("stop-email/<str:token>/", people.stop_email, name="stop-email"),
    path("forgotten-password/", people.forgotten_password, name="forgotten-password"),
]
