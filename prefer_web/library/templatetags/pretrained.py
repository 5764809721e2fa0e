from django import template
from django.conf import settings

from paraphrase_engine.inference.catalogue import PINNED, Pin

register = template.Library()


@register.simple_tag
def pretrained_models() -> dict[str, Pin]:
    """Those in use whose maker and licence are known."""
    used = [*settings.PHRASE_MODELS.values(), settings.BACKBONE_MODEL]
    used += [settings.ENTAILMENT_MODEL, settings.COACH_MODEL]
    names = (address.partition("@")[0] for address in used)
    return {name: PINNED[name] for name in names if name in PINNED}
