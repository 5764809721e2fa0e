from django.apps import AppConfig


class StudiesConfig(AppConfig):
    name = "prefer_web.studies"

    def ready(self) -> None:
        from prefer_web.accounts import hooks
        from prefer_web.classes.handover import with_a_class, with_everything
        from prefer_web.classes.policy import new_account_refusals
        from prefer_web.studies import handover, own_data, policy

        hooks.personal_tables.append(own_data.tables)
        hooks.before_deletion.append(own_data.leave_all_studies)
        hooks.help_refusals.append(policy.help_refusal)
        new_account_refusals.append(policy.new_account_refusal)
        with_a_class.append(handover.move_studies)
        with_everything.append(handover.move_comparisons)
