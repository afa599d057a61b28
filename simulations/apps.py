from django.apps import AppConfig


class SimulationsConfig(AppConfig):
    name = "simulations"

    def ready(self) -> None:
        from leagues.signals import standings_changed
        from matches.signals import result_changed
        from simulations.services.automatic import after_results
        from simulations.services.forecasts import ask_for_refresh

        result_changed.connect(after_results)
        standings_changed.connect(ask_for_refresh)
