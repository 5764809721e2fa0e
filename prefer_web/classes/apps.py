from django.apps import AppConfig


class ClassesConfig(AppConfig):
    name = "prefer_web.classes"

    def ready(self) -> None:
        from prefer_web.accounts import hooks
        from prefer_web.classes import own_data

        hooks.personal_tables.append(own_data.tables)
        hooks.before_deletion.append(own_data.leave_classes)
