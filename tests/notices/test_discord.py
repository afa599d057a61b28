import re

import pytest

from engine.errors import NotAllowed, Refusal
from jobs.models import Job
from jobs.runner import run_due
from notices.discord import as_text, payload, read_address
from notices.models import Message, Webhook
from notices.services.channels import send_test, set_webhook
from teams.models import Team
from tests.leagues.seasons import between, play, win
from tests.notices.stand_ins import TOKEN, WEBHOOK

MANAGE, PAGE = "/leagues/club/manage/", "/leagues/club/manage/messages/"


@pytest.mark.parametrize(
    "address",
    [
        WEBHOOK.replace("https", "http"),
        WEBHOOK.replace("discord.com", "discord.com.club.test"),
        WEBHOOK.replace("discord.com", "discord.com@club.test"),
        WEBHOOK.replace("discord.com", "notdiscord.com"),
        WEBHOOK.replace("discord.com", "discord.com:8443"),
        WEBHOOK + "/../../users",
        "",
    ],
)
def test_only_discords_own_addresses_are_read(address):
    with pytest.raises(Refusal, match="not a Discord webhook"):
        read_address(address)


def test_an_address_may_name_an_older_host_and_a_thread(season, discord):
    address = WEBHOOK.replace("discord.com", "ptb.discordapp.com") + "?thread_id=77"
    set_webhook(league=season.league, address=f" {address} ", by=None)
    send_test(league=season.league, by=None)
    run_due()
    assert discord.paths == [f"/api/v10/webhooks/123456789012345678/{TOKEN}?wait=true&thread_id=77"]


def test_a_name_pings_nobody_and_formats_nothing(season, channel):
    match = between(season, "A", "B")
    Team.objects.filter(name="A").update(name="@everyone <@&12> [x](https://a.test) **")
    win(match, match.home.name)
    run_due()
    assert channel.posts[0]["allowed_mentions"] == {"parse": []}
    assert not re.search(r"@everyone|<@&|\[x]|https://", channel.texts[0])
    assert as_text("# a_b\n`c`") == r"\# a\_b \`c\`"


def test_a_long_message_is_cut_at_a_line_within_discords_limit(season, settings):
    settings.SITE_URL = "http://club.test"
    message = Message(league=season.league, headline="x", lines=["🏉*" * 60] * 40, path="/")
    text = payload(message)["embeds"][0]["description"]
    assert 3800 < len(text.encode("utf-16-le")) / 2 <= 4096
    assert text.endswith("🏉\\*\n…\n[Open it](http://club.test/)")


@pytest.mark.parametrize(
    "answer",
    [
        (429, {"Retry-After": "30"}),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "29.5"}),
    ],
)
def test_it_waits_as_long_as_discord_asks_and_keeps_the_order(season, channel, later, answer):
    channel.answers = [answer]
    play(season, title="Round 1")
    run_due()
    send_test(league=season.league, by=None)
    later(seconds=20)
    assert len(channel.paths) == 1
    later(seconds=11)
    assert channel.headlines == [
        "2 results in Season 1",
        "Round 1 is finished",
        "Blood Rules is connected",
    ]


def test_a_fault_is_tried_six_times_then_shown_and_can_be_sent_again(
    season, channel, later, client, boss, caplog
):
    channel.answers = [(502, {})] * 6
    send_test(league=season.league, by=boss)
    run_due()
    client.force_login(boss)
    assert "To be tried again" in client.get(PAGE).text
    for _ in range(7):
        later(hours=5)
    assert len(channel.paths) == 6
    assert "1 message has not been delivered" in client.get(MANAGE).text
    page = client.get(PAGE).text
    assert "status 502" in page
    assert TOKEN not in page + caplog.text + str(list(Job.objects.values()))
    client.post(PAGE, {"action": "retry"})
    later(seconds=1)
    assert len(channel.posts) == 1
    assert "not been delivered" not in client.get(MANAGE).text


def test_a_redirect_is_not_followed(season, channel, later):
    channel.answers = [(307, {"Location": f"http://127.0.0.1:{channel.server_port}/elsewhere"})]
    send_test(league=season.league, by=None)
    later(days=1)
    assert (len(channel.paths), Message.objects.get().status) == (1, "failed")


def test_a_deleted_webhook_is_not_called_again_until_it_is_replaced(season, channel, client, boss):
    channel.answers = [(404, {})]
    for title in ("Round 1", "Round 2"):
        play(season, title=title)
        run_due()
    assert len(channel.paths) == 1
    client.force_login(boss)
    assert "no longer knows" in client.get(MANAGE).text
    client.post(PAGE, {"address": WEBHOOK + "2", "kinds": ["result"]})
    client.post(PAGE, {"action": "retry"})
    run_due()
    assert channel.headlines == ["2 results in Season 1", "Round 1 is finished"]


def test_only_a_commissioner_connects_and_disconnects(season, coaches, client, boss):
    with pytest.raises(NotAllowed):
        set_webhook(league=season.league, address=WEBHOOK, by=coaches["a"])
    client.force_login(coaches["a"])
    assert client.get(PAGE).status_code == 403
    client.force_login(boss)
    assert "not a Discord webhook" in client.post(PAGE, {"address": "https://club.test/"}).text
    client.post(PAGE, {"address": WEBHOOK})
    assert Webhook.objects.get().token == TOKEN
    client.post(PAGE, {"action": "remove"})
    assert not Webhook.objects.exists()
