from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from leagues.services.standings import on_result_changed
        from matches.signals import result_changed

        result_changed.connect(on_result_changed)
