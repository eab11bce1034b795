from django.apps import AppConfig


class OperationsCenterConfig(AppConfig):
    name = "operations_center"

    def ready(self) -> None:
        from operations_center import pushes

        pushes.listen()
