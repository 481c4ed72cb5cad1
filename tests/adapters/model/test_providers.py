"""What each provider is asked, and what is made of its answer."""

import json
from contextlib import suppress

import pytest

from adapters.cli.assisting import check_model
from adapters.model import client, media
from domain.core.engine import Refusal
from services.assistant.model import ModelFailed, Prompt
from services.runtime.media import ServiceFailed
from services.runtime.settings import Settings, read_settings
from services.systems.moves import one_of, record, several, text
from tests.support.model_stand_in import KEY, Status


def asking_for(**fields):
    return Prompt("Rule on it.", (), "I jump", record(fields))


@pytest.mark.parametrize("is_url_given", [False, True])
@pytest.mark.parametrize("name", ["Tove", 'Tove "Red" Ulf'])
async def test_openais_reasoning_models_choose_among_any_names(model, monkeypatch, name, is_url_given):
    monkeypatch.setattr(client, "OPENAI_URL", model.url)
    openai = client.Client("openai", "gpt-5.6", KEY, model.url if is_url_given else None)
    assert (await openai.complete(asking_for(who=one_of([name])))).answer == {"who": name}


async def test_a_server_of_ones_own_is_told_not_to_reason_until_it_objects(model):
    own = client.Client("openai", "stand-in", KEY, model.url)
    model.says("One", Status(400, "Unknown field: reasoning_effort"), "Two", "Three")
    answers = [(await own.complete(Prompt("Tell it.", (), "I jump"))).answer for _ in range(3)]
    assert answers == ["One", "Two", "Three"]
    assert [json.loads(each).get("reasoning_effort") for each in model.requests] == ["none", "none", None, None]


async def test_any_other_refusal_is_not_asked_again(model):
    model.says(Status(400))
    with pytest.raises(ModelFailed):
        await client.Client("openai", "stand-in", KEY, model.url).complete(Prompt("Tell it.", (), "I jump"))
    assert len(model.requests) == 1


async def test_an_answer_that_runs_long_is_cut_to_its_schema(model):
    model.says({"deeds": ["Leaps the ford", "Falls", "Swims"]})
    anthropic = client.Client("anthropic", "stand-in", KEY, model.url)
    assert (await anthropic.complete(asking_for(deeds=several(text(5), 2)))).answer == {"deeds": ["Leaps", "Falls"]}


@pytest.fixture
def reached(monkeypatch, tmp_path):
    """The provider that some settings lead to, if any. Nothing is sent."""
    monkeypatch.chdir(tmp_path)

    def ask(model, **others):
        for name, value in {"home": tmp_path, "ai_model": model, "ai_key": KEY, **others}.items():
            monkeypatch.setenv(f"KODRANNI_{name.upper()}", str(value))
        providers = []
        monkeypatch.setattr(client, "Client", lambda provider, *rest: providers.append(provider))
        with suppress(Refusal, AttributeError):
            check_model(read_settings())
        return providers

    return ask


@pytest.mark.parametrize("name", ["qwen3:8b", "gpt-oss-20b", "gpt-oss:20b", "llama3", "olmo2", "claude-distill:8b"])
def test_a_model_that_no_named_provider_serves_is_asked_nowhere(reached, name):
    assert reached(name) == []


@pytest.mark.parametrize(
    ("name", "provider"),
    [("gpt-5.6", "openai"), ("o3-mini", "openai"), ("openai:next", "openai"), ("claude-opus-5", "anthropic")],
)
def test_a_providers_own_model_names_it(reached, name, provider):
    assert reached(name) == [provider]


@pytest.mark.parametrize("slip", ["ai_ulr", "ai_base_url", "api_url"])
def test_no_provider_is_asked_while_a_setting_may_be_a_misspelt_address(reached, slip):
    assert reached("gpt-5.6", **{slip: "http://localhost:8080/v1"}) == []


async def test_nor_is_a_picture_sent_for_to_a_provider_that_is_not_named(monkeypatch):
    monkeypatch.setattr(media, "_load", lambda *address: pytest.fail("It was about to ask."))
    with pytest.raises(ServiceFailed, match="KODRANNI_IMAGE_URL"):
        await media.painter_in(Settings(image_model="sdxl", image_key=KEY, _env_file=None)).paint("A ford")
