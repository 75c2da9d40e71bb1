import pytest
from gradio_client import Client
from gradio_client.exceptions import AppError


@pytest.fixture(scope="module")
def client(url):
    return Client(url, verbose=False, analytics_enabled=False)


def test_only_describe_and_parse_are_public_and_only_on_this_computer(client, url):
    assert set(client.view_api(return_format="dict")["named_endpoints"]) == {"/describe", "/parse"}
    assert url.startswith("http://127.0.0.1:")


def test_describe(client):
    result = client.predict("Ada Lin : birth place : Leeds", api_name="/describe")
    assert result["facts"] == [["Ada Lin", "birth place", "Leeds"]]
    assert "Leeds" in result["descriptions"][0]["text"]


def test_parse(client):
    assert client.predict("Ada Lin was born in Leeds.", api_name="/parse")["data"].startswith("[HEAD]")
    assert "[Leeds]" in client.predict("Ada Lin was born in Leeds.", "mr", api_name="/parse")["data"]


def test_a_mistake_comes_back_with_its_cause(client):
    with pytest.raises(AppError, match="not closed"):
        client.predict("name[Mill", api_name="/describe")
