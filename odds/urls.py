from django.urls import path

from odds.views import chain, melee, oval, questions

urlpatterns = [
    path("odds/", questions.index, name="odds"),
    path("odds/chain/", chain.chain, name="odds-chain"),
    path("odds/oval/", oval.oval, name="odds-oval"),
    path("odds/firing-into-melee/", melee.fire, name="odds-melee"),
    path("odds/<slug:game>/", questions.index, name="odds-game"),
    path("odds/<slug:game>/<slug:name>/", questions.question, name="odds-question"),
]
