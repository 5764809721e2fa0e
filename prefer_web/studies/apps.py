from django.apps import AppConfig


class StudiesConfig(AppConfig):
    name = "prefer_web.studies"

    def ready(self) -> None:
        from prefer_web.accounts import hooks
        from prefer_web.classes.handover import with_a_class, with_everything
        from prefer_web.classes.policy import code_pauses, new_account_refusals
        from prefer_web.studies import handover, home, own_data, policy
        from prefer_web.studies.treatment import doses, period
        from prefer_web.writing import essays, help
        from prefer_web.writing.home import sources

        hooks.personal_tables.append(own_data.tables)
        hooks.before_deletion.append(own_data.leave_all_studies)
        hooks.help_refusals.append(policy.help_refusal)
        new_account_refusals.append(policy.new_account_refusal)
        code_pauses.append(policy.code_pause)
        with_a_class.append(handover.move_studies)
        with_everything.append(handover.move_comparisons)
        help.limits.append(period.arm_limit)
        essays.after_save.append(doses.count_accepted)
        doses.count_new_rows()
        sources.append(home.items)
