from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "notices"

    def ready(self) -> None:
        from matches.signals import report_waiting, result_changed
        from notices.announcing import on_report_waiting, on_result_changed

        report_waiting.connect(on_report_waiting)
        result_changed.connect(on_result_changed)
