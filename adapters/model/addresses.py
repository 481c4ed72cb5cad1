"""Where a model is asked. Nothing is sent to a provider that the host has not named."""

import re
from typing import NamedTuple

from pydantic import HttpUrl, SecretStr

from services.runtime.extras import Extra
from services.runtime.settings import PREFIX, Settings, bare_token, stray_settings

_OWN_MODELS = {
    "anthropic": r"claude-[a-z0-9.-]+",
    "openai": r"(ft:)?((chat)?gpt-([3-9]|image-)|o[1-9]\b|dall-e-[23]|tts-1|whisper-1\b)(?(1).*|[a-z0-9.-]*)",
}
"""Names that only the provider itself serves. OpenAI's open models, such as gpt-oss, are not among them."""


class Address(NamedTuple):
    provider: str
    """Whose protocol it speaks."""
    name: str
    key: str
    url: str | None
    lacking: str = ""
    """Why it cannot be asked, if it cannot."""


def address_of(service: str, model: str, key: SecretStr | None, url: HttpUrl | None) -> Address:
    """`service` is the word in its settings' names. A server's own models may have a colon in their names."""
    prefix, _, rest = model.partition(":")
    is_prefixed = prefix.lower() in _OWN_MODELS and bool(rest)
    provider, name = (prefix.lower(), rest) if is_prefixed else ("openai", model)
    secret = bare_token(key.get_secret_value()) if key else ""
    if url:
        return Address(provider, name, secret, str(url).rstrip("/"), Extra.AI.advice)
    setting = f"{PREFIX}{service.upper()}_"
    makers = [provider] if is_prefixed else [p for p, own in _OWN_MODELS.items() if re.fullmatch(own, name.lower())]
    if strays := [
        each.name for each in stray_settings() if (each.meant or "").startswith(setting) or setting in each.name
    ]:
        lacking = f"{strays[0]} is no setting, and may be meant for {setting}URL. Mend or remove it."
    elif not makers or (service != "ai" and makers != ["openai"]):
        lacking = f"Nothing says where “{name}” runs. Set {setting}URL, or name its provider, as in openai:{name}."
    else:
        lacking = Extra.AI.advice if secret else f"It needs {setting}KEY, or {setting}URL for a server of your own."
    return Address(next(iter(makers), provider), name, secret, None, lacking)


def language_model_in(settings: Settings) -> Address:
    return address_of("ai", settings.ai_model, settings.ai_key, settings.ai_url)
