from django.apps import AppConfig


class WritingConfig(AppConfig):
    name = "prefer_web.writing"

    def ready(self) -> None:
        from prefer_web.accounts import hooks
        from prefer_web.writing import essays, own_data

        hooks.personal_tables.append(own_data.tables)
        hooks.welcomes.append(lambda user: essays.create_sample_essay(user).get_absolute_url())
