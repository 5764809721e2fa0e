from django.apps import AppConfig


class RewritesConfig(AppConfig):
    name = "prefer_web.rewrites"

    def ready(self) -> None:
        from prefer_web.accounts import hooks
        from prefer_web.rewrites import own_data

        hooks.personal_tables.append(own_data.tables)
